"""Checks for "Which model, for your data?"."""

import numpy as np
from numpy.random import Generator

from helpers.arrays import Array
from helpers.exercises.checking import exercise
from helpers.exercises.judging import SIZES, Answer, Hint, as_numbers, judge


@exercise("scale_test_rows")
def check_scale_test_rows(answer: Answer, rng: Generator) -> str:
    def reference(train: Array, test: Array) -> Array:
        centre = np.average(train, axis=0)
        return (test - centre) / np.sqrt(np.average((train - centre) ** 2, axis=0))

    same = judge(answer, reference)
    train, test = np.array([[0.0, 10], [2, 30]]), np.array([[3.0, 20], [7, 60]])
    same(
        [train, test],
        "Take each column's mean and standard deviation (NumPy's default) from the training rows.",
        (reference(test, test), "The test rows must be scaled by the training rows' figures."),
        (reference(np.vstack([train, test]), test), "That leaks: the test rows set the scale too."),
    )
    for n in SIZES:
        m, d = rng.integers(1, 6, 2)
        same([rng.normal(3, 2, (n, d)), rng.normal(size=(m, d))])
    return "Whatever is learned, even a mean, is learned from the training rows alone."


@exercise("corrected_error")
def check_corrected_error(answer: Answer, rng: Generator) -> str:
    def reference(gaps: Array, n_folds: int) -> float:
        return float(np.sqrt(np.cov(gaps) / len(gaps) + np.cov(gaps) / (n_folds - 1)))

    same = judge(answer, reference)
    same(
        [np.array([1.0, 3, 3, 5, 8, 4]), 3],
        "Here m is len(gaps), and a fold tests 1 row for every n_folds - 1 that it trains on.",
        (0.966091783, "That is the ordinary standard error. Add the term for the overlap."),
        (1.763834207, "Nearly. Divide the variance by m - 1: pass ddof=1."),
        (1.673320053, "The overlap term is 1 / (n_folds - 1), test rows over training rows."),
        (3.733333333, "That is the variance. One step is missing."),
    )
    for n_folds in SIZES:
        same([rng.normal(size=n_folds * rng.integers(1, 5)), n_folds])
    return "More repeats shrink the first term, but only more rows shrink the spread itself."


@exercise("folds_by_person")
def check_folds_by_person(answer: Answer, rng: Generator) -> str:
    cases = [(np.array([30, 12, 30, 6, 12, 45, 9, 6, 18, 45, 9, 18, 30]), 3)]
    for n_folds in SIZES:
        numbers = rng.choice(1000, n_folds + rng.integers(1, 20), replace=False)
        cases.append((rng.permutation(numbers.repeat(rng.integers(1, 6, len(numbers)))), n_folds))
    for people, n_folds in cases:
        folds = as_numbers(answer(people.copy(), n_folds))
        if folds is None or folds.shape != people.shape:
            raise Hint(f"Return one fold number for each row: shape {people.shape}.")
        if any(len(set(folds[people == person])) > 1 for person in people):
            raise Hint("One person's rows are in two folds, so a model could recognise the person.")
        sizes = [len(set(people[folds == fold])) for fold in range(n_folds)]
        if sum(sizes) != len(set(people)) or np.ptp(sizes) > 1:
            raise Hint(
                f"Folds 0 to {n_folds - 1} should share {len(set(people))} people evenly, but they "
                f"get {sizes}. Try np.unique."
            )
    return "Now every test row comes from a stranger, as it will when the model is used."
