import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import SplineTransformer

from helpers.datasets.wiggle import measure, target
from helpers.models.network import MLPRegressor, even_kinks, solve_hinges


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.integers(1, 20), st.integers(0, 2**31))
def test_solved_hinges_are_scikit_learns_linear_spline(width, seed):
    X, y = measure(400, 0.3, seed)
    knots = np.linspace(0, 1, width + 1)[:, None]
    spline = make_pipeline(SplineTransformer(degree=1, knots=knots), LinearRegression(tol=1e-10))
    assert np.allclose(solve_hinges(X, y, width, knots), spline.fit(X, y).predict(knots), atol=1e-6)


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.integers(1, 50), st.floats(0.1, 10), st.integers(0, 2**31))
def test_even_kinks_sit_in_the_middle_of_equal_cells(width, slope, seed):
    net = MLPRegressor((width, 3), init=even_kinks(slope), random_state=seed)
    net.initialize(*measure(5, 0, seed))
    w, b = net.coefs_[0][0], net.intercepts_[0]
    assert np.allclose(np.abs(w), slope)
    assert np.allclose(-b / w, np.linspace(0, 1, 2 * width + 1)[1::2])


def test_measurements_miss_the_target_by_the_stated_noise():
    X, y = measure(20_000, 0.3, 0)
    assert np.std(y - target(X)) == pytest.approx(0.3, rel=0.02)
    assert target(np.array([0, 0.5])) == pytest.approx([0, 0.5])
