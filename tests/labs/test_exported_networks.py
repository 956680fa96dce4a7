import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.nn import functional

from helpers.labs.exported_networks import conv_layer, max_pool, packed, unpacked


@given(st.integers(1, 3), st.sampled_from([1, 3, 5]), st.integers(1, 2), st.integers(0, 2))
def test_convolution_and_pooling_are_those_of_torch(channels, size, stride, padding):
    rng = np.random.default_rng(0)
    arrays = [rng.normal(size=shape) for shape in [(channels, 8, 8), (2, channels, size, size), 2]]
    theirs = functional.conv2d(*map(torch.tensor, arrays), stride=stride, padding=padding)
    ours = conv_layer(*arrays, padding, stride)
    np.testing.assert_allclose(ours, theirs, atol=1e-12)
    pooled = functional.max_pool2d(torch.tensor(arrays[0]), 2)
    np.testing.assert_allclose(max_pool(arrays[0], 2), pooled, atol=1e-12)


@pytest.mark.parametrize("levels", [16, 127, 128, 32_000])
def test_packing_loses_at_most_half_a_step_of_each_array(levels):
    arrays = [np.linspace(-40, 900, 50), np.array([[1e-3, 2e-4]]), np.zeros(3)]
    for before, after in zip(arrays, unpacked("net", packed("net", arrays, levels)), strict=True):
        np.testing.assert_allclose(after, before, atol=np.abs(before).max() / (2 * levels))
