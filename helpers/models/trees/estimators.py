"""Single trees and boosted sums of them, for numbers and for labels."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Array, Labels
from helpers.models.base import (
    Classifier,
    Estimator,
    Regressor,
    check_count,
    check_number,
)
from helpers.models.linear import class_probabilities, yes_or_no
from helpers.models.network import sigmoid
from helpers.models.trees.growing import Tree, group_sums, grow_tree, sorted_rows


def boost(X: Array, Y: Array, start: Array, depth: int, step: float) -> Iterator[Tree]:
    """Yield trees without end, each fitted to what the sum of the earlier ones gets wrong."""
    order, residual = sorted_rows(X), Y - start
    while True:
        tree = grow_tree(X, residual, depth, order)
        tree.value *= step
        residual = residual - tree.predict(X)
        yield tree


def boost_log_odds(X: Array, Y: Array, start: Array, depth: int, step: float) -> Iterator[Tree]:
    """Boost for targets of 0 and 1: the trees add up to log-odds, and a leaf is a Newton step."""
    order, log_odds = sorted_rows(X), start + np.zeros(Y.shape)
    while True:
        p = sigmoid(log_odds)
        tree = grow_tree(X, Y - p, depth, order)
        leaf, nodes = tree.leaves(X), len(tree.value)
        curvature = np.maximum(group_sums(leaf, p * (1 - p), nodes), 1e-12)
        tree.value = step * group_sums(leaf, Y - p, nodes) / curvature
        log_odds = log_odds + tree.value[leaf]
        yield tree


@dataclass(eq=False, repr=False)
class _OneTree(Estimator):
    max_depth: int | None = None

    def _grow(self, X: Array, Y: Array) -> None:
        depth = len(X) if self.max_depth is None else check_count("max_depth", self.max_depth)
        self.tree_ = grow_tree(X, Y, depth, sorted_rows(X))


class TreeRegressor(_OneTree, Regressor):
    """One tree that asks at most `max_depth` questions of a row; None means no limit."""

    def _fit(self, X: Array, y: Array) -> None:
        """Grow the tree by least squares."""
        self.target_shape_ = y.shape[1:]
        self._grow(X, y.reshape(len(X), -1))

    def predict(self, X: ArrayLike) -> Array:
        """Return the mean target in each row's leaf."""
        rows = self._check_fitted_input(X)
        return self.tree_.predict(rows).reshape(-1, *self.target_shape_)


class TreeClassifier(_OneTree, Classifier):
    """One tree. Least squares on a 0/1 column for each class is the usual Gini criterion."""

    def _fit(self, X: Array, y: Labels, classes: Labels) -> None:
        """Grow the tree."""
        self._grow(X, np.eye(len(classes))[y])

    def predict_proba(self, X: ArrayLike) -> Array:
        """Return each class's share of each row's leaf, shape (n, classes)."""
        rows = self._check_fitted_input(X)
        return self.tree_.predict(rows)

    def predict(self, X: ArrayLike) -> Labels:
        """Return the commonest class in each row's leaf."""
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]


@dataclass(eq=False, repr=False)
class _Boosted(Estimator):
    n_estimators: int = 100
    learning_rate: float = 0.1
    max_depth: int = 3

    def _depth_and_step(self) -> tuple[int, float]:
        depth = check_count("max_depth", self.max_depth)
        return depth, check_number("learning_rate", self.learning_rate, below=2)

    def _keep(self, start: Array, trees: Iterator[Tree]) -> None:
        self.trees_ = list(islice(trees, check_count("n_estimators", self.n_estimators)))
        self.start_ = start

    def _total(self, X: ArrayLike) -> Array:
        rows = self._check_fitted_input(X)
        return sum((tree.predict(rows) for tree in self.trees_), self.start_)

    def _running_totals(self, X: ArrayLike) -> Iterator[Array]:
        rows = self._check_fitted_input(X)
        return (self.start_ + total for total in accumulate(t.predict(rows) for t in self.trees_))


class BoostedRegressor(_Boosted, Regressor):
    """The mean plus `n_estimators` small trees, kept in `trees_`; `max_depth=1` gives stumps."""

    def _fit(self, X: Array, y: Array) -> None:
        """Fit each tree to the residuals that the earlier ones leave."""
        Y, self.target_shape_ = y.reshape(len(X), -1), y.shape[1:]
        start = Y.mean(axis=0)
        self._keep(start, boost(X, Y, start, *self._depth_and_step()))

    def predict(self, X: ArrayLike) -> Array:
        """Return the sum of all the trees."""
        return self._total(X).reshape(-1, *self.target_shape_)

    def staged_predict(self, X: ArrayLike) -> Iterator[Array]:
        """Yield the predictions after each tree."""
        return (total.reshape(-1, *self.target_shape_) for total in self._running_totals(X))


class BoostedClassifier(_Boosted, Classifier):
    """Boosted trees with log loss. With three classes or more, each is fitted against the rest."""

    def _fit(self, X: Array, y: Labels, classes: Labels) -> None:
        """Start from the classes' shares, and add trees to the log-odds."""
        Y = yes_or_no(y, len(classes))
        start = np.log(Y.mean(axis=0) / (1 - Y.mean(axis=0)))
        self._keep(start, boost_log_odds(X, Y, start, *self._depth_and_step()))

    def predict_proba(self, X: ArrayLike) -> Array:
        """Return the probability of each class, shape (n, classes)."""
        return class_probabilities(self._total(X))

    def staged_predict_proba(self, X: ArrayLike) -> Iterator[Array]:
        """Yield the probabilities after each tree."""
        return map(class_probabilities, self._running_totals(X))

    def predict(self, X: ArrayLike) -> Labels:
        """Return the most probable class."""
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]
