"""Short feature maps ψ whose dot products approximate a kernel."""

from collections.abc import Callable

import numpy as np

from helpers.arrays import Array
from helpers.models.kernels import RBF, Kernel, draw_landmarks, gram_matrix, kernel_times, whitener

FeatureMap = Callable[[Array], Array]


def fourier_features(kernel: RBF, X: Array, m: int, seed: int) -> FeatureMap:
    """Return m random waves for the Gaussian kernel. Only the width of X is used."""
    rng = np.random.default_rng(seed)
    W = rng.normal(0, np.sqrt(2 * kernel.gamma), (X.shape[1], m))
    phases = rng.uniform(0, 2 * np.pi, m)
    return lambda rows: np.sqrt(2 / m) * np.cos(rows @ W + phases)


def landmark_features(kernel: Kernel, X: Array, m: int, seed: int) -> FeatureMap:
    """Return Nyström's features: similarities to m random rows of X, whitened."""
    landmarks = X[draw_landmarks(len(X), m, seed)].astype(float)
    basis = whitener(gram_matrix(kernel, landmarks))
    return lambda rows: kernel_times(kernel, rows, landmarks, basis)


def sketch_features(kernel: Kernel, X: Array, m: int, seed: int) -> FeatureMap:
    """Return m random mixtures of the similarities to every row of X, whitened."""
    X = X.astype(float)
    S = np.random.default_rng(seed).normal(size=(len(X), m))
    basis = S @ whitener(S.T @ kernel_times(kernel, X, X, S))
    return lambda rows: kernel_times(kernel, rows, X, basis)
