import numpy as np
import pytest
from estimator_contract import EstimatorContract
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from helpers.models.neighbours import NeighboursClassifier, NeighboursRegressor


class TestClassifier(EstimatorContract):
    model = NeighboursClassifier()
    search = "n_neighbors", [1, 9]


class TestRegressor(EstimatorContract):
    model = NeighboursRegressor()
    search = "n_neighbors", [1, 9]


@settings(max_examples=15, deadline=None)
@given(st.integers(1, 30), st.integers(1, 5), st.integers(0, 99))
def test_agrees_with_scikit_learn(k, d, seed):
    rng = np.random.default_rng(seed)
    (X, new), y = np.split(rng.normal(size=(630, d)), [30]), rng.permutation(30) % 3
    pairs = (NeighboursClassifier, KNeighborsClassifier), (NeighboursRegressor, KNeighborsRegressor)
    for ours, theirs in pairs:
        assert np.allclose(ours(k).fit(X, y).predict(new), theirs(k).fit(X, y).predict(new))


def test_more_neighbours_than_rows():
    with pytest.raises(ValueError, match="n_samples=2"):
        NeighboursRegressor(3).fit([[0], [1]], [0, 1])
