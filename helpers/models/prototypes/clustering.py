"""Summarise many rows by a few centres."""

import numpy as np

from helpers.arrays import Array
from helpers.models.prototypes.classifier import nearest_prototype
from helpers.models.prototypes.distances import Distance, squared_l2
from helpers.models.prototypes.rules import class_means


def k_means(
    X: Array, k: int, rng: np.random.Generator, rounds: int = 6, distance: Distance = squared_l2
) -> Array:
    """Start from k random rows, and keep moving each to the mean of the rows nearest to it."""
    centres = X[rng.choice(len(X), k, replace=k > len(X))]
    for _ in range(rounds):
        nearest = nearest_prototype(X, centres, distance)
        centres[np.unique(nearest)] = class_means(X, nearest, np.ones(len(X)))
    return centres
