"""What a saved chapter must satisfy, beyond what nbval can see."""

import ast
import re
from collections.abc import Iterator

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from helpers.exercises.checking import NOT_ATTEMPTED
from helpers.labs.exported import fingerprint, load_export
from helpers.notebook.widget import WIDGET_VIEW
from tools.notebooks import FOLDED, outputs, records, tags
from tools.number_rule import number_faults

_MACHINE_PATH = re.compile(r"(?<![\w/])/(home|root|tmp|work|Users)/|\b[A-Z]:\\")


def faults(notebook: NotebookNode) -> list[str]:
    """Return everything that is wrong with a saved chapter, in words."""
    rules = (_execution, _outputs, number_faults, folded_calls, _exercises, _exports)
    return [fault for rule in rules for fault in rule(notebook)]


def _execution(notebook: NotebookNode) -> Iterator[str]:
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    if [cell.execution_count for cell in code] != list(range(1, len(code) + 1)):
        yield "Some cells are unexecuted, or were run out of order."
    if not any("parameters" in tags(c) and re.search(r"^SEED = 0\b", c.source, re.M) for c in code):
        yield "No cell tagged `parameters` sets SEED = 0."


def _outputs(notebook: NotebookNode) -> Iterator[str]:
    for output in outputs(notebook):
        data = output.get("data", {})
        if output.output_type == "error" or output.get("name") == "stderr":
            yield f"An output is an error or on stderr: {output.get('text', '')[:200]}"
        if "image/png" in data and not output.metadata.get("image/png", {}).get("alt"):
            yield "A figure has no alt text. Show it with show(fig, alt)."
        if WIDGET_VIEW in data:
            yield "A widget was saved. Save with `python run.py refresh`."
        if _MACHINE_PATH.search(output.get("text", "") + data.get("text/plain", "")):
            yield "An output holds a path of the machine that ran it."


def folded_calls(notebook: NotebookNode) -> Iterator[str]:
    """Yield each use, in a visible cell, of a function or class that a folded cell defined."""
    folded: set[str] = set()
    for cell in notebook.cells:
        if cell.cell_type != "code" or "solution" in tags(cell):
            continue
        tree = ast.parse(TransformerManager().transform_cell(cell.source))
        defined = {name for statement in tree.body for name in _functions_made_by(statement)}
        if FOLDED & set(tags(cell)):
            folded |= defined
            continue
        uses = [node for node in ast.walk(tree) if isinstance(node, ast.Name | ast.arg)]
        folded -= defined
        names = {node.id for node in uses if isinstance(node, ast.Name)}
        own = {n.arg if isinstance(n, ast.arg) else n.id for n in uses if _binds(n)}
        for name in sorted(names & folded - own):
            yield f"A visible cell uses `{name}`, which is defined in a folded one."


def _functions_made_by(statement: ast.AST) -> Iterator[str]:
    match statement:
        case ast.FunctionDef() | ast.ClassDef():
            yield statement.name
        case ast.Assign([ast.Name(name)], ast.Lambda() | ast.Call(ast.Name("partial"))):
            yield name
        case ast.If() | ast.For() | ast.With() | ast.Try():
            for inner in ast.iter_child_nodes(statement):
                yield from _functions_made_by(inner)


def _binds(node: ast.Name | ast.arg) -> bool:
    return isinstance(node, ast.arg) or isinstance(node.ctx, ast.Store)


def _exercises(notebook: NotebookNode) -> Iterator[str]:
    for index, cell in enumerate(notebook.cells):
        if "exercise" in tags(cell):
            following = notebook.cells[index + 1 : index + 3]
            said = ["".join(out.get("text", "") for out in c.get("outputs", [])) for c in following]
            if len(following) < 2 or "solution" not in tags(following[1]):
                yield "An exercise must be followed by its check and its solution."
            elif not re.match(r"# Solution\n@\w+\.solution\b", following[1].source):
                yield "A solution starts with `# Solution`, and then `@its_check.solution`."
            elif NOT_ATTEMPTED not in said[0] or not said[1].startswith("✓"):
                yield "An exercise's stub must count as not attempted, and its solution as correct."


def _exports(notebook: NotebookNode) -> Iterator[str]:
    for export in records(notebook, "export"):
        if fingerprint(load_export(export["name"])) != export["fingerprint"]:
            yield f"The lab data “{export['name']}” is not what this notebook exported."
