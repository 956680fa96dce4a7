"""Neural networks in NumPy. `Network` lists the settings that the classifier and regressor share.

- Train one: `net = MLPClassifier((8, 8), "tanh").fit(X, y)`.
- Watch it learn: `net.initialize(X, y)`, then `net.partial_fit(X, y, epochs=10)` repeatedly.
- Train many seeds: `nets = fit_many(net, X, y, seeds)`.
- Watch them all: `fit_many` with `epochs=0`, then `partial_fit_many(nets, X, y, epochs=10)`.
"""

from helpers.models.network import activations, initializers, optimizers
from helpers.models.network.activations import ACTIVATIONS, Activation, relu, sigmoid
from helpers.models.network.estimator import DivergedError, Network
from helpers.models.network.kinks import even_kinks, hinges, solve_hinges
from helpers.models.network.losses import half_squared_error, softmax
from helpers.models.network.mlp import MLPClassifier, MLPRegressor, fit_many, partial_fit_many
from helpers.models.network.optimizers import OPTIMIZERS
from helpers.models.network.recurrent import gru_states
from helpers.models.network.wide import (
    WideNetwork,
    alignment,
    kernel_descent,
    on_circle,
    relative_gap,
    tangent_limit,
)

__all__ = [
    "ACTIVATIONS",
    "Activation",
    "DivergedError",
    "MLPClassifier",
    "MLPRegressor",
    "Network",
    "OPTIMIZERS",
    "WideNetwork",
    "activations",
    "alignment",
    "even_kinks",
    "fit_many",
    "gru_states",
    "half_squared_error",
    "hinges",
    "initializers",
    "kernel_descent",
    "on_circle",
    "optimizers",
    "partial_fit_many",
    "relative_gap",
    "relu",
    "sigmoid",
    "softmax",
    "solve_hinges",
    "tangent_limit",
]
