"""Kernels, and ridge regression with them.

A kernel is called as kernel(X, Z) and returns the (len(X), len(Z)) matrix of k(x, z). Kernels
combine as the mathematics allows: `Linear() + 0.5 * RBF(2.0) * Periodic(1.0)`.
"""

from helpers.models.kernels.functions import (
    RBF,
    ArcCosine,
    Constant,
    Custom,
    Kernel,
    Linear,
    Periodic,
    Polynomial,
    Product,
    Similarity,
    Sum,
    as_kernel,
)
from helpers.models.kernels.ridge import (
    KernelRidge,
    KernelRidgeClassifier,
    KernelRidgeRegressor,
    scaled_rbf,
)
from helpers.models.kernels.solvers import draw_landmarks, gram_matrix, kernel_times, whitener

__all__ = [
    "ArcCosine",
    "Constant",
    "Custom",
    "Kernel",
    "KernelRidge",
    "KernelRidgeClassifier",
    "KernelRidgeRegressor",
    "Linear",
    "Periodic",
    "Polynomial",
    "Product",
    "RBF",
    "Similarity",
    "Sum",
    "as_kernel",
    "draw_landmarks",
    "gram_matrix",
    "kernel_times",
    "scaled_rbf",
    "whitener",
]
