"""Executes notebooks and saves them with normalised outputs: `python run.py refresh`."""

import sys
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode

from helpers.notebook.exports import WRITE_EXPORTS
from helpers.notebook.widget import WIDGET_VIEW
from tools.execute import chosen, execute
from tools.notebook_rules import faults
from tools.notebooks import FOLDED, chapters, read, tags

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def normalise(notebook: NotebookNode) -> None:
    """Drop what belongs to one machine or one run, and fold in JupyterLab what the site folds."""
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    for cell in notebook.cells:
        kept = tags(cell)
        cell.metadata = {"tags": kept} if kept else {}
        if FOLDED & set(kept):
            cell.metadata["jupyter"] = {"source_hidden": True}
        if "solution" in kept:
            cell.metadata["jupyter"]["outputs_hidden"] = True
        for output in cell.get("outputs", []):
            # A saved widget reopens as "model not found"; without it, the poster shows.
            output.get("data", {}).pop(WIDGET_VIEW, None)


def refresh(path: Path) -> str:
    """Run a notebook and replace the file in one step, so that a failure leaves it as it was."""
    before, notebook = path.read_bytes(), read(path)
    cost = execute(notebook, path.parent, **{WRITE_EXPORTS: "1"})
    normalise(notebook)
    if path.read_bytes() != before:
        raise RuntimeError("It was edited while it ran. Refresh it again.")
    unfinished = path.with_suffix(".unfinished")
    try:
        unfinished.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
    return cost


def main(names: list[str]) -> int:
    """Refresh the named notebooks, or all, and report what is wrong with any."""
    failed = False
    for path in chosen(names, chapters()):
        print(f"{path.stem}: ", end="", flush=True)
        try:
            print(refresh(path))
            problems = faults(read(path))
        except (CellExecutionError, DeadKernelError, RuntimeError) as error:
            print("not saved")
            problems = [str(error)]
        for problem in problems:
            print(f"  {problem}")
        failed |= bool(problems)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
