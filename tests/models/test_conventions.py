"""scikit-learn's own checks on every public estimator, and data frames wherever rows are taken."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn.utils.estimator_checks import check_estimator
from torch import nn

from helpers.models import codebook, convolution, kernels, linear, neighbours, network, trees
from helpers.models.least_squares import StreamingRidge
from helpers.models.prototypes import PrototypeClassifier, nearest_rows
from helpers.models.recursive_least_squares import RecursiveLeastSquares
from helpers.torch_classifier import TorchClassifier

# docs/models.md gives the reason for each.
EXCEPTIONS = {"check_estimators_unfitted", "check_dtype_object"}
FOR_CLASSIFIERS = {"check_supervised_y_2d"}


class SizedToTheData(TorchClassifier):
    """The checks bring data of many shapes, and a torch network is built for one."""

    def _fit(self, X, y, classes):
        sized = TorchClassifier(**self.get_params(deep=False))
        sized.build = partial(nn.Linear, X.shape[1], len(classes))
        self.network_ = sized.fit(X, y).network_


def as_small_images(X, _shape):
    """The checks' rows are not images, so spread each over 6 × 6 pixels."""
    pixels = np.arange(36)
    return np.sin(X[:, pixels % X.shape[1]] * (0.1 + pixels / 70).astype(X.dtype)).reshape(-1, 6, 6)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "model",
    [
        network.MLPClassifier(),
        network.MLPRegressor(),
        kernels.KernelRidgeClassifier(),
        kernels.KernelRidgeRegressor(),
        PrototypeClassifier(),
        codebook.CodebookClassifier(),
        convolution.ConvFeatureClassifier(4),
        linear.RidgeRegressor(),
        linear.LogisticClassifier(),
        neighbours.NeighboursClassifier(),
        neighbours.NeighboursRegressor(),
        trees.TreeClassifier(),
        trees.TreeRegressor(),
        trees.BoostedClassifier(20),
        trees.BoostedRegressor(20),
        SizedToTheData(None, learning_rate=0.3),
    ],
    ids=lambda model: type(model).__name__,
)
def test_only_the_listed_checks_fail(model, monkeypatch):
    monkeypatch.setattr(convolution.classifier, "as_images", as_small_images)
    results = check_estimator(model, on_fail=None)
    failed = {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    labels = model.__sklearn_tags__().estimator_type == "classifier"
    assert set(failed) == EXCEPTIONS | (FOR_CLASSIFIERS if labels else set()), failed


TABLE = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 2)), columns=["age", "height"])
Y, NET = np.arange(20.0), network.MLPRegressor(epochs=1)


def twice(learn):
    return lambda first, second: (learn(first, Y), learn(second, Y))


@pytest.mark.parametrize(
    "use",
    [
        kernels.RBF(),
        nearest_rows,
        twice(StreamingRidge().add),
        twice(RecursiveLeastSquares(2, 1, 1.0).update),
        twice(network.MLPRegressor().partial_fit),
        lambda a, b: network.fit_many(NET, a, Y, [0])[0].predict(b),
        lambda a, b: network.fit_many(NET, [a, b], [Y, Y], [0, 1]),
        lambda a, b: network.partial_fit_many(network.fit_many(NET, a, Y, [0]), b, Y),
    ],
)
def test_two_tables_must_agree_on_their_columns(use):
    use(TABLE, TABLE)
    with pytest.raises(ValueError, match="another order"):
        use(TABLE, TABLE[["height", "age"]])


def test_a_first_batch_can_name_the_classes_that_it_lacks():
    net = network.MLPClassifier().partial_fit(TABLE, ["a"] * 20, classes=["a", "b", "c"])
    assert set(net.partial_fit(TABLE, ["c"] * 20, epochs=99).predict(TABLE)) == {"c"}
