import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.neighbors import NearestNeighbors

from helpers.datasets import load_mnist
from helpers.models.prototypes import nearest_rows


def test_agrees_with_scikit_learn_on_digits():
    X = load_mnist(1700)[0]
    expected = NearestNeighbors(n_neighbors=1).fit(X[200:]).kneighbors(X[:200])[1][:, 0]
    assert np.array_equal(nearest_rows(X[:200], X[200:]), expected)


@given(st.integers(1, 200), st.sampled_from([1, 5, 300]), st.sampled_from([0, 1000]))
def test_is_exact_even_when_shadows_say_little(n, d, offset):
    rng = np.random.default_rng(n)
    X, stored = (np.float32(offset + rng.normal(size=(rows, d))) for rows in (10, n))
    distances = cdist(X, stored)
    assert np.allclose(distances[np.arange(10), nearest_rows(X, stored)], distances.min(axis=1))


def test_widths_must_match():
    with pytest.raises(ValueError, match="3 features"):
        nearest_rows(np.eye(3), np.eye(4))
