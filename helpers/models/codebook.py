"""Classify by the nearest of several prototypes a class: k-means, then generalised LVQ."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Array, Labels, chunks, in_blocks
from helpers.models.base import Classifier, check_count, check_number
from helpers.models.prototypes import k_means, nearest_prototype, squared_l2

BATCH = 256


def lvq_move(X: Array, y: Labels, prototypes: Array, labels: Labels, sharpness: float) -> Array:
    """Return the direction in which a batch of rows moves each prototype, shape (k, d)."""
    distances, own = squared_l2(X, prototypes), y[:, None] == labels  # both (n, k)
    friend = np.where(own, distances, np.inf).argmin(axis=1)
    rival = np.where(own, np.inf, distances).argmin(axis=1)
    rows = np.arange(len(X))
    d_friend, d_rival = distances[rows, friend], distances[rows, rival]
    total = (d_friend + d_rival).clip(1e-30)
    nearness = 1 - np.tanh(sharpness * (d_friend - d_rival) / total) ** 2  # 1 on the border
    pull = np.zeros_like(distances)
    pull[rows, friend] = nearness * d_rival / total
    pull[rows, rival] = -nearness * d_friend / total
    # No prototype takes more than one full pull, so a large batch cannot make it overshoot.
    pull /= np.abs(pull).sum(axis=0).clip(1)
    return pull.T @ X - pull.sum(axis=0)[:, None] * prototypes  # the sum of pull · (x − p)


@dataclass(eq=False, repr=False)
class CodebookClassifier(Classifier):
    """Keep several prototypes a class, and give a row the label of the nearest by L2.

    Args:
        per_class: how many prototypes k-means finds in each class; a smaller class gets one a row.
        lvq_epochs: passes of generalised learning vector quantisation that then refine them.
        step: LVQ's first step size, below 1. It falls to zero in a straight line.
        sharpness: the larger it is, the more LVQ attends only to rows near a border.
        random_state: seeds the starting rows and the order of the batches.

    Attributes:
        prototypes_, prototype_labels_: of shape (k, d) and (k,).
    """

    per_class: int = 10
    lvq_epochs: int = 0
    step: float = 0.5
    sharpness: float = 10.0
    random_state: int | None = 0

    def _fit(self, X: Array, y: Labels, classes: Labels) -> None:
        """Cluster each class, then refine all the prototypes together."""
        counts = np.bincount(y).clip(max=check_count("per_class", self.per_class))
        epochs = check_count("lvq_epochs", self.lvq_epochs, least=0)
        step = check_number("step", self.step, below=1)
        sharpness = check_number("sharpness", self.sharpness)
        rng = np.random.default_rng(self.random_state)

        prototypes = np.vstack([k_means(X[y == c], k, rng) for c, k in enumerate(counts)])
        labels = np.repeat(np.arange(len(classes)), counts)
        for epoch in range(epochs):
            order = rng.permutation(len(X))
            for batch in chunks(len(X), BATCH):
                rows, left = order[batch], 1 - (epoch + batch.start / len(X)) / epochs
                move = lvq_move(X[rows], y[rows], prototypes, labels, sharpness)
                prototypes += step * left * move
        self.prototypes_, self.prototype_labels_ = prototypes, classes[labels]

    def predict(self, X: ArrayLike) -> Labels:
        """Return the label of the nearest prototype."""
        rows = self._check_fitted_input(X)
        nearest = in_blocks(
            lambda B: nearest_prototype(B, self.prototypes_, squared_l2), rows, 2048
        )
        return self.prototype_labels_[nearest]
