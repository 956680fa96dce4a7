"""Finds the chapters and reads what their saved outputs record."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
import yaml
from nbformat import NotebookNode

from tools.environment import ROOT

FOLDED = {"hide-cell", "hide-input", "remove-input", "remove-cell", "solution"}


def pages() -> list[str]:
    """Return the pages of the book in reading order, as _toc.yml names them."""
    contents = yaml.safe_load((ROOT / "_toc.yml").read_text(encoding="utf-8"))
    listed = (page["file"] for part in contents["parts"] for page in part["chapters"])
    return [contents["root"], *listed]


def chapters() -> list[Path]:
    """Return the notebooks in reading order."""
    return [path for page in pages() if (path := (ROOT / page).with_suffix(".ipynb")).exists()]


def page_of(notebook: Path) -> str:
    """Return a chapter's address within the site."""
    return notebook.relative_to(ROOT).with_suffix(".html").as_posix()


def read(path: Path) -> NotebookNode:
    """Return a notebook."""
    return nbformat.read(path, as_version=4)


def outputs(notebook: NotebookNode) -> Iterator[NotebookNode]:
    """Yield every saved output."""
    for cell in notebook.cells:
        yield from cell.get("outputs", [])


def records(notebook: NotebookNode, kind: str) -> list[Any]:
    """Return the output metadata of one kind: "claim", "numbers", "export" or "lab"."""
    return [out.metadata[kind] for out in outputs(notebook) if kind in out.get("metadata", {})]


def tags(cell: NotebookNode) -> list[str]:
    """Return a cell's tags."""
    return list(cell.metadata.get("tags", []))


def title(notebook: NotebookNode) -> str:
    """Return the chapter's heading."""
    return str(notebook.cells[0].source.splitlines()[0].removeprefix("# "))
