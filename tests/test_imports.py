"""Imports run one way, as docs/contributing.md describes."""

import ast
import subprocess
import sys

import pytest

from tools.environment import ROOT
from tools.site.runtime import browser_sources

BASE = {"arrays", "palette"}
CORE = {"datasets", "models", "experiments"}
MAY_IMPORT = {name: set() for name in BASE | CORE | {"torch_training", "__init__"}} | {
    "torch_classifier": {"models", "torch_training"},
    "labs": CORE,
    "exercises": CORE | {"labs", "plots"},  # for the picture of a build
    "plots": {"labs"},  # for posters
    "contest": CORE | {"plots"},
    "notebook": CORE | {"labs", "plots", "contest"},
}
SOURCES = sorted((ROOT / "helpers").rglob("*.py"))
HOMES = {path: path.relative_to(ROOT).parts[1].removesuffix(".py") for path in SOURCES}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("part", sorted(MAY_IMPORT))
def test_direction(part):
    assert set(HOMES.values()) <= set(MAY_IMPORT)
    for path in (path for path in SOURCES if HOMES[path] == part):
        for top, *rest in imported(path):
            assert top != "tools", path
            assert part == "notebook" or top not in ("IPython", "ipywidgets", "anywidget"), path
            assert top != "helpers" or rest[0] in MAY_IMPORT[part] | BASE | {part}, (path, rest)


def test_what_runs_in_the_browser_imports_with_numpy_alone():
    blocked = ["scipy", "sklearn", "torch", "pandas", "matplotlib", "IPython"]
    paths = (path.relative_to(ROOT).with_suffix("") for path in browser_sources())
    modules = [".".join(path.parts).removesuffix(".__init__") for path in paths]
    script = (
        f"import sys; sys.modules.update(dict.fromkeys({blocked})); import {', '.join(modules)}"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_browser_gets_every_file_at_any_depth():
    may_run_there = BASE | CORE | {"labs", "exercises", "__init__"}
    assert set(browser_sources()) == {path for path in SOURCES if HOMES[path] in may_run_there}
    assert ROOT / "helpers/labs/chapters/playground/views.py" in browser_sources()


def test_only_a_family_itself_reaches_into_its_files():
    families = {p.parent.name for p in SOURCES if p.parents[1].name == "models"}
    for path in SOURCES:
        for name in imported(path):
            if name[:2] == ["helpers", "models"] and name[2] in families - {path.parent.name}:
                assert len(name) == 4, (path, name)
