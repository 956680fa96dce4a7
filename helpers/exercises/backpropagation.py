"""Checks for "How a network learns"."""

import numpy as np
from numpy.random import Generator

from helpers.arrays import Array
from helpers.exercises.checking import exercise
from helpers.exercises.judging import SIZES, Answer, judge


@exercise("slopes")
def check_slopes(answer: Answer, rng: Generator) -> str:
    def bowl(w: Array) -> float:
        """w[0]² + 3 w[0] w[1]"""
        return w[0] ** 2 + 3 * w[0] * w[1]

    def waves(w: Array) -> float:
        """sin(w[0]) + sin(w[0] + w[1]) + ..."""
        return np.sin(np.cumsum(w)).sum()

    def reference(f: Answer, w: Array) -> Array:
        return np.imag([f(w + step) for step in 1e-20j * np.eye(len(w))]) / 1e-20  # exact

    same = judge(answer, reference, tolerance=1e-3)  # nudging one way only is good enough
    same(
        [bowl, np.array([1.0, 2.0])],
        "Nudge one entry at a time, up and then down, and leave the others as they were.",
        ([16, 6], "The two points are two nudges apart."),
        ([11, 11], "You nudged all the weights at once. Nudge one at a time."),
        ([-8, -3], "Subtract the loss below from the loss above."),
    )
    for n in SIZES:
        same([waves, rng.normal(size=n)])
    return "You can now test any backward pass that you write."


@exercise("deeper_gradient")
def check_deeper(answer: Answer, rng: Generator) -> str:
    def reference(x: float, y: float, w1: float, w2: float, v: float) -> Array:
        first, second, last = np.array([[w1], [w2], [v]]) + 1e-20j * np.eye(3)
        return np.imag((last * np.tanh(second * np.tanh(first * x)) - y) ** 2 / 2) / 1e-20

    same, small = judge(answer, reference), [2.0, 1.0, 0.5, -1.0, 2.0]
    same(
        small,
        "Run forward and keep h1 and h2. Then start from ŷ − y and go back one link at a time.",
        (-reference(*small), "The signs are reversed. The loss grows with ŷ − y."),
        (reference(*small) * [-1, 1, 1], "To get from z2 back to h1, multiply by the weight w2."),
        ([9.1361199, -3.4790078, 1.4663815], "Going back through a tanh multiplies by 1 − h²."),
    )
    for _ in SIZES:
        same(rng.uniform(-2, 2, 5).round(2).tolist())
    return "Each extra layer costs two more factors, and reuses all the work before it."


@exercise("roll")
def check_roll(answer: Answer, rng: Generator) -> str:
    def parabola(w: float) -> float:
        """2 w"""
        return 2 * w

    def ripple(w: float) -> float:
        """w + cos(w)"""
        return w + np.cos(w)

    def reference(slope: Answer, w: float, rate: float, beta: float, steps: int) -> float:
        before = w
        for _ in range(steps):
            before, w = w, w - rate * slope(w) + beta * (w - before)
        return w

    same = judge(answer, reference)
    same(
        [parabola, 1.0, 0.1, 0.9, 3],
        "Start with a velocity of 0. In each step update the velocity first, and then w.",
        (0.512, "That is plain descent. Keep the velocity from one step to the next."),
        (0.889712, "Add the whole gradient to the velocity, not (1 − beta) of it."),
        (0.42, "Move by the new velocity, not the old one."),
        (0.46, "Move by the new velocity, not the old one."),
        (0.478, "The velocity keeps a share beta of itself, not 1 − beta."),
    )
    for n in SIZES:
        same([ripple, rng.normal(0, 3), rng.uniform(0.05, 0.3), rng.uniform(0.1, 0.9), n])
    return "On w², three steps of 0.1 take w from 1 to 0.062. Without momentum they reach 0.512."
