"""Rules that turn a gradient into a direction. The weights then move by −η × direction.

`memory` holds two arrays shaped like the gradient, zero at first, which a rule may update.
`t` counts steps from 1, and `beta` is the share of the past that is remembered.
"""

from collections.abc import Callable

import numpy as np

from helpers.arrays import Array

Optimizer = Callable[[Array, Array, int, float], Array]


def sgd(gradient: Array, memory: Array, t: int, beta: float) -> Array:
    """Follow the gradient."""
    return gradient


def momentum(gradient: Array, memory: Array, t: int, beta: float) -> Array:
    """Follow a fading sum of all the gradients so far."""
    velocity = memory[0]
    velocity *= beta
    velocity += gradient
    return velocity


def adam(gradient: Array, memory: Array, t: int, beta: float) -> Array:
    """Follow each weight's average gradient, divided by that gradient's usual size."""
    mean, square = memory
    mean += (1 - beta) * (gradient - mean)
    square += 0.001 * (gradient * gradient - square)
    size = np.sqrt(square / (1 - 0.999**t))  # both averages start at 0, so scale them up early on
    return mean / (1 - beta**t) / (size + 1e-8)


OPTIMIZERS: dict[str, Optimizer] = {"sgd": sgd, "momentum": momentum, "adam": adam}
