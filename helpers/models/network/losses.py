"""How a network's last layer is read and scored. Examples are columns, as in `backprop`."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from helpers.arrays import Array
from helpers.models.network.activations import linear, tanh


class Loss(NamedTuple):
    """`output(z)` is the prediction ŷ; `value(ŷ, y)` is each example's loss; `slope` is dL/dz."""

    output: Callable[[Array], Array]
    value: Callable[[Array, Array], Array]
    slope: Callable[[Array, Array], Array]


def softmax(z: Array) -> Array:
    """Turn each column of scores into probabilities that sum to 1."""
    odds = np.exp(z - z.max(axis=-2, keepdims=True))  # the shift prevents overflow
    return odds / odds.sum(axis=-2, keepdims=True)


def cross_entropy(predicted: Array, y: Array) -> Array:
    """Return minus the log of the probability given to the true class, marked by a 1 in y."""
    given = (predicted * y).sum(axis=-2)
    return -np.log(given + np.finfo(given.dtype).tiny)


def half_squared_error(predicted: Array, y: Array) -> Array:
    return 0.5 * ((predicted - y) ** 2).sum(axis=-2)


def error(predicted: Array, y: Array) -> Array:
    return predicted - y


def error_through_tanh(predicted: Array, y: Array) -> Array:
    return (predicted - y) * (1.0 - predicted * predicted)


SQUARED = Loss(linear, half_squared_error, error)
SQUARED_TANH = Loss(tanh, half_squared_error, error_through_tanh)
CROSS_ENTROPY = Loss(softmax, cross_entropy, error)
