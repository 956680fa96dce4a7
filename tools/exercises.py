"""Finds the exercises in a chapter."""

import re
from dataclasses import dataclass
from typing import Any

from nbformat import NotebookNode

from helpers.exercises.checking import Check
from tools.notebooks import tags


@dataclass
class Exercise:
    """`index` is the stub's cell, and `solution` the plain function, as a reader would write it."""

    index: int
    title: str
    stub: str
    check_source: str
    check: Check
    solution: str

    @property
    def name(self) -> str:
        return self.check.name


def exercises_in(notebook: NotebookNode) -> list[Exercise]:
    """Return a chapter's exercises in order."""
    found, title = [], ""
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown":
            title = [title, *re.findall(r"(?m)^#+ (.*)", cell.source)][-1]
        elif "exercise" in tags(cell):
            check, solution = (after.source for after in notebook.cells[index + 1 : index + 3])
            plain = re.sub(r"(?m)^(# Solution|@\w+\.solution\b).*\n", "", solution)
            found.append(Exercise(index, title, cell.source, check, _imported(check), plain))
    return found


def _imported(check_source: str) -> Check:
    namespace: dict[str, Any] = {}
    exec(
        "\n".join(re.findall(r"(?m)^from helpers.* import (?:\([^)]*\)|.*)", check_source)),
        namespace,
    )
    [check] = [value for value in namespace.values() if isinstance(value, Check)]
    return check
