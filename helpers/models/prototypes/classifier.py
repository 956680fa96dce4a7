"""Classify by the nearest of one prototype per class."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Array, Labels
from helpers.models.base import (
    Classifier,
    check_count,
    check_number,
    choose,
)
from helpers.models.prototypes.distances import DISTANCES, Distance
from helpers.models.prototypes.rules import RULES, Round, Rule, class_means


def nearest_prototype(X: Array, prototypes: Array, distance: Distance) -> Labels:
    """Return the index of the prototype closest to each row of X; ties go to the lower index."""
    distances = distance(X, prototypes)  # (n, k)
    return distances.argmin(axis=1)


def class_medians(X: Array, y: Labels, weights: Array) -> Array:
    """Return the median of each feature in each class; the weights are not used."""
    return np.stack([np.median(X[y == label], axis=0) for label in np.unique(y)])


@dataclass(eq=False, repr=False)
class PrototypeClassifier(Classifier):
    """Keep one prototype per class, and give a row the label of the nearest.

    Args:
        metric: "l1", "l2", "cosine", or a function (X, prototypes) -> (n, k) distances.
        average: "mean" or "median": how the first prototypes are made.
        rule: None, "reweight", "blend", "push", or a function (Round, step) -> new prototypes.
        rounds: how many times the rule is applied.
        step: the rule's step size, or a function from the round (0, 1, ...) to it.
        momentum: the share of each round's move that is repeated in the next.

    Attributes:
        prototypes_: (k, d), in the order of `classes_`.
        path_: (rounds + 1, k, d), the prototypes at the start and after each round.
        train_accuracy_: the training accuracy of each entry of `path_`; empty without a rule.
    """

    metric: str | Distance = "l1"
    average: str = "mean"
    rule: str | Rule | None = None
    rounds: int = 10
    step: float | Callable[[int], float] = 0.3
    momentum: float = 0.0

    def _fit(self, X: Array, y: Labels, classes: Labels) -> None:
        """Average each class, then apply the rule, if there is one."""
        distance = choose("metric", self.metric, DISTANCES)
        average = choose("average", self.average, {"mean": class_means, "median": class_medians})
        path, accuracy = [average(X, y, np.ones(len(X)))], []
        if self.rule is not None:
            for now in self._rounds(Round(X, y, y, path.pop(), np.ones(len(X))), distance):
                path.append(now.prototypes)
                accuracy.append(np.mean(now.guess == y))
        self.path_, self.train_accuracy_ = np.stack(path), np.array(accuracy)
        self.prototypes_ = path[-1]

    def predict(self, X: ArrayLike) -> Labels:
        """Return the label of the nearest prototype."""
        return self._label(self._check_fitted_input(X), self.prototypes_)

    def staged_predict(self, X: ArrayLike) -> Labels:
        """Return the predictions at the start and after each round, shape (rounds + 1, n)."""
        rows = self._check_fitted_input(X)
        return np.stack([self._label(rows, prototypes) for prototypes in self.path_])

    def _label(self, X: Array, prototypes: Array) -> Labels:
        distance = choose("metric", self.metric, DISTANCES)
        return self.classes_[nearest_prototype(X, prototypes, distance)]

    def _rounds(self, now: Round, distance: Distance) -> Iterator[Round]:
        assert self.rule is not None
        rule = choose("rule", self.rule, RULES)
        momentum = check_number("momentum", self.momentum, below=1)
        move = np.zeros_like(now.prototypes)
        now.guess = nearest_prototype(now.X, now.prototypes, distance)
        yield now
        for t in range(check_count("rounds", self.rounds, least=0)):
            step = check_number("step", self.step(t) if callable(self.step) else self.step)
            before = now.prototypes.copy()  # a reader's rule may work in place
            now.prototypes = before.copy()
            with np.errstate(over="ignore", invalid="ignore"):
                proposed = rule(now, step)
            if np.shape(proposed) != before.shape:
                raise ValueError(f"A rule returns shape {before.shape}, not {np.shape(proposed)}.")
            if not np.isfinite(proposed).all():
                raise ValueError(f"The prototypes overflowed in round {t + 1}. Use a smaller step.")
            move = (proposed - before + momentum * move).astype(before.dtype)
            now.prototypes = before + move
            now.guess = nearest_prototype(now.X, now.prototypes, distance)
            yield now
