import numpy as np
import pytest
import torch

from helpers.models.kernels import ArcCosine
from helpers.models.network import (
    WideNetwork,
    alignment,
    kernel_descent,
    relative_gap,
    tangent_limit,
)

X, y = np.random.default_rng(0).normal(size=(12, 3)), np.random.default_rng(1).normal(size=12)


def jacobian(net):
    def f(W, v):
        return net.scale * net.factor * torch.relu(torch.tensor(X) @ W) @ v

    parts = torch.autograd.functional.jacobian(f, (torch.tensor(net.W), torch.tensor(net.v)))
    return np.hstack([part.reshape(len(X), -1).numpy() for part in parts])


def test_the_tangent_kernel_is_the_dot_product_of_torchs_gradients():
    net = WideNetwork(3, 9, seed=0)
    J = jacobian(net)
    assert np.allclose(net.tangent_kernel(X, X), J @ J.T)


@pytest.mark.parametrize("scale", [1.0, 0.2])
def test_a_step_follows_torchs_gradient(scale):
    net = WideNetwork(3, 9, seed=0, scale=scale)
    expected = np.append(net.W, net.v) + 0.1 / scale**2 * y @ jacobian(net) / len(X)
    net.train(X, y, 1, 0.1)
    assert np.allclose(np.append(net.W, net.v), expected)


def test_a_wide_network_has_the_limiting_kernels_and_trains_as_they_say():
    net, limit = WideNetwork(3, 10_000, seed=0), tangent_limit(X, X)
    assert relative_gap(net.hidden_kernel(X, X), ArcCosine()(X)) < 0.05
    assert relative_gap(net.tangent_kernel(X, X), limit) < 0.05
    net.train(X, y, 20, 0.1)
    assert relative_gap(net.predict(X), limit @ kernel_descent(limit, y, 20, 0.1)) < 0.05


def test_alignment_of_two_single_features_is_their_squared_correlation():
    x = X[:, 0] + 5
    assert alignment(np.outer(x, x), np.outer(y, y)) == pytest.approx(np.corrcoef(x, y)[0, 1] ** 2)
