"""Checks for "Why the bend matters"."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from helpers.arrays import Array
from helpers.exercises.checking import exercise
from helpers.exercises.judging import SIZES, Answer, Hint, judge


@exercise("collapse")
def check_collapse(answer: Answer, rng: Generator) -> str:
    def reference(weights: list[Array], biases: list[Array]) -> tuple[Array, Array]:
        h = np.vstack([np.zeros(len(weights[0])), np.eye(len(weights[0]))])  # 0, then each axis
        for W, b in zip(weights, biases):
            h = h @ W + b
        return h[1:] - h[0], h[0]

    def part(index: int) -> Callable[..., None]:
        def yours(*arguments: list[Array]) -> Array:
            result = answer(*arguments)
            if not isinstance(result, tuple | list) or len(result) != 2:
                raise Hint("Return two things: the matrix W and the vector b.")
            return result[index]

        return judge(yours, lambda weights, biases: reference(weights, biases)[index])

    weights = np.array([[[1.0, 2], [0, 1]], [[0.0, 1], [3, 0]], [[2.0, 0], [1, 1]]])
    small = [list(weights), list(np.array([[1.0, 0], [0, 2], [-1, 1]]))]
    part(0)(
        small,
        "Write out (x @ W1 + b1) @ W2 + b2, and see what multiplies x.",
        ([[0, 2], [3, 7]], "The order is backwards. A row x meets the first matrix first."),
        ([[0, 0], [0, 0]], "Use the matrix product @, and start from the first layer's W."),
    )
    part(1)(
        small,
        "W is right. For b, ask what the layers do to x = 0.",
        ([0, 3], "The biases do not just add: each passes through all the later matrices."),
    )
    for depth in (2, 4, 5, 1):
        shapes = list(pairwise(rng.integers(1, 6, depth + 1)))
        layers = [rng.normal(size=s) for s in shapes], [rng.normal(size=s[1]) for s in shapes]
        judge(answer, reference)(layers, "Allow for any number of layers, of any widths.")
    return "However many linear layers there are, one does the same job."


@exercise("fence")
def check_fence(answer: Answer, rng: Generator) -> str:
    result = answer()
    shapes = [np.shape(part) for part in result] if isinstance(result, tuple | list) else []
    if shapes != [(2, 4), (4,), (4,), ()]:
        raise Hint("Return W of shape (2, 4), b of shape (4,), v of shape (4,) and a number c.")
    W, b, v, c = map(np.asarray, result)
    turn = np.exp(1j * np.linspace(0, 2 * np.pi, 721))
    rings = np.outer([0, 0.5, 1, 1.5, 1.999, 3.501, 4, 5, 8, 20, 1000], turn).ravel()
    X = np.column_stack([rings.real, rings.imag])
    says_inside = np.maximum(X @ W + b, 0) @ v + c > 0
    disc, outside = says_inside[abs(rings) < 3], says_inside[abs(rings) > 3]
    if not disc.any() and outside.all():
        raise Hint("The fence is in the right place, but inside out. Flip the signs of v and c.")
    if not disc.all():
        raise Hint("Part of the disc is left out. Its worst points are on the diagonals.")
    if outside.any():
        raise Hint("Some outer points score above zero. Is the fence closed, and tight enough?")
    return "Four creases fence in the disc, and you set every weight yourself."


@exercise("chain_slope")
def check_chain_slope(answer: Answer, rng: Generator) -> str:
    def reference(x: float, weights: list[float]) -> float:
        ends = x + np.array([-1e-6, 1e-6])
        for w in weights:
            ends = np.tanh(w * ends)
        return float(ends[1] - ends[0]) / 2e-6

    same = judge(answer, reference)
    same(
        [0.0, [0.5, 3.0, 2.0]],
        "At x = 0 every tanh has slope 1. What else does each layer multiply by?",
        (1, "Each layer also multiplies the slope by its weight."),
        (5.5, "Slopes along a chain multiply. They do not add."),
    )
    same(
        [1.0, [0.5, 3.0, 2.0]],
        "Right at x = 0, but not at x = 1. A layer's slope is w (1 − h²), with h its own output.",
    )
    for n in SIZES:
        same([rng.normal(), (rng.uniform(0.8, 1.5, n - 1) * rng.choice([-1, 1], n - 1)).tolist()])
    return "The chain [0.5, 3, 2] has slope 3 at x = 0, but 0.06 at x = 1: its units saturate."
