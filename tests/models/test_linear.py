import numpy as np
import pytest
from estimator_contract import EstimatorContract
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge

from helpers.models.linear import LogisticClassifier, RidgeRegressor


class TestRidge(EstimatorContract):
    model = RidgeRegressor()
    search = "alpha", [0, 10]


class TestLogistic(EstimatorContract):
    model = LogisticClassifier(alpha=0.01)
    search = "alpha", [0.01, 100]


@settings(max_examples=25, deadline=None)
@given(st.integers(2, 30), st.integers(1, 12), st.sampled_from([0, 0.1, 10]), st.integers(0, 99))
def test_ridge_agrees_with_scikit_learn(n, d, alpha, seed):
    rng = np.random.default_rng(seed)
    X, new, y = rng.normal(size=(n, d)), rng.normal(size=(5, d)), rng.normal(size=(n, 2))
    peer = (Ridge(alpha) if alpha else LinearRegression()).fit(X, y)
    assert np.allclose(RidgeRegressor(alpha).fit(X, y).predict(new), peer.predict(new))


@settings(max_examples=15, deadline=None)
@given(st.sampled_from([0.01, 1, 100]), st.sampled_from([0, 1, 20]), st.integers(0, 99))
def test_logistic_agrees_with_scikit_learn(alpha, gap, seed):
    y = np.arange(60) % 3 == 0
    X = np.random.default_rng(seed).normal(5 + gap * y[:, None], size=(60, 3))
    peer = LogisticRegression(C=1 / alpha, solver="newton-cholesky", tol=1e-10).fit(X, y)
    ours = LogisticClassifier(alpha).fit(X, y)
    assert np.allclose(ours.predict_proba(X), peer.predict_proba(X), atol=1e-5)


def test_logistic_needs_a_penalty():
    with pytest.raises(ValueError, match="alpha must be"):
        LogisticClassifier(0).fit([[0], [1]], [0, 1])
