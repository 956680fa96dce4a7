"""The first chapter's opening, run by nbval from another folder against an installed wheel."""

import os
import shutil
import subprocess
import sys

import nbformat
import pytest

from tools.environment import ROOT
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


def nbval(folder, packages):
    notebook = read(ROOT / "book/pixel-similarity/mean-digit.ipynb")
    end = next(n for n, c in enumerate(notebook.cells) if "## Learning from mistakes" in c.source)
    notebook.cells = notebook.cells[:end]
    nbformat.write(notebook, folder / "opening.ipynb")
    masks = ["--nbval-sanitize-with", ROOT / "tests/nbval_masks.cfg"]
    command = [sys.executable, "-m", "pytest", "-q", "--nbval", "--nbval-current-env", *masks]
    environment = os.environ | {"PYTHONPATH": str(packages)}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_the_wheel_holds_every_file(installed):
    def files(folder):
        return {p.relative_to(folder) for p in folder.rglob("*.*") if p.suffix != ".pyc"}

    assert files(installed / "helpers") == files(ROOT / "helpers")


def test_the_installed_package_passes_and_a_worse_classifier_fails(installed, tmp_path):
    result = nbval(tmp_path, installed)
    assert result.returncode == 0, result.stdout
    with (installed / "helpers/models/prototypes/classifier.py").open("a") as file:
        file.write(SABOTAGE)
    result = nbval(tmp_path, installed)
    assert result.returncode == 1 and "Cell outputs differ" in result.stdout
