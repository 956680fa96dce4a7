import numpy as np
import pytest
from estimator_contract import EstimatorContract
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from helpers.models.trees import BoostedRegressor, TreeClassifier, TreeRegressor
from helpers.models.trees.estimators import BoostedClassifier


class TestTreeClassifier(EstimatorContract):
    model = TreeClassifier()
    search = "max_depth", [1, 4]


class TestTreeRegressor(EstimatorContract):
    model = TreeRegressor()
    search = "max_depth", [1, 4]


class TestBoostedClassifier(EstimatorContract):
    model = BoostedClassifier(5, 0.5)
    search = "max_depth", [1, 4]


class TestBoostedRegressor(EstimatorContract):
    model = BoostedRegressor(5, 0.5)
    search = "max_depth", [1, 4]


def sample(d, seed):
    """Rounded inputs, so that many are equal."""
    rng = np.random.default_rng(seed)
    X = np.round(16 * rng.normal(size=(300, d))) / 16
    return X, np.sin(2 * X).sum(axis=1) + 0.3 * rng.normal(size=300)


@settings(max_examples=20, deadline=None)
@given(st.sampled_from([1, 2, 5, None]), st.integers(1, 4), st.integers(0, 99))
def test_tree_agrees_with_scikit_learn(depth, d, seed):
    X, y = sample(d, seed)
    new = X + 0.01 if d == 1 else X  # two features can tie, and then only the training rows agree
    peer = DecisionTreeRegressor(max_depth=depth, random_state=0).fit(X, y)
    assert np.allclose(TreeRegressor(depth).fit(X, y).predict(new), peer.predict(new))


def test_classifier_is_the_gini_tree():
    X, y = sample(3, 0)
    labels = np.digitize(y, [-0.5, 0.5])
    peer = DecisionTreeClassifier(max_depth=3, random_state=0).fit(X, labels)
    assert np.allclose(TreeClassifier(3).fit(X, labels).predict_proba(X), peer.predict_proba(X))


@pytest.mark.parametrize("depth", [1, 3])
def test_boosting_agrees_with_scikit_learn_after_every_tree(depth):
    X, y = sample(2, 0)
    same = dict(n_estimators=20, learning_rate=0.3, max_depth=depth)
    for ours, theirs, target, staged, final in [
        (BoostedRegressor, GradientBoostingRegressor, y, "staged_predict", "predict"),
        (BoostedClassifier, GradientBoostingClassifier, y > 0.3, "staged_predict_proba",
         "predict_proba"),
    ]:  # fmt: skip
        model, peer = ours(**same).fit(X, target), theirs(**same, random_state=0).fit(X, target)
        assert np.allclose(list(getattr(model, staged)(X)), list(getattr(peer, staged)(X)))
        assert np.allclose(getattr(model, final)(X), getattr(peer, final)(X))


def test_splits_even_when_the_first_question_gains_nothing():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert TreeClassifier().fit(X, y).predict(X).tolist() == y


def test_rows_that_cannot_be_told_apart_share_a_leaf():
    assert TreeRegressor().fit([[1], [1]], [0, 4]).predict([[7]]) == [2]
