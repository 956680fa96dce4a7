import tracemalloc

import numpy as np
import pytest
import torch
from estimator_contract import EstimatorContract
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_digits
from sklearn.linear_model import Ridge, RidgeClassifier

from helpers.datasets import load_mnist
from helpers.models import ConvFeatureClassifier
from helpers.models.convolution import classifier as conv_features
from helpers.models.convolution import convolve, pool
from helpers.models.convolution.filter_banks import FILTER_BANKS


class TestContract(EstimatorContract):
    model = ConvFeatureClassifier(8)
    search = "alpha", [0.001, 1000]
    n_features = 64


class TestContractWithDeskewing(TestContract):
    model = ConvFeatureClassifier(8, deskew=True)
    search = "alpha", [0.001, 1000]


@pytest.fixture(scope="module")
def digits():
    X, y = load_digits(return_X_y=True)
    return X / 16, y


def stripes(n, shape, seed):
    """Noisy grey textures whose class is their direction; no pixel's mean gives it away."""
    rng = np.random.default_rng(seed)
    y, (r, c) = np.arange(n) % 3, np.indices(shape)
    waves = np.sin(np.stack([r, c, r + c])[y] + rng.uniform(0, 2 * np.pi, (n, 1, 1)))
    return (0.5 + 0.2 * waves + 0.1 * rng.normal(size=waves.shape)).reshape(n, -1), y


@given(st.integers(3, 9), st.integers(3, 9), st.integers(1, 3), st.integers(0, 99))
def test_convolution_agrees_with_torch(height, width, size, seed):
    rng = np.random.default_rng(seed)
    images, filters = rng.random((2, height, width)), rng.normal(size=(4, size, size))
    theirs = torch.conv2d(torch.tensor(images[:, None]), torch.tensor(filters[:, None]))
    assert np.allclose(convolve(images, filters), theirs.permute(0, 2, 3, 1).numpy())


@given(st.integers(1, 30), st.integers(1, 30))
def test_pooling_is_an_average(down, across):
    pooled = pool(np.ones((2, down, across, 3)) * [1, 2, 3])
    assert pooled.shape == (2, min(down, 5), min(across, 5), 3)
    assert np.allclose(pooled, [1, 2, 3])


def test_pooling_keeps_rough_position():
    maps = np.zeros((1, 20, 10, 1))
    maps[0, 1, 7] = 1
    assert np.unravel_index(pool(maps).argmax(), (5, 5)) == (0, 3)


@pytest.mark.parametrize("bank", FILTER_BANKS.values())
def test_filters_have_mean_zero_and_length_one(bank, digits):
    filters = bank(digits[0].reshape(-1, 8, 8), 6, 3, np.random.default_rng(0))
    assert np.allclose(filters.sum(axis=(1, 2)), 0, atol=1e-6)
    assert np.allclose(np.linalg.norm(filters, axis=(1, 2)), 1)


def test_the_streamed_solve_is_scikit_learns_ridge(digits, monkeypatch):
    monkeypatch.setattr(conv_features, "CHUNK_ROWS", 300)
    X, y = (part[np.argsort(digits[1])] for part in digits)  # a chunk holds only a few classes
    model = ConvFeatureClassifier(8).fit(X, y)
    F = model.transform(X).astype(float)
    expected = Ridge(model.alpha).fit(F, np.eye(10)[y]).predict(F)
    assert np.allclose(model.decision_function(X), expected, atol=2e-3)


def test_two_classes_get_one_score(digits):
    X, y = digits[0][:300], digits[1][:300] > 4
    model = ConvFeatureClassifier(4).fit(X, y)
    assert np.array_equal(model.decision_function(X) > 0, model.predict(X))


def test_reads_mnist_from_few_images():
    X, y, _, _ = load_mnist(3000)
    model = ConvFeatureClassifier(16, deskew=True).fit(X[:2000], y[:2000])
    assert model.score(X[2000:], y[2000:]) > 0.96


@pytest.mark.parametrize("scale", [1, 255])
def test_reads_tiny_digits_on_either_scale(digits, scale):
    X, y = scale * digits[0], digits[1]
    assert ConvFeatureClassifier().fit(X[:1200], y[:1200]).score(X[1200:], y[1200:]) > 0.96


def test_reads_oblong_textures_that_defeat_a_linear_model():
    train, test = stripes(150, (12, 20), 0), stripes(150, (12, 20), 1)
    assert ConvFeatureClassifier(8, image_shape=(12, 20)).fit(*train).score(*test) > 0.98
    assert RidgeClassifier().fit(*train).score(*test) < 0.6


def test_memory_does_not_grow_with_ten_times_the_rows():
    def peak(n):
        X, y = stripes(n, (8, 8), 0)
        tracemalloc.start()
        ConvFeatureClassifier(16, deskew=True, filters="random").fit(X, y).predict(X)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(30)  # the first solve imports SciPy
    assert peak(41_000) < 1.1 * peak(4100)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"image_shape": (4, 15)}, "not 4 × 15 images"),
        ({"image_shape": (4, 4, 4)}, "height, width"),
        ({"filter_size": 9}, "does not fit"),
        ({"n_filters": 0}, "n_filters"),
        ({"alpha": -1}, "alpha"),
        ({"filters": "gabor"}, "filters must be one of"),
        ({"filters": lambda *_: np.ones((2, 2))}, "need shape"),
    ],
)
def test_bad_settings_are_named(digits, settings, message):
    with pytest.raises(ValueError, match=message):
        ConvFeatureClassifier(**settings).fit(*digits)


def test_unusable_jobs_are_refused(digits):
    with pytest.raises(ValueError, match="image_shape"):
        ConvFeatureClassifier().fit(digits[0][:, :60], digits[1])
    with pytest.raises(ValueError, match="blank"):
        ConvFeatureClassifier().fit(0 * digits[0], digits[1])
    with pytest.raises(MemoryError, match="fewer filters"):
        ConvFeatureClassifier(100_000).fit(*digits)
