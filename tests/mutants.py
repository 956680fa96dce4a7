"""Small faults put into a function, one at a time."""

import ast
from copy import deepcopy
from itertools import combinations

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult], ast.Sub: [ast.Add], ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult], ast.MatMult: [ast.Mult], ast.Pow: [ast.Mult], ast.Mod: [ast.FloorDiv],
}  # fmt: skip
COMPARISONS = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.Eq: ast.NotEq, ast.NotEq: ast.Eq}
ONE_WAY = (ast.Sub, ast.Div, ast.MatMult, ast.Pow, ast.Mod)
TWINS = {
    "min": "max", "minimum": "maximum", "argmin": "argmax", "sum": "mean", "zeros": "ones",
    "zeros_like": "ones_like", "var": "std", "median": "mean", "tanh": "sin", "sqrt": "abs",
}  # fmt: skip
TWINS = {b: a for a, b in TWINS.items()} | TWINS | {"mean": "sum", "abs": "square"}
EITHER_ORDER = {"maximum", "minimum"}


def changed(node, **fields):
    twin = deepcopy(node)
    vars(twin).update(fields)
    return twin


def faults_of(node, parameters):
    match node:
        case ast.BinOp() | ast.AugAssign():
            yield from (changed(node, op=op()) for op in OPERATORS.get(type(node.op), []))
            if isinstance(node, ast.BinOp):
                yield from (node.left, node.right)
                if isinstance(node.op, ONE_WAY):
                    yield changed(node, left=node.right, right=node.left)
        case ast.Compare(ops=[op]) if type(op) in COMPARISONS:
            yield changed(node, ops=[COMPARISONS[type(op)]()])
        case ast.Constant(int() | float() as value):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.UnaryOp(ast.USub()) | ast.Attribute(attr="T"):
            yield node.operand if isinstance(node, ast.UnaryOp) else node.value
        case ast.Attribute(attr=name) if name in TWINS:
            yield changed(node, attr=TWINS[name])
        case ast.Name(name, ast.Load()) if name in ("min", "max"):
            yield changed(node, id=TWINS[name])
        case ast.Name(name, ast.Load()) if name in parameters:
            yield from (changed(node, id=other) for other in parameters if other != name)
        case ast.Call(function, [a, b, *rest]) if getattr(function, "attr", "") not in EITHER_ORDER:
            yield changed(node, args=[b, a, *rest])


class Replace(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)


def mutants(function):
    """Yield a description and a syntax tree for each fault. Default values are left alone."""
    names = [argument.arg for argument in function.args.args]
    for i, j in combinations(range(len(names)), 2):
        twin = deepcopy(function)
        twin.args.args[i].arg, twin.args.args[j].arg = names[j], names[i]
        yield f"{names[i]} ↔ {names[j]}", twin

    def nodes(tree):
        return [node for statement in tree.body for node in ast.walk(statement)]

    for index, node in enumerate(nodes(function)):
        for fault in faults_of(node, names):
            twin = deepcopy(function)
            Replace(nodes(twin)[index], fault).visit(twin)
            for old, new in zip(*(ast.unparse(tree).splitlines() for tree in (function, twin))):
                if new != old:
                    yield new.strip(), twin
