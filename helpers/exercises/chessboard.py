"""Checks for "Beyond the training data"."""

import numpy as np
from numpy.random import Generator

from helpers.arrays import Array
from helpers.exercises.checking import exercise
from helpers.exercises.judging import SIZES, Answer, judge
from helpers.models.network import relu


@exercise("far_slope")
def check_far_slope(answer: Answer, rng: Generator) -> str:
    def reference(w: Array, b: Array, v: Array) -> float:
        far = 1 + np.abs(b / w).max()  # past every kink
        return v @ (relu(w * (far + 1) + b) - relu(w * far + b))

    same = judge(answer, reference)
    same(
        list(np.array([[2.0, -3, 0.5, -1], [-9, 4, 1, -2], [1, 2, -12, 7]])),
        "When x is huge, which units are switched on? What slope does each of those add?",
        (-17, "That counts every unit. Those with negative w are switched off far to the right."),
        (-13, "That is the slope far to the left."),
        (-12, "The bias moves a kink, but a large enough x outweighs any bias."),
        (-11, "A unit that is on adds its output weight times its input weight."),
    )
    for n in SIZES:
        same(list(rng.normal(size=(3, n))))
    return "Past its last kink the network is a line, whatever pattern it learned before."


@exercise("chance_of_a_story")
def check_chance_of_a_story(answer: Answer, rng: Generator) -> str:
    same = judge(answer, lambda p, tries: sum(p * (1 - p) ** misses for misses in range(tries)))
    same(
        [0.2, 3],
        "Start with the chance that every single try is unlucky.",
        (0.6, "Adding chances counts some cases twice: ten tries would give 200%."),
        (0.512, "That is the chance of no lucky run at all."),
        (0.008, "That is the chance that all the runs are lucky. One is enough."),
    )
    for tries in SIZES:
        same([round(rng.uniform(0.01, 0.4), 2), tries], "Use both arguments.")
    return "If one seed in ten is lucky, seven tries are more likely than not to find one."


@exercise("wrapped_distance")
def check_wrapped_distance(answer: Answer, rng: Generator) -> str:
    def reference(X: Array, x: Array, period: float) -> Array:
        return np.linalg.norm(X - x - period * np.round((X - x) / period), axis=1)

    same = judge(answer, reference)
    X, x = np.array([[6.25, 0.25], [1.75, 0.25], [-3.45, 10.65]]), np.array([0.25, 0.25])
    same(
        [X, x, 2.0],
        "In each coordinate, take the gap modulo the period, then go the shorter way round.",
        ([0, 1.5, 0.5], "A gap of 1.5 one way round is a gap of 0.5 the other way."),
        ([0, 1.5, 3.05**0.5], "A gap of 1.5 one way round is a gap of 0.5 the other way."),
        ([0, 0.5, 0.7], "The wrapping is right, but that is the L1 distance. We want L2."),
        ([0, 0.25, 0.25], "Those are squared distances. One step is missing."),
        (np.linalg.norm(X - x, axis=1), "That is the ordinary distance. Try the % operator."),
    )
    for n in SIZES:
        points = rng.normal(0, 9, (n, 2)), rng.normal(0, 9, 2)
        same([*points, rng.uniform(1, 5)], "Use the point and the period that you are given.")
    return "With this distance and period 2, nearest neighbours can colour an endless board."
