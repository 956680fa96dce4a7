import numpy as np
import pytest

from helpers.datasets import load_mnist
from helpers.datasets.shifting import shifted
from helpers.labs.chapters.images import LAB, MODELS, probabilities
from helpers.labs.exported import load_export
from helpers.labs.session import Session


@pytest.fixture(scope="module")
def digits():
    _, _, X, y = load_mnist(1)
    return X[::25], y[::25]


def accuracy(model, trained_on, X, y):
    return 100 * np.mean([probabilities(model, trained_on, x).argmax() for x in X] == y)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("pixels", ["ordinary", "shuffled"])
def test_the_exported_models_score_as_they_did_in_the_chapter(digits, model, pixels):
    (X, y), saved = digits, load_export("images")
    images = X[:, saved["shuffle"]] if pixels == "shuffled" else X
    in_chapter = saved[f"{model}, {pixels} accuracy"]
    assert accuracy(model, pixels, images, y) == pytest.approx(in_chapter, abs=4)  # 400 images


def test_global_pooling_survives_a_shift_only_while_the_pixels_are_in_order(digits):
    moved, y = shifted(digits[0], 4), digits[1]
    assert accuracy("pooled CNN", "ordinary", moved, y) > 85
    assert accuracy("MLP", "ordinary", moved, y) < 50
    assert accuracy("pooled CNN", "shuffled", moved[:, load_export("images")["shuffle"]], y) < 50


def test_retrained_models_read_the_shuffled_three():
    def threes(pixels):
        request = {"event": "start", "values": {"right": 0, "pixels": pixels}}
        return Session(LAB).answer(request)["text"].count("says 3")

    assert threes("in order") == threes("shuffled, models retrained") == len(MODELS)
    assert threes("shuffled") < len(MODELS)
