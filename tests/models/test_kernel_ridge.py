import tracemalloc

import numpy as np
import pytest
from estimator_contract import EstimatorContract
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.kernel_approximation import Nystroem
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV

from helpers.models import KernelRidgeClassifier, KernelRidgeRegressor
from helpers.models.base import memory
from helpers.models.kernels import RBF, Linear, Polynomial
from helpers.models.least_squares import IllConditionedError, numpy_solver


class TestClassifier(EstimatorContract):
    model = KernelRidgeClassifier()
    search = "alpha", [0.001, 10]


class TestRegressor(EstimatorContract):
    model = KernelRidgeRegressor(RBF(2.0) + Linear())
    search = "alpha", [0.001, 10]


class TestNystrom(EstimatorContract):
    model = KernelRidgeClassifier(n_landmarks=20)
    search = "n_landmarks", [3, 40]


def waves(n, d=2, seed=0):
    X = np.random.default_rng(seed).uniform(-1, 1, (n, d))
    return X, np.sin(3 * X.sum(axis=1))


@given(
    seed=st.integers(0, 999),
    alpha=st.floats(1e-4, 10),
    solver=st.sampled_from([None, numpy_solver]),
)
@settings(max_examples=15, deadline=None, derandomize=True)
def test_exact_fit_matches_scikit_learn(seed, alpha, solver):
    X, y = waves(50, seed=seed)
    Y = np.column_stack([y, y**2])
    ours = KernelRidgeRegressor(RBF(1.5), alpha, solver=solver).fit(X, Y)
    peer = KernelRidge(alpha, kernel="rbf", gamma=1.5).fit(X, Y)
    assert np.allclose(ours.predict(-X), peer.predict(-X))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("d", [1, 8], ids=["nearly equal landmarks", "distinct landmarks"])
def test_nystrom_matches_scikit_learn_on_the_same_landmarks(d, dtype):
    X, y = waves(2500, d)
    ours = KernelRidgeRegressor(RBF(0.8), 0.01, n_landmarks=40).fit(X.astype(dtype), y)
    F = Nystroem(gamma=0.8, n_components=40).fit(X[ours.support_]).transform(X)
    peer = Ridge(0.01, fit_intercept=False).fit(F, y)
    assert np.allclose(ours.predict(X.astype(dtype)), peer.predict(F), atol=1e-3)


def test_float32_moves_to_float64_only_when_it_must():
    X, y = waves(200)
    X = X.astype(np.float32)
    easy, hard = (KernelRidgeRegressor(RBF(), alpha).fit(X, y) for alpha in (0.1, 1e-8))
    assert (easy.dual_coef_.dtype, hard.dual_coef_.dtype) == (np.float32, np.float64)
    assert np.abs(hard.predict(X) - y).max() < 1e-3


def test_the_default_kernel_ignores_units():
    X, y = waves(80)
    plain, scaled = (KernelRidgeRegressor().fit(A, y).predict(A) for A in (X, 1e6 * X + 1e9))
    assert np.allclose(plain, scaled)


@pytest.mark.parametrize("n_landmarks", [None, 15])
def test_contributions_add_up_to_the_output(n_landmarks):
    X, y = waves(60)
    regressor = KernelRidgeRegressor(n_landmarks=n_landmarks).fit(X, np.column_stack([y, -y]))
    assert np.allclose(regressor.contributions(-X).sum(axis=1), regressor.predict(-X))
    classifier = KernelRidgeClassifier(n_landmarks=n_landmarks).fit(X, np.round(y))
    assert np.allclose(classifier.contributions(-X).sum(1), classifier.class_scores(-X).max(1))


def test_the_kernel_can_be_tuned_and_scored_by_its_margin():
    X, y = waves(120)
    grid = {"kernel__gamma": [1e-4, 3.0]}
    search = GridSearchCV(KernelRidgeClassifier(RBF()), grid, scoring="roc_auc", cv=3)
    assert search.fit(X, y > 0).best_params_ == {"kernel__gamma": 3.0}
    assert search.best_score_ > 0.95


def test_a_fit_is_untouched_by_later_changes_or_a_failed_refit():
    (X, y), kernel = waves(40), RBF()
    model, rows = KernelRidgeRegressor(kernel).fit(X, y), X.copy()
    before = model.predict(rows)
    kernel.gamma, X[:] = 50.0, 0
    with pytest.raises(IllConditionedError, match="larger alpha"):
        model.set_params(alpha=0).fit(X, y)
    assert np.array_equal(model.predict(rows), before)


@pytest.mark.parametrize("n_landmarks", [None, 30])
def test_a_similarity_that_is_no_kernel_is_refused(n_landmarks):
    model = KernelRidgeRegressor(lambda A, B: np.tanh(4 * A @ B.T - 1), n_landmarks=n_landmarks)
    with pytest.raises(IllConditionedError, match="not a kernel"):
        model.set_params(alpha=10.0).fit(*waves(100))


@pytest.mark.parametrize("n_landmarks", [None, 10])
def test_overflow_is_reported(n_landmarks):
    X, y = waves(30)
    model = KernelRidgeRegressor(Polynomial(5), n_landmarks=n_landmarks)
    with pytest.raises(ValueError, match="overflowed"):
        model.fit(1e80 * X, y)
    with pytest.raises(ValueError, match="overflowed"):
        model.fit(X, y).predict(1e80 * X)


def test_a_matrix_too_large_is_refused_with_its_size_and_the_alternative():
    with pytest.raises(MemoryError, match=r"1,000,000 × 1,000,000 .* 8,000\.0 GB.*n_landmarks"):
        KernelRidgeRegressor(RBF()).fit(np.zeros((10**6, 1)), np.zeros(10**6))


def test_a_hubs_memory_limit_counts(monkeypatch):
    monkeypatch.setenv("MEM_LIMIT", str(10**9))
    with pytest.raises(MemoryError, match="0.8 GB"):
        memory.check_square_fits(10_000, 8, "")


def peak_bytes(model, n):
    X, y = waves(n, 8)
    model.fit(X[:300], y[:300])  # imports take memory too
    tracemalloc.start()
    model.fit(X, y).predict(X[:300])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def test_nystrom_needs_no_more_memory_for_ten_times_the_rows():
    model = KernelRidgeRegressor(n_landmarks=100)
    assert peak_bytes(model, 50_000) < 1.1 * peak_bytes(model, 5000)
