"""A torch network with `fit` and `predict`, so that it can meet classical rivals in one loop."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from numpy.typing import ArrayLike
from torch import nn

from helpers.arrays import Array, Labels
from helpers.models.base import Classifier, check_count, check_number
from helpers.torch_training import outputs, train


@dataclass(repr=False, eq=False)
class TorchClassifier(Classifier):
    """Trains a fresh `build()`, which maps rows (n, d) to one score for each class.

    `random_state` sets the starting weights and the order of the batches. The trained network
    is `network_`.
    """

    build: Callable[[], nn.Module]
    epochs: int = 10
    learning_rate: float = 0.02
    batch_size: int = 64
    random_state: int = 0

    def _fit(self, X: Array, y: Labels, classes: Labels) -> None:
        """Train by `helpers.torch_training.train`, leaving torch's own random state alone."""
        rows = X.astype("float32", order="C")  # torch needs a writable copy
        epochs, size = (
            check_count("epochs", self.epochs),
            check_count("batch_size", self.batch_size),
        )
        step = check_number("learning_rate", self.learning_rate)
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(check_count("random_state", self.random_state, least=0))
            network = self.build()
            shape = outputs(network.eval(), rows[:1]).shape[1:]
            if shape != classes.shape:
                raise ValueError(
                    f"y has {len(classes)} classes, but the network's scores have shape {shape}."
                )
            train(network, rows, y, epochs, step, size)
        self.network_ = network

    def predict(self, X: ArrayLike) -> Labels:
        """Return the class with the highest score for each row of X."""
        rows = self._check_fitted_input(X).astype("float32", order="C")
        return self.classes_[outputs(self.network_, rows).argmax(axis=1)]
