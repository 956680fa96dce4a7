"""Checks for "From a line to a network"."""

import numpy as np
from numpy.random import Generator

from helpers.arrays import Array
from helpers.exercises.checking import exercise
from helpers.exercises.judging import SIZES, Answer, Hint, as_numbers, close, judge


@exercise("count_parameters")
def check_count(answer: Answer, rng: Generator) -> str:
    def reference(sizes: list[int]) -> int:
        return int(np.dot(sizes[:-1], sizes[1:]) + np.sum(sizes[1:]))

    same = judge(answer, reference)
    hint = "Each unit has one weight for every unit in the layer before it, and one bias."
    same(
        [[2, 4, 1]],
        hint,
        (12, "That counts the weights. Every unit after the inputs has a bias too."),
        (13, "The output has its bias, but the hidden units need one each as well."),
        (18, "Count a bias for each unit that a layer feeds, not for each unit that feeds it."),
        (19, "Inputs are only numbers that we are given: they have no biases."),
    )
    same([[2, 1]], f"[2, 1] is the line. {hint}")
    for n in SIZES:
        same([rng.integers(1, 30, n).tolist()], f"Allow for any number of layers. {hint}")
    return "A small network for 28 × 28 images, [784, 100, 50, 10], already has 84,060."


@exercise("predict")
def check_predict(answer: Answer, rng: Generator) -> str:
    def reference(X: Array, W: Array, b: Array, v: Array, c: float) -> Array:
        return c + np.sum([v[j] * np.tanh(X @ W[:, j] + b[j]) for j in range(len(v))], axis=0)

    same = judge(answer, reference)
    X, W = np.array([[1.0, 0], [0, 1], [1, -1]]), np.array([[1.0, 0, -1, 2], [0.5, 1, 1, 0]])
    b, v = np.array([0.0, 1, 0, -1]), np.array([1.0, 2, -1, 0.5])
    same(
        [X, W, b, v, 3.0],
        "Make the hidden features first, shape (n, units). Then treat them as a line's inputs.",
        ((X @ W + b) @ v + 3, "Without tanh the network is only a line."),
        (reference(X, W, b, v, 0), "Add the output's bias, c."),
        (
            np.tanh(reference(X, W, b, v, 3)),
            "The output unit has no activation, so that it can exceed 1.",
        ),
    )
    for n in SIZES:
        d, units = rng.integers(1, 6, 2)
        same([rng.normal(size=shape) for shape in [(n, d), (d, units), units, units, None]])
    return "That is all that a trained network does."


@exercise("extra_feature")
def check_feature(answer: Answer, rng: Generator) -> str:
    for n in SIZES:
        X, summit = rng.uniform(-n, n, (10 + n, 2)), rng.normal(size=2)
        feature, y = as_numbers(answer(X.copy())), 3 - np.sum((X - summit) ** 2, axis=1)
        if (
            feature is None
            or feature.shape not in [y.shape, (len(y), 1)]
            or not np.isfinite(feature).all()
        ):
            raise Hint("Return one finite number for each row of X.")
        columns = np.column_stack([X, np.ones(len(X)), feature])
        if not close(columns @ np.linalg.lstsq(columns, y)[0], y, 1e-4):
            raise Hint("Multiply out the brackets. Which terms can x1, x2 and the bias not supply?")
    return "The line even finds the summit for itself, through its weights on x1 and x2."
