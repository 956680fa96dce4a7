"""The forward and backward passes, tuned for speed. The backpropagation chapter has the plain form.

Examples are columns here: a layer's W is (units, inputs), its b is (units, 1) and its h is
(units, examples). With one more axis in front, the same lines run a whole stack of networks.
"""

import sys
from collections.abc import Sequence

import numpy as np

from helpers.arrays import Array
from helpers.models.network.activations import ACTIVATIONS, Activation

Layers = list[tuple[Array, Array]]  # (W, b) for each layer
# BLAS multiplies small matrices up to twice as fast if their sides are multiples of 4.
MULTIPLE = 1 if sys.platform == "emscripten" else 4


def padded(side: int) -> int:
    """Return the side of a matrix once it is filled out with zeros."""
    return side if side == 1 else side + -side % MULTIPLE


def layer_outputs(x: Array, layers: Layers, activation: Activation) -> list[Array]:
    """Return what each hidden layer outputs, and then the last layer's weighted sums."""
    outputs = [x]
    for i, (W, b) in enumerate(layers, start=1):
        z = W @ outputs[-1]
        z += b
        outputs.append(activation.function(z) if i < len(layers) else z)
    return outputs[1:]


class Passes:
    """Trains a stack on batches of one size, in arrays that are made once.

    Each layer's input ends in a row of ones, so that its biases are one more column of `weights`
    and need no work of their own. `weights` and `gradients` are padded, a matrix for each layer,
    and what the padding of `gradients` holds is meaningless.
    """

    def __init__(
        self,
        sizes: Sequence[int],
        weights: list[Array],
        gradients: list[Array],
        activation: Activation,
        x: Array,
    ) -> None:
        height, dtype, (sets, _, batch) = len(weights[0]), weights[0].dtype, x.shape

        def blank(rows: int) -> Array:
            return np.zeros((height, rows, batch), dtype)

        self.activation, self.gradients = activation, gradients
        self.fed = [np.zeros((sets, batch, padded(sizes[0] + 1)), dtype).mT]
        self.fed += [blank(padded(units + 1)) for units in sizes[1:-1]]
        for fed, units in zip(self.fed, sizes):
            fed[:, units] = 1
        # A layer's outputs are spent by the time its deltas are known, so they share their memory.
        below = [*self.fed[1:], blank(padded(sizes[-1]))]
        self.padded_delta = [rows[:, : padded(units)] for rows, units in zip(below, sizes[1:])]
        self.delta = [rows[:, :units] for rows, units in zip(below, sizes[1:])]
        self.h = [fed[:, :units] for fed, units in zip(self.fed, sizes)]
        self.h_and_1 = [fed[:, : units + 1] for fed, units in zip(self.fed, sizes)]
        self.W_and_b = [W[:, :m, : d + 1] for W, d, m in zip(weights, sizes, sizes[1:])]
        self.W_back = [W[..., :-1].mT for W in self.W_and_b]
        # ReLU changes neither the ones nor the padding, so it can overwrite a whole array, which
        # is several times as fast, as is comparing with an array of zeros in place of 0.
        self.is_relu = activation == ACTIVATIONS["relu"]
        zeros = np.zeros(max(fed.size for fed in below) * self.is_relu, dtype)
        self.zeros = [zeros[: fed.size].reshape(fed.shape) for fed in self.fed[1:] if self.is_relu]
        self.z = self.h[1:] if self.is_relu else [blank(units) for units in sizes[1:-1]]
        self.x: Array | None = None

    def forward(self, x: Array) -> Array:
        """Return the last layer's weighted sums for a batch x of shape (sets, features, batch)."""
        if x is not self.x:
            self.h[0][:], self.x = x, x
        for i, z in enumerate(self.z):
            np.matmul(self.W_and_b[i], self.h_and_1[i], out=z)
            if self.is_relu:
                np.maximum(self.fed[i + 1], self.zeros[i], out=self.fed[i + 1])
            else:
                self.h[i + 1][:] = self.activation.function(z)
        return self.W_and_b[-1] @ self.h_and_1[-1]

    def backward(self, slope: Array) -> None:
        """Given each example's dL/dz for the last layer, set the gradients of the mean loss."""
        np.multiply(slope, 1 / slope.shape[-1], out=self.delta[-1])
        for i in reversed(range(1, len(self.gradients))):
            np.matmul(self.padded_delta[i], self.fed[i].mT, out=self.gradients[i])
            z, h = (self.fed[i],) * 2 if self.is_relu else (self.z[i - 1], self.h[i])
            bend = self.activation.slope(z, h)
            bend = bend.copy() if bend is h else bend  # the slope of exp is h itself
            np.matmul(self.W_back[i], self.delta[i], out=self.delta[i - 1])
            h *= bend  # h now holds the deltas
        np.matmul(self.padded_delta[0], self.fed[0].mT, out=self.gradients[0])
