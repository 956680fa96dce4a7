import numpy as np
import pytest
from estimator_contract import EstimatorContract
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.datasets import load_digits
from sklearn.neighbors import NearestCentroid

from helpers.datasets import load_mnist
from helpers.models import PrototypeClassifier
from helpers.models.prototypes import DISTANCES

LINE, SIDES = [[0.0], [1], [8], [9], [10], [11]], [0, 0, 0, 1, 1, 1]  # 8 is the only misfit


class TestContract(EstimatorContract):
    model = PrototypeClassifier(rule="push", rounds=2)
    search = "metric", ["l1", "cosine"]


@pytest.mark.filterwarnings("ignore:self.within_class_std_dev_")
@pytest.mark.parametrize(
    ("metric", "average", "theirs"), [("l2", "mean", "euclidean"), ("l1", "median", "manhattan")]
)
def test_agrees_with_scikit_learn(metric, average, theirs):
    X, y = load_digits(return_X_y=True)
    ours, peer = PrototypeClassifier(metric, average).fit(X, y), NearestCentroid(theirs).fit(X, y)
    assert np.allclose(ours.prototypes_, peer.centroids_)
    assert np.array_equal(ours.predict(X), peer.predict(X))


@given(st.integers(1, 600), st.integers(1, 200), st.sampled_from([0, 1e8]), st.integers(0, 99))
def test_distances_agree_with_scipy_even_far_from_the_origin(n, d, offset, seed):
    X, P = np.split(np.random.default_rng(seed).normal(offset, size=(n + 3, d)), [n])
    for name, theirs in {"l1": "cityblock", "l2": "euclidean", "cosine": "cosine"}.items():
        assert np.allclose(DISTANCES[name](X, P), cdist(X, P, theirs), atol=1e-6)


def test_mnist_accuracies():
    X, y, X_test, y_test = load_mnist()
    scores = [PrototypeClassifier(m).fit(X, y).score(X_test, y_test) for m in DISTANCES]
    assert scores == pytest.approx([0.6685, 0.8203, 0.8216], abs=1.5e-4)


@pytest.mark.parametrize(
    ("rule", "expected"),
    [("reweight", [13 / 3.5, 10]), ("blend", [5.5, 10]), ("push", [3 + 2.5 / 3, 10 + 1 / 3])],
)
def test_one_round_worked_by_hand(rule, expected):
    model = PrototypeClassifier(rule=rule, step=0.5, rounds=1).fit(LINE, SIDES)
    assert model.prototypes_.ravel() == pytest.approx(expected)


def test_own_rule_with_schedule_and_momentum():
    def drift(now, step):
        now.prototypes += step
        return now.prototypes

    model = PrototypeClassifier(rule=drift, step=lambda t: t + 1, rounds=2, momentum=0.5)
    assert model.fit(LINE, SIDES).path_[:, 0, 0] == pytest.approx([3, 4, 6.5])
    assert np.array_equal(model.staged_predict(LINE)[-1], model.predict(LINE))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"metric": "l3"}, "metric must be one of"),
        ({"rule": "push", "rounds": -1}, "rounds must be"),
        ({"rule": "push", "momentum": 1}, "momentum must be"),
        ({"rule": lambda now, step: now.prototypes[0]}, "returns shape"),
        ({"rule": lambda now, step: now.prototypes * 1e200}, "overflowed in round 2"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(ValueError, match=message):
        PrototypeClassifier(**settings).fit(LINE, SIDES)
