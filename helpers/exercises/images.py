"""Checks for "Inductive bias you can switch off"."""

import numpy as np
from numpy.random import Generator

from helpers.exercises.checking import exercise
from helpers.exercises.judging import SIZES, Answer, judge


@exercise("strongest_response")
def check_strongest_response(answer: Answer, rng: Generator) -> str:
    same = judge(answer, lambda row, weights, stride: np.correlate(row, weights)[::stride].max())
    row, weights = np.array([0.0, 0, 1, 3, 0, 0, 0, 0]), np.array([1.0, 2])
    same(
        [row, weights, 1],
        "A response is the sum of weights * patch. Return the largest.",
        (6, "The filter is back to front. Networks do not flip it."),
        (2, "That is where the response is largest. Pooling keeps its size."),
    )
    same([np.roll(row, 4), weights, 1], "Slide all the way to the end of the row.")
    same([np.roll(row, 1), weights, 2], "Patches start at 0, stride, 2 * stride, ...")
    same([np.roll(row, -2), weights, 1], "The first patch starts at the first pixel.")
    same([-1 - row, weights, 1], "The largest response can be negative.")
    for k in SIZES:
        pixels = rng.normal(size=k + rng.integers(12))
        same([pixels, rng.normal(size=k), int(rng.integers(1, 4))])
    return "With a stride of 1 a shift changed nothing. A stride of 2 can step over the best match."


@exercise("filter_matrix")
def check_filter_matrix(answer: Answer, rng: Generator) -> str:
    same = judge(answer, lambda weights, d: [np.correlate(pixel, weights) for pixel in np.eye(d)])
    same(
        [np.array([1.0, 2, 3]), 5],
        "Column i is all zeros, except that the filter starts in row i.",
        (np.transpose([[1, 2, 3, 0, 0]] * 3), "All units see the same inputs. Move each by one."),
    )
    for k in SIZES:
        same([rng.normal(size=k), k + int(rng.integers(6))], "Allow for any sizes and weights.")
    return "A convolution is a dense layer with most weights zero and the rest tied together."


@exercise("rewired")
def check_rewired(answer: Answer, rng: Generator) -> str:
    same = judge(answer, lambda W, order: np.linalg.solve(np.eye(len(W))[:, order], W))
    same(
        [np.array([[1.0, 10], [2, 20], [3, 30], [4, 40]]), np.array([2, 0, 3, 1])],
        "Column j of the shuffled images is pixel order[j]. Which row of W did that pixel use?",
        ([[2, 20], [4, 40], [1, 10], [3, 30]], "That is the inverse shuffle. It is simpler."),
    )
    for d in SIZES:
        same([rng.normal(size=(d, rng.integers(1, 6))), rng.permutation(d)])
    return "Every MLP has a twin for shuffled pixels. A filter has no such twin."
