import numpy as np
import pytest
import torch
from estimator_contract import EstimatorContract
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import KMeans
from sklearn.datasets import load_digits
from sklearn.neighbors import NearestCentroid

from helpers.models.codebook import CodebookClassifier, lvq_move
from helpers.models.prototypes import k_means


class TestContract(EstimatorContract):
    model = CodebookClassifier(3, lvq_epochs=2)
    search = "per_class", [1, 10]


def test_k_means_agrees_with_scikit_learn_from_the_same_start():
    X = np.random.default_rng(0).normal(size=(300, 5))
    start = k_means(X, 7, np.random.default_rng(1), rounds=0)
    theirs = KMeans(7, init=start, n_init=1, max_iter=4, tol=0).fit(X).cluster_centers_
    assert np.allclose(k_means(X, 7, np.random.default_rng(1), rounds=4), theirs)


def test_centres_that_get_no_rows_stay_put():
    assert np.allclose(k_means(np.ones((3, 2)), 5, np.random.default_rng(0)), np.ones((5, 2)))


@given(st.integers(0, 999))
def test_lvq_moves_down_the_gradient_that_torch_finds(seed):
    rng = np.random.default_rng(seed)
    x, prototypes, labels = rng.normal(size=(1, 3)), rng.normal(size=(6, 3)), np.arange(6) // 2
    p = torch.tensor(prototypes, requires_grad=True)
    distances = ((torch.tensor(x) - p) ** 2).sum(dim=1)
    friend, rival = distances[:2].min(), distances[2:].min()
    torch.tanh(2 * (friend - rival) / (friend + rival)).backward()
    dropped_factor = 4 * 2 / (friend + rival).item()
    move = lvq_move(x, np.array([0]), prototypes, labels, sharpness=2)
    assert np.allclose(dropped_factor * move, -p.grad.numpy())


def test_one_prototype_a_class_is_the_nearest_centroid():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(200, 4)), rng.integers(3, size=200)
    expected = NearestCentroid().fit(X, y).predict(X)
    assert np.array_equal(CodebookClassifier(1).fit(X, y).predict(X), expected)


def test_more_prototypes_help_and_so_does_lvq():
    X, y = load_digits(return_X_y=True)
    means, several, refined = (
        model.fit(X[::2], y[::2]).score(X[1::2], y[1::2])
        for model in (CodebookClassifier(1), CodebookClassifier(8), CodebookClassifier(1, 10))
    )
    assert min(several, refined) > means + 0.02


def test_a_small_class_gets_a_prototype_for_each_row():
    model = CodebookClassifier(3).fit(np.arange(6.0)[:, None], list("aabbbb"))
    assert list(model.prototype_labels_) == list("aabbb")


@pytest.mark.parametrize("settings", [{"per_class": 0}, {"lvq_epochs": -1}, {"step": 2}])
def test_bad_settings_are_named(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        CodebookClassifier(**settings).fit(np.eye(4), [0, 0, 1, 1])
