"""Checks for "Learning by pixel similarity"."""

import numpy as np
from numpy.random import Generator

from helpers.arrays import Array
from helpers.exercises.checking import exercise
from helpers.exercises.judging import SIZES, Answer, judge
from helpers.models.prototypes import distances, l2, nearest_prototype


@exercise("l2_distances")
def check_distances(answer: Answer, rng: Generator) -> str:
    same = judge(answer, lambda X, prototypes: l2(X, prototypes))
    same(
        [np.array([[0.0, 0], [3, 4], [6, 8]]), np.array([[0.0, 0], [3, 0]])],
        "Row i, column j is the distance from X[i] to prototypes[j]. Try X[:, None] - prototypes.",
        ([[0, 9], [25, 16], [100, 73]], "Those are squared distances. One step is missing."),
        ([[0, 3], [7, 4], [14, 11]], "That is L1. Square the differences before you add them."),
    )
    for n in SIZES:
        k, d = rng.integers(1, 7, 2)
        same([rng.normal(size=(n, d)), rng.normal(size=(k, d))])
    return "Broadcasting compares every image with every prototype in one line."


@exercise("best_for_l1")
def check_best_for_l1(answer: Answer, rng: Generator) -> str:
    # With an odd number of images only one prototype is best.
    same = judge(answer, lambda images: np.sort(images, axis=0)[len(images) // 2])
    same(
        [np.array([[0.0, 1, 0.2], [0, 0, 0.4], [0, 1, 0.9], [1, 1, 1], [1, 0, 0]])],
        "Take one pixel at a time. If most values lie above p, does raising p help?",
        ([0.4, 0.6, 0.5], "The mean is best for squared distance. L1 counts heads, not sizes."),
        ([0, 1, 0], "Nearly: rounding works for black and white, but pixels can be grey."),
    )
    for n in SIZES:
        same([rng.random((2 * n - 1, rng.integers(2, 7)))])
    return "The median is to L1 what the mean is to L2."


@exercise("push_one")
def check_push_one(answer: Answer, rng: Generator) -> str:
    def reference(prototypes: Array, x: Array, label: int, step: float) -> Array:
        [guess], one_hot = (
            nearest_prototype(x[None], prototypes, distances.l1),
            np.eye(len(prototypes)),
        )
        return prototypes + step * (one_hot[label] - one_hot[guess])[:, None] * (x - prototypes)

    same = judge(answer, reference)
    prototypes, x = np.array([[0.0, 0], [4, 4], [9, 0]]), np.array([3.0, 2])
    same(
        [prototypes, x, 0, 0.25],
        "Find the nearest prototype by L1. If it is the wrong one, two prototypes move.",
        ([[0.75, 0.5], [4, 4], [9, 0]], "The right prototype moved. Now push the wrong one away."),
        ([[0.75, 0.5], [3.75, 3.5], [9, 0]], "The wrong prototype came closer. Check its sign."),
        (reference(prototypes, x, 0, 0.75), "Move a share `step` of the way, not 1 − step."),
    )
    same([prototypes, x, 1, 0.25], "When the guess is right, nothing should move.")
    same([np.array([[3.0, 0], [2, 2]]), np.zeros(2), 0, 0.25], "Measure by L1, not by L2.")
    for k in SIZES:
        same([rng.normal(size=(k, k + 1)), rng.normal(size=k + 1), rng.integers(k), rng.random()])
    return "You have written a rule that learns from one image at a time."
