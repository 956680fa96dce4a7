"""The network classifier and regressor, and many of either at once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Array, Labels
from helpers.models.base import (
    Classifier,
    Regressor,
    check_count,
    check_features,
    check_labels,
    check_same_columns,
    check_targets,
    columns_of,
)
from helpers.models.network.estimator import Network
from helpers.models.network.losses import CROSS_ENTROPY, SQUARED, SQUARED_TANH, Loss
from helpers.models.network.training import train_together

Net = TypeVar("Net", bound=Network)


@dataclass(eq=False, repr=False)
class MLPClassifier(Network, Classifier):
    """A network that predicts labels. It takes the arguments of `Network`, and one more.

    Args:
        loss: "cross_entropy" puts a softmax on one output for each class. "squared" is half the
            squared error of tanh outputs against targets of ±1, as in TensorFlow Playground;
            two classes then share a single output, positive for the second.
    """

    loss: str = "cross_entropy"
    _first_loss = ""

    def partial_fit(
        self, X: ArrayLike, y: ArrayLike, epochs: int = 1, classes: ArrayLike | None = None
    ) -> Self:
        """Train for some more epochs. A first batch that lacks some `classes` can name them all."""
        if classes is not None and not hasattr(self, "n_features_in_"):
            self._start(
                check_features(X), columns_of(X), self._describe_targets(classes, np.size(classes))
            )
        return super().partial_fit(X, y, epochs)

    def predict(self, X: ArrayLike) -> Labels:
        """Return the most probable label for each row."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def predict_proba(self, X: ArrayLike) -> Array:
        """Return (n, classes) probabilities; for the squared loss, outputs rescaled to sum to 1."""
        outputs = self._outputs(X)
        if self._uses_softmax():
            return outputs
        if outputs.shape[1] == 1:
            outputs = np.hstack([-outputs, outputs])
        shares = 1 + outputs + np.finfo(outputs.dtype).tiny
        return shares / shares.sum(axis=1, keepdims=True)

    def _uses_softmax(self) -> bool:
        if self.loss != self._first_loss:
            raise ValueError("loss has changed. Call fit or initialize again.")
        return self.loss == "cross_entropy"

    def _loss(self) -> Loss:
        if self.loss not in ("cross_entropy", "squared"):
            raise ValueError(f'loss must be "cross_entropy" or "squared", not {self.loss!r}.')
        return CROSS_ENTROPY if self.loss == "cross_entropy" else SQUARED_TANH

    def _describe_targets(self, y: ArrayLike, n: int) -> tuple[int, dict[str, Any]]:
        classes, _ = check_labels(y, n)
        shared = self.loss == "squared" and len(classes) == 2
        return 1 if shared else len(classes), {"classes_": classes, "_first_loss": self.loss}

    def _encode(self, y: ArrayLike, n: int) -> Array:
        labels = np.asarray(y)
        if labels.shape != (n,):
            raise ValueError(f"y needs one entry for each of {n} rows, not shape {labels.shape}.")
        marks = labels[:, None] == self.classes_
        if np.count_nonzero(marks) != n:
            raise ValueError(f"y has labels other than the network's, {self.classes_.tolist()}.")
        if self._uses_softmax():
            return marks
        return np.where(marks[:, -self._sizes[-1] :], 1.0, -1.0)


@dataclass(eq=False, repr=False)
class MLPRegressor(Network, Regressor):
    """A network that predicts numbers, trained on half the squared error. See `Network`."""

    _target_shape = (-1,)

    def predict(self, X: ArrayLike) -> Array:
        """Return a prediction for each row, shaped like the y that was fitted."""
        return self._outputs(X).reshape(self._target_shape)

    def _loss(self) -> Loss:
        return SQUARED

    def _describe_targets(self, y: ArrayLike, n: int) -> tuple[int, dict[str, Any]]:
        targets = check_targets(y, n)
        return targets[0].size, {"_target_shape": (-1, *targets.shape[1:])}

    def _encode(self, y: ArrayLike, n: int) -> Array:
        targets = check_targets(y, n).reshape(n, -1)
        if targets.shape[1] != self._sizes[-1]:
            raise ValueError(f"y has {targets.shape[1]} columns, not {self._sizes[-1]}.")
        return targets


def fit_many(model: Net, X: ArrayLike, y: ArrayLike, seeds: Iterable[int]) -> list[Net]:
    """Fit a copy of `model` for each seed, many times faster than a loop over `fit`.

    X is (n, d), shared by all, or (seeds, n, d) with y (seeds, n), a data set for each.
    Each network is the one that `fit` gives with that seed as `random_state`. One that
    diverges leaves the rest alone: its `diverged_` says so, and using it raises `DivergedError`.
    """
    epochs = check_count("epochs", model.epochs, least=0)
    networks = [replace(model, random_state=seed) for seed in seeds]
    rows, targets, sets = _pool(X, y, len(networks))
    description = networks[0]._describe_targets(targets, len(rows))
    columns = _columns(X)
    for network in networks:
        network._start(rows, columns, description)
    _train_pooled(networks, rows, targets, sets, epochs)
    return networks


def partial_fit_many(
    networks: Sequence[Network], X: ArrayLike, y: ArrayLike, epochs: int = 1
) -> None:
    """Train the networks from `fit_many` for some more epochs. X and y are as in `fit_many`."""
    if not all(hasattr(network, "n_features_in_") for network in networks):
        raise ValueError("These networks are not fitted. Start them with fit_many and epochs=0.")
    columns = _columns(X)
    for network in networks:
        check_same_columns(columns, network._columns)
    _train_pooled(networks, *_pool(X, y, len(networks)), epochs)


def _columns(X: Any) -> list[Any] | None:
    """Return the column names of one data frame, or those that a list of them shares."""
    first, *others = X if isinstance(X, list | tuple) else [X]
    for table in others:
        check_same_columns(columns_of(table), columns_of(first))
    return columns_of(first)


def _pool(X: ArrayLike, y: ArrayLike, n_networks: int) -> tuple[Array, Array, int]:
    """Return the rows and targets of all the data sets end to end, and the number of sets."""
    if n_networks == 0:
        raise ValueError("There are no networks to train. Give at least one seed.")
    if np.ndim(X) != 3:
        return check_features(X), np.asarray(y), 1
    X, y = np.asarray(X), np.asarray(y)
    if len(X) != n_networks or y.shape[:2] != X.shape[:2]:
        raise ValueError(
            f"With a data set for each of {n_networks} seeds, X is ({n_networks}, n, d) and y is "
            f"({n_networks}, n), not {X.shape} and {y.shape}."
        )
    return check_features(X.reshape(-1, X.shape[2])), y.reshape(-1, *y.shape[2:]), len(X)


def _train_pooled(networks: Sequence[Network], X: Array, y: Array, sets: int, epochs: int) -> None:
    if healthy := [network for network in networks if not network.diverged_]:
        X, Y = (a.reshape(sets, -1, a.shape[1]) for a in healthy[0]._training_data(X, y))
        train_together(networks, X, Y, epochs)
