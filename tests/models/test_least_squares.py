import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.linalg import hilbert
from sklearn.linear_model import Ridge

from helpers.arrays import chunks
from helpers.models.least_squares import (
    IllConditionedError,
    StreamingRidge,
    numpy_solver,
    scipy_solver,
    solve_ridge,
)
from helpers.models.recursive_least_squares import RecursiveLeastSquares

quick = settings(max_examples=20, deadline=None, derandomize=True)
solvers = pytest.mark.parametrize("solver", [scipy_solver, numpy_solver])


def problem(seed, n=60):
    rng = np.random.default_rng(seed)
    F = rng.normal(size=(n, 5)) + np.linspace(0, 3, n)[:, None]  # the mean drifts between chunks
    return F, F @ rng.normal(size=(5, 2)) + rng.normal(size=(n, 2)) + 4


def streamed(F, Y, size):
    sums = StreamingRidge()
    for rows in chunks(len(F), size):
        sums.add(F[rows], Y[rows])
    return sums


@solvers
@given(power=st.integers(-18, 0), dtype=st.sampled_from([np.float32, np.float64]))
@quick
def test_a_solve_is_accurate_or_refused(solver, power, dtype):
    A, truth, alpha = hilbert(30), np.cos(np.arange(30)), 10.0**power
    try:
        answer = solve_ridge(A.astype(dtype), A @ truth + alpha * truth, alpha, solver)
    except IllConditionedError:
        assert alpha < 1e4 * np.finfo(dtype).eps
    else:
        assert np.linalg.norm(answer - truth) < 0.05 * np.linalg.norm(truth)


@solvers
def test_refusals_name_their_cause(solver):
    with pytest.raises(IllConditionedError, match="not positive definite"):
        solve_ridge(np.diag([1.0, -1]), np.ones(2), 0.1, solver)
    with pytest.raises(IllConditionedError, match="overflowed"):
        solve_ridge(np.diag([1.0, np.inf]), np.ones(2), 0.1, solver)
    with pytest.raises(IllConditionedError, match="ill-conditioned"):
        solve_ridge(np.ones((50, 50)), np.ones(50), 1e-14, solver)


def test_the_default_solver_needs_no_second_matrix():
    A = hilbert(5) + np.eye(5)
    factor = np.linalg.cholesky(A)
    scipy_solver(A, np.ones(5))
    assert np.allclose(np.triu(A), factor.T)


@given(seed=st.integers(0, 999), size=st.integers(1, 70), intercept=st.booleans())
@quick
def test_streaming_matches_scikit_learn_however_the_rows_are_cut(seed, size, intercept):
    F, Y = problem(seed)
    weights, bias = streamed(F, Y, size).solve(0.7, intercept=intercept)
    peer = Ridge(0.7, fit_intercept=intercept).fit(F, Y)
    assert np.allclose(weights, peer.coef_.T) and np.allclose(bias, peer.intercept_)


def test_float32_features_far_from_zero_keep_their_accuracy():
    F, Y = problem(0)
    F = (F + 1e4).astype(np.float32)
    weights, _ = streamed(F, Y[:, 0], 16).solve(0.1)
    assert np.allclose(weights, Ridge(0.1).fit(F.astype(float), Y[:, 0]).coef_, atol=1e-3)


def test_a_signal_that_float32_sums_cannot_hold_is_refused():
    x, faint = np.random.default_rng(0).normal(size=(2, 500))
    F = np.column_stack([x, x + 1e-3 * faint])
    assert np.allclose(streamed(F, faint, 100).solve(1e-9)[0], [-1000, 1000], rtol=1e-3)
    with pytest.raises(IllConditionedError):
        streamed(F.astype(np.float32), faint, 100).solve(1e-9)


def test_a_bad_chunk_loses_nothing():
    F, Y = problem(0)
    sums = streamed(F, Y, 20)
    before, _ = sums.solve(1.0)
    with pytest.raises(ValueError, match="earlier ones"):
        sums.add(F[:, :3], Y)
    with pytest.raises(ValueError, match="NaN"):
        sums.add(F * np.nan, Y)
    assert np.array_equal(sums.solve(1.0)[0], before)


def test_solving_changes_neither_the_sums_nor_the_arguments():
    F, Y = problem(0)
    sums, gram, cross = streamed(F, Y, 20), F.T @ F, F.T @ Y
    with pytest.raises(ValueError, match="nothing to solve"):
        StreamingRidge().solve(1.0)
    before = sums.solve(1.0)
    sums.solve(2.0, intercept=False, penalty=gram)
    np.testing.assert_equal(sums.solve(1.0), before)
    assert np.array_equal(solve_ridge(gram, cross, 1.0), solve_ridge(gram, cross, 1.0))
    assert np.array_equal(gram, F.T @ F) and np.array_equal(cross, F.T @ Y)
    assert solve_ridge([[2, 0], [0, 1]], [1, 3], 0.5) == pytest.approx([0.4, 2])


@given(seed=st.integers(0, 999), size=st.integers(1, 200))
@quick
def test_recursive_least_squares_is_ridge_in_any_order(seed, size):
    F, Y = problem(seed, 150)
    order, learner = np.random.default_rng(seed).permutation(150), RecursiveLeastSquares(5, 2, 0.3)
    for rows in chunks(150, size):
        learner.update(F[order[rows]], Y[order[rows]])
    assert np.allclose(learner.weights, Ridge(0.3, fit_intercept=False).fit(F, Y).coef_.T)


def test_recursive_least_squares_refuses_what_it_cannot_do():
    F, Y = problem(0)
    learner = RecursiveLeastSquares(5, 2, 1e-9)
    with pytest.raises(IllConditionedError, match="lost in rounding"):
        learner.update(1e4 * F, Y)
    with pytest.raises(ValueError, match="features, outputs"):
        learner.update(F, Y[:, 0])
    assert not learner.weights.any()
