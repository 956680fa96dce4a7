"""The bends that a hidden unit can apply, each beside its derivative."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from helpers.arrays import Array
from helpers.models.base import choose


class Activation(NamedTuple):
    """A function φ applied to each entry of z, and its derivative.

    `slope(z, h)` is also given h = φ(z), from which a derivative is often cheaper.
    """

    function: Callable[[Array], Array]
    slope: Callable[[Array, Array], Array]


def linear(z: Array) -> Array:
    """No bend at all."""
    return z


def linear_slope(z: Array, h: Array) -> Array:
    return np.ones_like(z)


def relu(z: Array) -> Array:
    """max(0, z)."""
    return np.maximum(z, 0.0)


def relu_slope(z: Array, h: Array) -> Array:
    return z > 0.0


def tanh(z: Array) -> Array:
    """An S from −1 to 1."""
    return np.tanh(z)


def tanh_slope(z: Array, h: Array) -> Array:
    return 1.0 - h * h


def sigmoid(z: Array) -> Array:
    """An S from 0 to 1."""
    return 0.5 + 0.5 * np.tanh(0.5 * z)  # equals 1 / (1 + exp(-z)), and cannot overflow


def sigmoid_slope(z: Array, h: Array) -> Array:
    return h * (1.0 - h)


def sine(z: Array) -> Array:
    """A wave."""
    return np.sin(z)


def sine_slope(z: Array, h: Array) -> Array:
    return np.cos(z)


#: The built-in activations, by name.
ACTIVATIONS = {
    "linear": Activation(linear, linear_slope),
    "relu": Activation(relu, relu_slope),
    "tanh": Activation(tanh, tanh_slope),
    "sigmoid": Activation(sigmoid, sigmoid_slope),
    "sine": Activation(sine, sine_slope),
}

ActivationLike = str | Activation | Callable[[Array], Array]


def as_activation(choice: ActivationLike) -> Activation:
    """Look up a name, or give a bare function a derivative by finite differences."""
    if isinstance(choice, Activation):
        return choice
    if callable(choice):
        return Activation(choice, partial(_measured_slope, choice))
    found = choose("activation", choice, ACTIVATIONS)
    if not isinstance(found, Activation):
        raise ValueError(f"activation must be a name, a function or an Activation, not {choice!r}.")
    return found


def _measured_slope(function: Callable[[Array], Array], z: Array, h: Array) -> Array:
    nudge, precise = 1e-6, z.astype(np.float64)
    return (function(precise + nudge) - function(precise - nudge)) / (2 * nudge)
