import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from helpers.models.convolution import deskew, slide_rows


def stroke(slant, column):
    r, c = np.indices((16, 40))
    return np.exp(-((c - column - slant * (r - 8)) ** 2) / 2)


@given(st.floats(-1.2, 1.2), st.floats(16, 24))
def test_any_stroke_ends_upright_in_the_middle(slant, column):
    image = stroke(slant, column)
    result = deskew(image.reshape(1, -1), image.shape).reshape(image.shape)
    assert np.allclose(result @ np.arange(40) / result.sum(axis=1), 20, atol=0.01)
    assert np.isclose(result.sum(), image.sum())


@given(st.floats(-12, 12))
def test_sliding_agrees_with_scipy(shift):
    image = np.random.default_rng(0).random((4, 9))
    expected = ndimage.shift(image, (0, -shift), order=1, mode="grid-constant")
    assert np.allclose(slide_rows(image[None], np.full((1, 4), shift))[0], expected)


def test_images_with_no_slant_to_measure_are_left_alone():
    images = np.zeros((3, 9, 9), np.float32)
    images[1, 4, 4] = images[2, 3, 2:7] = 1  # blank, a dot, a dash
    rows = images.reshape(3, -1)
    assert np.allclose(deskew(rows), rows, atol=1e-5)
    assert deskew(rows).dtype == np.float32
