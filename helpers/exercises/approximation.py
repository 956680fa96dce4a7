"""Checks for "What a network could do, and what it will"."""

import numpy as np
from numpy.random import Generator

from helpers.arrays import Array
from helpers.exercises.checking import exercise
from helpers.exercises.judging import SIZES, Answer, judge
from helpers.models.network import hinges


@exercise("tent_weights")
def check_tent(answer: Answer, rng: Generator) -> str:
    def reference(left: float, peak: float, right: float) -> Array:
        x = np.array([[peak], [right], [right + 1]])
        return np.linalg.solve(hinges(x, np.array([left, peak, right])), [1, 0, 0])

    same = judge(answer, reference)
    same(
        [1.0, 3.0, 7.0],
        "The tent's slopes are 0, up, down and 0. Each weight is the change from one to the next.",
        ([0.5, -0.25, 0], "Those are the slopes. A hinge adds to the slope that is already there."),
        ([0.5, -0.75, 0], "Your tent keeps falling. The third hinge must cancel the descent."),
        ([0.5, -1, 0.5], "That suits a symmetric tent. This one's sides have different widths."),
        ([1, -2, 1], "That suits knots one apart. Divide the height by the width of each side."),
    )
    for _ in SIZES:
        kinks = rng.uniform(0.2, 3, 3).cumsum() - 4
        same(kinks.round(2).tolist(), "Work the slopes out from the three arguments.")
    return "Scaled and placed side by side, such tents can join any row of dots."


@exercise("noise_floor")
def check_noise_floor(answer: Answer, rng: Generator) -> str:
    def measured_twice(errors: Array, inputs: int) -> list[Array]:
        """Every pairing of the errors at many inputs, so that all sound estimates agree."""
        errors, targets = errors - errors.mean(), rng.uniform(0, 9, inputs)
        target, *noises = np.reshape(np.meshgrid(targets, errors, errors), (3, -1))
        order = rng.permutation(len(target))
        return [(target + noise)[order] for noise in noises]

    same = judge(answer, lambda first, second: np.mean(first * (first - second)), tolerance=3e-3)
    same(
        measured_twice(np.array([-4.0, 0, 1, 3]), 400),
        "Subtracting the two measurements cancels the target. What is left, and how large is it?",
        (13, "The difference holds the noise of both measurements, so that is twice the floor."),
        (3.25, "Each pair's own mean hugs the pair, which hides half of the noise."),
        (6.5**0.5, "That is the standard deviation. The floor on squared error is its square."),
    )
    for n in SIZES[2:]:
        same(measured_twice(rng.normal(0, 3, n), 300))
    return "You found the best possible error without fitting a model."


@exercise("smallest_fit")
def check_smallest_fit(answer: Answer, rng: Generator) -> str:
    same = judge(answer, lambda H, y: np.linalg.lstsq(H, y)[0])
    same(
        [np.array([[1.0, 0, 1], [0, 1, 1]]), np.array([3.0, 6])],
        "Put w = H.T @ a into H @ w = y, solve for a, and turn a back into w.",
        ([0, 3], "That is a, with one entry per point. The weights are H.T @ a."),
        ([3, 6, 0], "That fits exactly, but smaller weights do too. Use every feature."),
        ([3, 6, 9], "That is H.T @ y. First solve (H @ H.T) a = y."),
    )
    for n in SIZES:
        same([rng.normal(size=(n, n + rng.integers(2, 9))), rng.normal(size=n)])
    return "H @ H.T is a kernel matrix: this is kernel ridge with no penalty."
