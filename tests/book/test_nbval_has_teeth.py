"""Chapters' openings, run by nbval from another folder, as they are and with a fault put in."""

import os
import shutil
import subprocess
import sys

import nbformat
import pytest

from tools.environment import ROOT
from tools.execute import execute
from tools.notebooks import read

SABOTAGE = """
_predict = PrototypeClassifier.predict
def _a_few_points_worse(self, X):
    labels = _predict(self, X)
    labels[::25] = self.classes_[0]
    return labels
PrototypeClassifier.predict = _a_few_points_worse
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    source, target = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("installed")
    shutil.copytree(ROOT / "helpers", source / "helpers")
    for name in ("pyproject.toml", "README.md", "LICENSE.md"):
        shutil.copy(ROOT / name, source)
    options = ["--no-deps", "--no-index", "--no-build-isolation", "--target", target]
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", *options, source], check=True)
    return target


def opening(chapter, heading):
    notebook = read(ROOT / "book" / f"{chapter}.ipynb")
    del notebook.cells[next(n for n, c in enumerate(notebook.cells) if heading in c.source) :]
    return notebook


def nbval(folder, notebook, packages=ROOT):
    nbformat.write(notebook, folder / "opening.ipynb")
    (folder / "tests").mkdir(exist_ok=True)
    for name in ("conftest.py", "tests/nbval_masks.cfg"):
        shutil.copy(ROOT / name, folder / name)
    command = [sys.executable, "-m", "pytest", "-q", "--nbval", "--nbval-current-env"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [packages, ROOT]))}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_the_wheel_holds_every_file(installed):
    def files(folder):
        return {p.relative_to(folder) for p in folder.rglob("*.*") if p.suffix != ".pyc"}

    assert files(installed / "helpers") == files(ROOT / "helpers")


def test_the_installed_package_passes_and_a_worse_classifier_fails(installed, tmp_path):
    notebook = opening("pixel-similarity/mean-digit", "## Learning from mistakes")
    result = nbval(tmp_path, notebook, installed)
    assert result.returncode == 0, result.stdout
    with (installed / "helpers/models/prototypes/classifier.py").open("a") as file:
        file.write(SABOTAGE)
    result = nbval(tmp_path, notebook, installed)
    assert result.returncode == 1 and "Cell outputs differ" in result.stdout


def test_a_mirrored_loss_surface_fails(tmp_path):
    notebook = opening("activations/backpropagation", "## The chain rule")
    [cell] = [cell for cell in notebook.cells if "[loss(w, v) for" in cell.source]
    cell.source = cell.source.replace("[loss(w, v) for", "[loss(-w, v) for")
    result = nbval(tmp_path, notebook)
    assert "differs from the saved one in panel 1, contours" in result.stdout
    assert "1 failed, 3 passed" in result.stdout


def test_a_row_that_changes_sides_fails_and_one_that_becomes_unclear_passes(tmp_path):
    card = "claim('a', 'A', Condition('c', Estimate(3, 2, 4) * {}, above=1.5), measure='m')"
    imports = "from helpers.experiments import *\nfrom helpers.notebook import claim"
    sources = [imports, card.format(1), card.format(1)]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    execute(notebook, tmp_path)
    notebook.cells[1].source, notebook.cells[2].source = card.format(0.5), card.format(0.1)
    result = nbval(tmp_path, notebook)
    assert "Cell 2: A result has changed" in result.stdout and "1 failed, 2 passed" in result.stdout
