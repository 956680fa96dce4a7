"""The reference page lists what chapters import, and what the last release listed still imports."""

import ast
import inspect
import pkgutil
import re

import pytest

from tools.build import SITE
from tools.notebooks import chapters, read, tags

RELEASED = {
    "models": "ConvFeatureClassifier KernelRidgeClassifier KernelRidgeRegressor MLPClassifier "
    "MLPRegressor PrototypeClassifier fit_many",
    "models.base": "Classifier Estimator Regressor",
    "models.codebook": "CodebookClassifier",
    "models.kernel_features": "fourier_features landmark_features sketch_features",
    "models.kernels": "ArcCosine Constant Custom Kernel Linear Periodic Polynomial Product RBF Sum "
    "as_kernel",
    "models.least_squares": "IllConditionedError StreamingRidge numpy_solver solve_ridge",
    "models.linear": "LogisticClassifier RidgeRegressor",
    "models.neighbours": "NeighboursClassifier NeighboursRegressor",
    "models.network": "DivergedError Network",
    "models.recursive_least_squares": "RecursiveLeastSquares",
    "models.trees": "BoostedClassifier BoostedRegressor TreeClassifier TreeRegressor",
    "experiments": "Condition Estimate mcnemar mean_interval paired_difference seeds_from "
    "success_rate verdict",
}


@pytest.mark.parametrize("module", RELEASED)
def test_released_names_keep_their_homes(module):
    for name in RELEASED[module].split():
        assert callable(pkgutil.resolve_name(f"helpers.{module}:{name}"))


def used_from_helpers(notebook):
    """Full names. Of an imported module, those of its members that the chapter uses."""
    cells = [c for c in notebook.cells if c.cell_type == "code" and "solution" not in tags(c)]
    nodes = list(ast.walk(ast.parse("\n".join(cell.source for cell in cells))))
    imported = {
        alias.name: f"{node.module}.{alias.name}"
        for node in nodes
        if isinstance(node, ast.ImportFrom) and re.match(r"helpers(?!\.exercises)", node.module)
        for alias in node.names
    }
    modules = {name for name in imported if inspect.ismodule(pkgutil.resolve_name(imported[name]))}
    members = {
        f"{imported[node.value.id]}.{node.attr}"
        for node in nodes
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in modules
    }
    return members | {full for name, full in imported.items() if name not in modules}


@pytest.mark.skipif(not SITE.exists(), reason="Build the site first: python run.py build")
@pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)
def test_every_name_that_a_chapter_imports_is_listed(path):
    page = (SITE / "book/package.html").read_text(encoding="utf-8")
    listed = re.findall(r'id="(helpers\.[\w.]+)"', page)
    for full in used_from_helpers(read(path)):
        namesakes = [other for other in listed if other.endswith("." + full.rpartition(".")[2])]
        wanted = pkgutil.resolve_name(full)
        assert any(pkgutil.resolve_name(other) is wanted for other in namesakes), full
