import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.gaussian_process.kernels import ExpSineSquared
from sklearn.metrics import pairwise

from helpers.models.kernel_features import fourier_features, landmark_features, sketch_features
from helpers.models.kernels import (
    RBF,
    ArcCosine,
    Constant,
    Linear,
    Periodic,
    Polynomial,
    gram_matrix,
)
from helpers.models.kernels.functions import as_kernel

X, Z = np.random.default_rng(0).normal(size=(2, 25, 3))
simple = st.sampled_from(
    [Constant(2), Linear(), Polynomial(3, 0.2), RBF(0.5), Periodic(1.7), ArcCosine(2)]
)
combined = st.recursive(
    simple,
    lambda inner: (
        st.builds(lambda a, b, c: c * a + b, inner, inner, st.floats(0, 5))
        | st.builds(lambda a, b: a * b, inner, inner)
    ),
    max_leaves=4,
)


def test_kernels_match_scikit_learn():
    assert np.allclose(Linear()(X, Z), pairwise.linear_kernel(X, Z))
    assert np.allclose(Polynomial(3, 0.5, 2)(X, Z), pairwise.polynomial_kernel(X, Z, 3, 0.5, 2))
    assert np.allclose(RBF(0.3)(X, Z), pairwise.rbf_kernel(X, Z, 0.3))
    x, z = X[:, :1], Z[:, :1]
    assert np.allclose(Periodic(1.5, 1 / (2 * 0.8**2))(x, z), ExpSineSquared(0.8, 1.5)(x, z))


def test_arc_cosine_is_the_average_over_random_relu_units():
    W = np.random.default_rng(1).normal(size=(3, 40_000))
    average = 2 * np.maximum(X @ W, 0) @ np.maximum(Z @ W, 0).T / W.shape[1]
    assert np.allclose(ArcCosine()(X, Z), average, rtol=0.05, atol=0.03)
    assert not ArcCosine(2)(np.zeros((1, 3)), Z).any()


@pytest.mark.parametrize(("dtype", "far"), [(np.float32, 1e4), (np.float64, 1e9)])
def test_gaussian_is_accurate_for_distant_clusters_and_constant_features(dtype, far):
    rows, columns = (np.vstack([A, A + far]).astype(dtype) for A in (X, Z))
    columns[:, 0] = 0.5
    K = RBF(0.3)(rows, columns)
    assert K.dtype == dtype
    assert np.allclose(K, np.exp(-0.3 * cdist(rows, columns, "sqeuclidean")), atol=1e-5)
    assert np.allclose(np.diag(RBF(0.3)(rows)), 1, atol=1e-5)


@given(kernel=combined)
@settings(max_examples=30, deadline=None, derandomize=True)
def test_every_allowed_combination_is_symmetric_with_no_negative_eigenvalue(kernel):
    K = kernel(X)
    assert np.allclose(K, K.T) and np.linalg.eigvalsh(K)[0] >= -1e-7 * np.abs(K).max()


def test_arithmetic_with_numbers_and_the_readers_own_function():
    def laplace(A, B):
        return np.exp(-cdist(A, B))

    kernel = 1 + np.float64(2) * RBF() * laplace + Linear()
    assert np.allclose(kernel(X, Z), 1 + 2 * RBF()(X, Z) * laplace(X, Z) + X @ Z.T)


@pytest.mark.parametrize(
    "make",
    [
        lambda: -0.5 * RBF(),
        lambda: RBF() + -1,
        lambda: RBF() - Linear(),
        lambda: 1 - RBF(),
        lambda: -RBF(),
        lambda: (2 * RBF()).set_params(left__value=-2)(X),
    ],
)
def test_negative_weights_are_refused_with_the_reason(make):
    with pytest.raises(ValueError, match="negative eigenvalues"):
        make()


@pytest.mark.parametrize(
    ("kernel", "cause"),
    [
        (RBF(-1), "gamma"),
        (Polynomial(1.5), "degree"),
        (Periodic(0), "period"),
        ("rbf", "such as RBF"),
        (RBF, "such as RBF"),
        (lambda A, B: A.sum() * B.sum(), "one entry for each pair"),
        (lambda A, B: A @ B.T * np.nan, "NaN"),
        (lambda A, B: A[:, :1] + 2 * B[:, 0], "differs from"),
    ],
)
def test_bad_kernels_name_their_fault(kernel, cause):
    with pytest.raises(ValueError, match=cause):
        gram_matrix(as_kernel(kernel), X)


def test_a_matrix_built_from_tiles_is_whole():
    rows = np.random.default_rng(0).normal(size=(1100, 2))
    assert np.allclose(gram_matrix(RBF(), rows), pairwise.rbf_kernel(rows, gamma=1))


def test_fourier_features_converge_to_the_gaussian_kernel():
    psi = fourier_features(RBF(0.3), X, 20_000, seed=0)
    assert np.abs(psi(X) @ psi(Z).T - RBF(0.3)(X, Z)).max() < 0.04


@pytest.mark.parametrize("features", [landmark_features, sketch_features])
def test_enough_landmarks_or_mixtures_rebuild_a_kernel_of_low_rank(features):
    kernel = Polynomial(2)  # ten features in three dimensions
    enough, few = features(kernel, X, 14, seed=0), features(kernel, X, 5, seed=0)
    assert np.allclose(enough(X) @ enough(Z).T, kernel(X, Z))
    left_out = np.linalg.eigvalsh(kernel(X) - few(X) @ few(X).T)
    assert left_out[0] > -1e-8 and left_out[-1] > 1
