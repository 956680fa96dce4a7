"""What is to be predicted, and how a prediction is scored."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from helpers.arrays import Array
from helpers.contest.limits import MAX_CLASSES, TableError, quoted

TASKS = ("classification", "regression")
MAX_NUMBERED_CLASSES = 10
IMBALANCE = 2  # the commonest class against the rarest


@dataclass(frozen=True)
class Task:
    """Classes are numbered from 0, and a numeric target is standardised.

    Every rival outputs an array of shape (n, n_classes), or (n,) in regression.
    """

    metric: str
    n_classes: int = 0

    @property
    def name(self) -> str:
        return "classification" if self.n_classes else "regression"

    def score(self, y: Array, outputs: Array) -> float:
        """Return the metric. Higher is better, and 1 is perfect."""
        if self.metric == "R²":  # against the whole target's variance, which is steadier
            return float(1 - np.mean((y - outputs) ** 2))
        if self.metric == "accuracy":
            return float(np.mean(outputs.argmax(axis=1) == y))
        areas = [roc_auc_score(y == k, outputs[:, k]) for k in np.unique(y) if (y != k).any()]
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
        few_whole = len(values) <= MAX_NUMBERED_CLASSES and (values == values.round()).all()
        classify = len(values) == 2 or bool(few_whole)
    else:
        classify = task == "classification"
    if classify and len(values) > MAX_CLASSES:
        raise TableError(
            f"The target {name} has {len(values):,} classes, such as {quoted(values[:3])}. "
            f"The limit is {MAX_CLASSES}."
        )
    return classify


def encode_target(target: pd.Series, classify: bool) -> tuple[Array, Task]:
    """Return the target as the rivals see it, and a metric that suits it."""
    if not classify:
        values = target.to_numpy()
        return (values - values.mean()) / values.std(), Task("R²")
    y, classes = pd.factorize(target, sort=True)
    counts = np.bincount(y)
    balanced = counts.max() <= IMBALANCE * counts.min()
    return y, Task("accuracy" if balanced else "ROC AUC", len(classes))
