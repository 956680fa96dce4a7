"""The forward and backward passes of a fully connected network.

Examples are columns here, so that the code reads like z = Wh + b: a layer's W is
(units, inputs), its b is (units, 1) and its h is (units, examples). Give every array one more
axis in front and the same lines run a whole stack of networks.
"""

import numpy as np

from helpers.arrays import Array
from helpers.models.network.activations import Activation

Layers = list[tuple[Array, Array]]  # (W, b) for each layer
Tape = list[tuple[Array, Array]]  # (z, h) for the input and for each hidden layer


def forward(x: Array, layers: Layers, activation: Activation) -> tuple[Array, Tape]:
    """Return the last layer's weighted sums, and a tape of the values met on the way."""
    h = x  # (features, examples)
    tape = [(x, x)]
    for W, b in layers[:-1]:
        z = W @ h  # (units, examples)
        z += b
        h = activation.function(z)
        tape.append((z, h))
    W, b = layers[-1]
    return W @ h + b, tape


def backward(delta: Array, tape: Tape, layers: Layers, activation: Activation, out: Layers) -> None:
    """Given delta = dL/dz for the last layer, write (dL/dW, dL/db) for every layer into `out`."""
    ones = np.ones((delta.shape[-1], 1), delta.dtype)  # a bias is a weight on an input of 1
    for i in reversed(range(len(layers))):
        (W, _), (dW, db), (z, h) = layers[i], out[i], tape[i]  # h is what layer i was fed
        np.matmul(delta, h.mT, out=dW)  # .mT is the transpose
        np.matmul(delta, ones, out=db)
        if i > 0:
            delta = W.mT @ delta  # back through the weights
            delta *= activation.slope(z, h)  # back through the bend
