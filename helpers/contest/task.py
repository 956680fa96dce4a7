"""What is to be predicted, and how a prediction is scored."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from helpers.arrays import Array
from helpers.contest.limits import MAX_CLASSES, MIN_CLASS_ROWS, TableError, quoted

TASKS = ("classification", "regression")
MAX_NUMBERED_CLASSES = 10
IMBALANCE = 2  # the commonest class against the rarest


@dataclass(frozen=True)
class Task:
    """Classes are numbered from 0, and a numeric target is standardised.

    Every rival outputs an array of shape (n, n_classes), or (n,) in regression. R² is measured
    against `variance`, and ROC AUC passes over the classes that are too `rare` to judge.
    """

    metric: str
    n_classes: int = 0
    variance: float = 1.0
    rare: tuple[int, ...] = ()

    @property
    def name(self) -> str:
        return "classification" if self.n_classes else "regression"

    def as_outputs(self, y: Array) -> Array:
        """Return what a perfect rival would output."""
        return np.eye(self.n_classes)[y] if self.n_classes else y

    def score(self, y: Array, outputs: Array) -> float:
        """Return the metric. Higher is better, and 1 is perfect."""
        if self.metric == "R²":
            return float(1 - np.mean((y - outputs) ** 2) / self.variance)
        if self.metric == "accuracy":
            return float(np.mean(outputs.argmax(axis=1) == y))
        judged = np.setdiff1d(y, self.rare)
        areas = [roc_auc_score(y == k, outputs[:, k]) for k in judged if (y != k).any()]
        return float(np.mean(areas)) if areas else 0.5


def is_classification(target: pd.Series, task: str | None) -> bool:
    """Decide from the target's values, unless the reader has said."""
    if task not in (None, *TASKS):
        raise ValueError(f"task must be one of {TASKS} or None, not {task!r}.")
    name, values = quoted([target.name]), target.dropna().unique()
    if target.dtype.kind == "M":
        raise TableError(f"The target {name} holds dates. Turn it into a number, such as days.")
    if len(values) < 2:
        only = f"only one value, {quoted(values)}" if len(values) else "no values"
        raise TableError(f"The target {name} has {only}, so there is nothing to predict.")
    if target.dtype.kind != "f":
        if task == "regression":
            raise TableError(f"Regression needs numbers, but {name} holds {quoted(values, 4)}.")
        classify = True
    elif task is None:
        classify = len(values) == 2 or (has_few_whole_numbers(target) and not _tails_off(target))
    else:
        classify = task == "classification"
    if classify and len(values) > MAX_CLASSES:
        raise TableError(
            f"The target {name} has {len(values):,} classes, such as {quoted(values[:3])}. "
            f"The limit is {MAX_CLASSES}."
        )
    return classify


def has_few_whole_numbers(target: pd.Series) -> bool:
    """Could these numbers be the names of classes?"""
    few = target.dtype.kind == "f" and target.nunique() <= MAX_NUMBERED_CLASSES
    return few and bool((target.dropna() % 1 == 0).all())


def _tails_off(target: pd.Series) -> bool:
    """Counts and ratings grow rarer on each side of one peak. Numbered classes have no cause to."""
    counts = target.value_counts().sort_index().to_numpy()
    peak = counts.argmax()
    rises = np.concatenate([np.diff(np.sqrt(side)) for side in (counts[peak::-1], counts[peak:])])
    # The square root of a count varies by about a half, so a rise of 1.5 is more than chance.
    return bool(len(counts) > 3 and 4 * counts[[0, -1]].min() < counts.max() and rises.max() < 1.5)


def encode_target(target: pd.Series, classify: bool) -> tuple[Array, Task]:
    """Return the target as the rivals see it, and a metric that suits it."""
    if not classify:
        values = target.to_numpy()
        return (values - values.mean()) / values.std(), Task("R²")
    y, classes = pd.factorize(target, sort=True)
    counts = np.bincount(y)
    rare = counts < MIN_CLASS_ROWS
    metric = "accuracy" if counts.max() <= IMBALANCE * counts[~rare].min() else "ROC AUC"
    return y, Task(metric, len(classes), rare=tuple(np.flatnonzero(rare)))
