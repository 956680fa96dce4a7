"""Classical models to set beside the playground's network. They fit the same targets."""

from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.arrays import Array
from helpers.labs.chapters.playground.data import Task
from helpers.models.kernels import RBF, KernelRidgeRegressor
from helpers.models.least_squares import numpy_solver
from helpers.models.linear import RidgeRegressor
from helpers.models.neighbours import NeighboursRegressor
from helpers.models.trees import BoostedRegressor

# Each has a title, and makes a model for n training rows of d features.
RIVALS: dict[str, tuple[str, Callable[[int, int], Any]]] = {
    "linear": ("Linear model", lambda n, d: RidgeRegressor(alpha=1e-6)),
    "neighbours": ("Nearest neighbours", lambda n, d: NeighboursRegressor(min(3, 1 + n // 20))),
    "kernel": (
        "Kernel ridge",
        lambda n, d: KernelRidgeRegressor(RBF(6 / d), n_landmarks=250, solver=numpy_solver),
    ),
    "boosted trees": ("Boosted trees", lambda n, d: BoostedRegressor(25, 0.5, max_depth=4)),
}


def rival_outputs(name: str, task: Task, inputs: Array) -> Array:
    """Fit a rival to the task's training points, and return its outputs for `inputs`."""
    X, y = task.training_data
    centre, spread = X.mean(axis=0, dtype=float), X.std(axis=0, dtype=float)
    spread = np.where(spread > 1e-6, spread, 1)  # distances need features on one scale
    model = RIVALS[name][1](*X.shape).fit((X - centre) / spread, y)
    return model.predict((inputs - centre) / spread)
