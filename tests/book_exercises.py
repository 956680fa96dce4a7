"""The book's exercises, and ways to run their cells."""

import ast
from copy import deepcopy

import numpy as np

from tools.exercises import exercises_in
from tools.notebooks import chapters, read

EXERCISES = {e.name: e for path in chapters() for e in exercises_in(read(path))}


def solution_tree(name):
    [function] = ast.parse(EXERCISES[name].solution).body
    return function


def status(name, tree, seed=0):
    """Judge a function after the solutions of any earlier steps. An error counts as a refusal."""
    check, namespace = EXERCISES[name].check, {"np": np}
    for part in [*(solution_tree(step.name) for step in check.earlier), tree]:
        exec(ast.unparse(deepcopy(part)), namespace)
    try:
        with np.errstate(all="ignore"):
            return check._judged(namespace[name], seed).status
    except Exception:
        return "error"
