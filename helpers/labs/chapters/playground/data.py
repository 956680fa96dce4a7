"""The playground's points, and the features that models see of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.arrays import Array
from helpers.datasets import plane
from helpers.labs.lab import Settings

OWN = "draw your own"
CLASSIFICATION: dict[str, plane.Problem] = {
    "spiral": plane.spiral,
    "doughnut": plane.doughnut,
    "two blobs": plane.blobs,
    "XOR": plane.xor,
    "chessboard": plane.chessboard,
}
REGRESSION: dict[str, plane.Problem] = {
    "plane (regression)": plane.slope,
    "six bumps (regression)": plane.bumps,
}
PROBLEMS = CLASSIFICATION | REGRESSION
PENS = {"orange": 1.0, "blue": -1.0}
FEATURES: dict[str, tuple[str, Callable[[Array, Array], Array]]] = {
    "x1": ("x₁", lambda x1, x2: x1),
    "x2": ("x₂", lambda x1, x2: x2),
    "x1_squared": ("x₁²", lambda x1, x2: x1**2),
    "x2_squared": ("x₂²", lambda x1, x2: x2**2),
    "product": ("x₁x₂", lambda x1, x2: x1 * x2),
    "sin_x1": ("sin x₁", lambda x1, x2: np.sin(x1)),
    "sin_x2": ("sin x₂", lambda x1, x2: np.sin(x2)),
}


@dataclass(eq=False)
class Task:
    """Points in the plane, of which the first `n_train` are for training. Classes are ±1."""

    points: Array
    targets: Array
    n_train: int
    features: Sequence[str]
    regression: bool

    def __post_init__(self) -> None:
        self.train, self.test = slice(self.n_train), slice(self.n_train, len(self.points))
        self.inputs = self.features_of(self.points)
        parts = {"training": self.train, "test": self.test}
        self.parts = {name: rows for name, rows in parts.items() if len(self.targets[rows])}

    @property
    def training_data(self) -> tuple[Array, Array]:
        return self.inputs[self.train], self.targets[self.train]

    @property
    def judged_on(self) -> str:
        """The part that gives a model's headline score. Drawn points are all for training."""
        return "test" if "test" in self.parts else "training"

    @property
    def measure(self) -> str:
        return "R²" if self.regression else "accuracy"

    def features_of(self, points: Array) -> Array:
        """Return the chosen features; with none chosen, one that is always zero."""
        columns = [FEATURES[name][1](*points.T) for name in self.features]
        return np.column_stack(columns or [np.zeros(len(points))]).astype(np.float32)

    def score(self, outputs: Array, part: str) -> float:
        """Return accuracy or R² on one part, given a model's outputs at all the points."""
        guess, truth = outputs[self.parts[part]], self.targets[self.parts[part]]
        if self.regression:
            return float(1 - np.mean((guess - truth) ** 2) / truth.var())
        return float(np.mean((guess > 0) == (truth > 0)))

    def in_words(self, score: float) -> str:
        return f"{score:.3g}" if self.regression else f"{score:.0%}"


def make_task(settings: Settings) -> Task:
    """Generate or read the points that the settings ask for."""
    features = [name for name in FEATURES if getattr(settings, name)]
    if settings.data == OWN:
        points, targets = _along_strokes(settings.drawing)
        return Task(points, targets, len(points), features, regression=False)
    points, y = PROBLEMS[settings.data](settings.points, settings.noise, settings.data_seed)
    regression, n_train = settings.data in REGRESSION, settings.points * settings.share // 100
    return Task(points, y if regression else 2.0 * y - 1, n_train, features, regression)


def _along_strokes(strokes: list[dict[str, Any]]) -> tuple[Array, Array]:
    # A pen reports points closer together than markers are wide, so every other one is kept.
    rows = [[*at, PENS[stroke["tag"]]] for stroke in strokes for at in stroke["points"][::2]]
    table = np.reshape(rows, (-1, 3))
    return table[:, :2].clip(*plane.EXTENT[:2]), table[:, 2]
