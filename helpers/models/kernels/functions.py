"""The similarity functions, and their sums and products."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Array
from helpers.models.base import (
    Estimator,
    check_count,
    check_features,
    check_number,
    check_same_columns,
    columns_of,
)

Similarity = Callable[[Array, Array], Array]
NO_NEGATIVE_WEIGHTS = (
    "Kernels cannot be subtracted or given a negative weight: the result can have negative "
    "eigenvalues, and then it is not the dot product of any features."
)


class Kernel(Estimator):
    """A subclass defines `matrix`. Its arguments can be tuned as, say, `kernel__gamma`."""

    def matrix(self, X: Array, Z: Array) -> Array:
        """Return a new array of k(x, z) for each row x of X and z of Z."""
        raise NotImplementedError

    def against(self, Z: Array) -> Callable[[Array], Array]:
        """Return X -> matrix(X, Z), for many blocks X. A subclass may prepare Z just once."""
        return lambda X: self.matrix(X.astype(np.result_type(X, Z), copy=False), Z)

    def __call__(self, X: ArrayLike, Z: ArrayLike | None = None) -> Array:
        """Return the kernel matrix between X and Z, or between X and itself."""
        check_same_columns(columns_of(Z), columns_of(X))
        rows = check_features(X)
        columns = rows if Z is None else check_features(Z)
        if rows.shape[1] != columns.shape[1]:
            raise ValueError(f"X has {rows.shape[1]} features, but Z has {columns.shape[1]}.")
        dtype = np.result_type(rows, columns)
        return self.matrix(rows.astype(dtype, copy=False), columns.astype(dtype, copy=False))

    def __add__(self, other: Similarity | float) -> "Kernel":
        return Sum(self, as_kernel(other))

    def __radd__(self, other: Similarity | float) -> "Kernel":
        return Sum(as_kernel(other), self)

    def __mul__(self, other: Similarity | float) -> "Kernel":
        return Product(self, as_kernel(other))

    def __rmul__(self, other: Similarity | float) -> "Kernel":
        return Product(as_kernel(other), self)

    def __sub__(self, other: Any = None) -> NoReturn:
        raise ValueError(NO_NEGATIVE_WEIGHTS)

    __rsub__ = __neg__ = __sub__


def as_kernel(value: Any) -> Kernel:
    """Return a kernel as it is, a number as a constant kernel, and a function wrapped."""
    if isinstance(value, Kernel):
        return value
    if isinstance(value, Real):
        return Constant(float(value))
    if callable(value) and not isinstance(value, type):
        return Custom(value)
    raise ValueError(f"A kernel is an object such as RBF(gamma=1.0) or a function, not {value!r}.")


@dataclass(repr=False)
class Constant(Kernel):
    """k(x, z) = value."""

    value: float = 1.0

    def __post_init__(self) -> None:
        if isinstance(self.value, Real) and self.value < 0:
            raise ValueError(NO_NEGATIVE_WEIGHTS)
        check_number("value", self.value)

    def matrix(self, X: Array, Z: Array) -> Array:
        self.__post_init__()  # set_params may have changed the value
        return np.full((len(X), len(Z)), self.value, dtype=X.dtype)


@dataclass(repr=False)
class Linear(Kernel):
    """k(x, z) = x·z."""

    def matrix(self, X: Array, Z: Array) -> Array:
        return X @ Z.T


@dataclass(repr=False)
class Polynomial(Kernel):
    """k(x, z) = (gamma·x·z + offset)^degree."""

    degree: int = 2
    gamma: float = 1.0
    offset: float = 1.0

    def matrix(self, X: Array, Z: Array) -> Array:
        K = check_number("gamma", self.gamma) * X @ Z.T
        K += check_number("offset", self.offset)
        K **= check_count("degree", self.degree)
        return K


@dataclass(repr=False)
class RBF(Kernel):
    """The Gaussian kernel, k(x, z) = exp(−gamma·|x − z|²)."""

    gamma: float = 1.0

    def matrix(self, X: Array, Z: Array) -> Array:
        return self.against(Z)(X)

    def against(self, Z: Array) -> Callable[[Array], Array]:
        # The exponent is 2γ x·z − γ|x|² − γ|z|², which one matrix product can give whole.
        gamma, origin = check_number("gamma", self.gamma), Z.mean(axis=0)
        centred = Z - origin
        z_term = gamma * np.vecdot(centred, centred)
        if z_term.max() * np.finfo(Z.dtype).eps > 1e-5:  # the three terms would cancel
            if Z.dtype == np.float64:
                return lambda X: np.exp([-gamma * np.vecdot(Z - x, Z - x) for x in X])
            precise = self.against(Z.astype(np.float64))
            return lambda X: precise(X).astype(np.result_type(X, Z))
        # Features that are constant in Z add nothing to x·z. Two spare columns carry the lengths.
        columns = np.append(np.flatnonzero(centred.any(axis=0)), [0, 0])
        right = centred.take(columns, axis=1)
        right *= 2 * gamma
        right[:, -2], right[:, -1] = 1, -z_term

        def similarities(X: Array) -> Array:
            X = X - origin
            left = X.take(columns, axis=1)
            left[:, -2], left[:, -1] = -gamma * np.vecdot(X, X), 1
            K = left @ right.T
            return np.exp(np.minimum(K, 0, out=K), out=K)

        return similarities


@dataclass(repr=False)
class Periodic(Kernel):
    """The Gaussian kernel after wrapping each feature round a circle of radius 1.

    k(x, z) = exp(−4·gamma·Σ sin²(π(x_j − z_j)/period)), which is valid in any dimension.
    """

    period: float = 1.0
    gamma: float = 1.0

    def matrix(self, X: Array, Z: Array) -> Array:
        if check_number("period", self.period) == 0:
            raise ValueError("period must be above 0.")
        return RBF(self.gamma).matrix(self._wrap(X), self._wrap(Z))

    def _wrap(self, X: Array) -> Array:
        angles = 2 * np.pi / self.period * X.astype(np.float64)
        return np.hstack([np.cos(angles), np.sin(angles)]).astype(X.dtype)


@dataclass(repr=False)
class ArcCosine(Kernel):
    """The kernel of `depth` infinitely wide layers of random ReLU units.

    One layer gives 2·E[relu(w·x) relu(w·z)] for standard normal w, which is
    |x||z|(sin θ + (π − θ) cos θ)/π, where θ is the angle between x and z.
    """

    depth: int = 1

    def matrix(self, X: Array, Z: Array) -> Array:
        lengths = np.outer(np.linalg.norm(X, axis=1), np.linalg.norm(Z, axis=1))
        cosine = X @ Z.T / np.where(lengths > 0, lengths, 1)
        for _ in range(check_count("depth", self.depth)):
            angle = np.arccos(cosine.clip(-1, 1))
            cosine = (np.sin(angle) + (np.pi - angle) * cosine) / np.pi
        return lengths * cosine


@dataclass(repr=False)
class Custom(Kernel):
    """A reader's own function (X, Z) -> matrix."""

    function: Similarity

    def matrix(self, X: Array, Z: Array) -> Array:
        K = np.array(self.function(X, Z), dtype=X.dtype)
        if K.shape != (len(X), len(Z)):
            raise ValueError(
                f"A kernel takes two tables of rows and returns shape {(len(X), len(Z))}, "
                f"one entry for each pair, not {K.shape}."
            )
        if not np.isfinite(K).all():
            raise ValueError("The kernel function returned NaN or infinity.")
        return K


@dataclass(repr=False)
class Sum(Kernel):
    """The features of both kernels, side by side."""

    left: Kernel
    right: Kernel

    def matrix(self, X: Array, Z: Array) -> Array:
        return self.left.matrix(X, Z) + self.right.matrix(X, Z)

    def __repr__(self) -> str:
        return f"({self.left!r} + {self.right!r})"


@dataclass(repr=False)
class Product(Kernel):
    """Every feature of one kernel times every feature of the other."""

    left: Kernel
    right: Kernel

    def matrix(self, X: Array, Z: Array) -> Array:
        return self.left.matrix(X, Z) * self.right.matrix(X, Z)

    def __repr__(self) -> str:
        return f"{self.left!r} * {self.right!r}"
