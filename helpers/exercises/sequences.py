"""Checks for "Order, text and speech"."""

from itertools import product

import numpy as np
from numpy.random import Generator

from helpers.arrays import Array
from helpers.exercises.checking import exercise
from helpers.exercises.judging import SIZES, Answer, Hint, close, judge


@exercise("running_states")
def check_running_states(answer: Answer, rng: Generator) -> str:
    def reference(values: Array, keep: float) -> Array:
        return np.convolve(values, (1 - keep) * keep ** np.arange(len(values)))[: len(values)]

    same = judge(answer, reference)
    same(
        [np.array([4.0, 0, 8]), 0.75],
        "Start from h = 0, update it once for each value, and record it after each update.",
        ([3, 0.75, 6.1875], "The shares are swapped: `keep` multiplies the old state."),
        ([0, 1, 0.75], "Record the state after each update, not before it."),
        ([1, 0, 2], "The state is being forgotten. Carry h from one step to the next."),
    )
    for n in SIZES:
        same([rng.normal(size=n), rng.random()])
    return "What was read t steps ago has faded by keep ** t, so long memory needs a gate near 1."


@exercise("parity_weights")
def check_parity_weights(answer: Answer, rng: Generator) -> str:
    weights = answer()
    try:
        W, b, v = (np.asarray(part, dtype=float) for part in weights)
    except (TypeError, ValueError):
        raise Hint("Return three arrays of numbers: W, b and v.") from None
    if (W.shape, b.shape, v.shape) != ((2, 2), (2,), (2,)):
        raise Hint("W needs shape (2, 2), and b and v need shape (2,).")
    for h, x in product([0, 1], repeat=2):
        state = np.maximum([h, x] @ W + b, 0) @ v
        if not close(state, float(h != x)):
            raise Hint(
                f"From h = {h} and x = {x} the state becomes {state:g}, not {int(h != x)}. "
                "Could one unit notice h > x, and the other x > h?"
            )
    return "Four cases are all there is to get right, so this cell is exact at any length."


@exercise("weigh_by_rarity")
def check_tf_idf(answer: Answer, rng: Generator) -> str:
    same = judge(answer, lambda counts: -counts * np.log(np.sign(counts).mean(axis=0)))
    counts = np.array([[2.0, 1, 0], [1, 0, 0], [1, 3, 0], [1, 0, 2]])
    same(
        [counts],
        "Count the texts that hold each word, and multiply its column by log(n / that count).",
        (
            counts * np.log([0.8, 1, 2]),
            "Count the texts that hold a word, not how often it occurs.",
        ),
        (-counts * np.log([1, 2, 4]), "The ratio is upside down: rare words should weigh more."),
    )
    for n in SIZES:
        counts = rng.poisson(0.8, (n, rng.integers(2, 8))).astype(float)
        counts[0] += 1  # every word is in some text
        same([counts])
    return "A word that is in every text says nothing, and weighs nothing."
