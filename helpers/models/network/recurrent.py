"""A gated recurrent unit's forward pass, with weights laid out as in `torch.nn.GRU`."""

from collections.abc import Sequence

import numpy as np

from helpers.arrays import Array
from helpers.models.network.activations import sigmoid


def gru_states(sequence: Array, weights: Sequence[Array]) -> Array:
    """Read a sequence (steps, inputs) and return the state after each step, (steps, units)."""
    W, U, b, c = weights  # each stacks three parts: reset, keep, proposal
    h, states = np.zeros(U.shape[1]), []
    for x in sequence:
        new, old = (x @ W.T + b).reshape(3, -1), (h @ U.T + c).reshape(3, -1)
        reset, keep = sigmoid(new[:2] + old[:2])
        proposal = np.tanh(new[2] + reset * old[2])
        h = keep * h + (1 - keep) * proposal
        states.append(h)
    return np.array(states)
