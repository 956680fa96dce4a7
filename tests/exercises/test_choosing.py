import numpy as np
import pytest
from exercise_mistakes import hint_for

from helpers.exercises.choosing import (
    check_corrected_error,
    check_folds_by_person,
    check_scale_test_rows,
)


def scale_together(train, test):
    both = np.vstack([train, test])
    return (test - both.mean(0)) / both.std(0)


@pytest.mark.parametrize(
    ("check", "answer", "hint"),
    [
        (
            check_scale_test_rows,
            lambda _, test: (test - test.mean(0)) / test.std(0),
            "training rows' figures",
        ),
        (check_scale_test_rows, scale_together, "leaks"),
        (check_corrected_error, lambda g, k: g.std(ddof=1) / len(g) ** 0.5, "ordinary"),
        (check_corrected_error, lambda g, k: g.std() * (1 / len(g) + 1 / (k - 1)) ** 0.5, "ddof"),
        (
            check_corrected_error,
            lambda g, k: g.std(ddof=1) * (1 / len(g) + 1 / k) ** 0.5,
            "overlap term",
        ),
        (
            check_corrected_error,
            lambda g, k: g.var(ddof=1) * (1 / len(g) + 1 / (k - 1)),
            "the variance",
        ),
        (check_folds_by_person, lambda people, k: np.arange(len(people)) % k, "two folds"),
        (check_folds_by_person, lambda people, k: people % k, "share 6 people evenly"),
    ],
)
def test_plausible_mistakes_get_their_hint(check, answer, hint):
    assert hint in hint_for(check, answer)
