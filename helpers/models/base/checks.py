"""Input checks shared by every estimator, so that the listed algorithms need none."""

from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Array, Labels

Option = TypeVar("Option")


def check_features(X: ArrayLike) -> Array:
    """Return X as a finite (n, d) array: float32 if it was, otherwise float64."""
    if hasattr(X, "toarray"):
        raise TypeError("X is a sparse matrix. Convert it with X.toarray().")
    rows = _as_finite_floats(X, "X")
    if rows.ndim != 2:
        raise ValueError(
            f"X must have shape (n_samples, n_features), not {rows.shape}. Use "
            "X.reshape(len(X), -1) for images or one feature, X.reshape(1, -1) for one sample."
        )
    if rows.size == 0:
        raise ValueError(f"X is empty: its shape is {rows.shape}.")
    return rows


def check_labels(y: ArrayLike, n_samples: int) -> tuple[Labels, Labels]:
    """Return the sorted classes in y, and for each sample the index of its class."""
    labels = _one_per_sample(np.asarray(y), n_samples)
    try:
        if np.any(labels != labels):
            raise ValueError("y contains NaN. Drop the rows that have no label.")
        classes, indices = np.unique(labels, return_inverse=True)
    except TypeError as error:
        raise ValueError("y mixes kinds of label, or some labels are missing.") from error
    if classes.dtype.kind == "f" and np.any(classes != np.round(classes)):
        raise ValueError("y holds continuous values, not class labels. Use a regressor.")
    if len(classes) < 2:
        raise ValueError(f"y has only one class, {classes[0]}. A classifier needs two or more.")
    return classes, indices


def check_targets(y: ArrayLike, n_samples: int) -> Array:
    """Return regression targets as finite floats of shape (n,) or (n, outputs)."""
    targets = _as_finite_floats(y, "y")
    return _one_per_sample(targets, n_samples, dimensions=(1, 2))


def check_count(name: str, value: Any, least: int = 1) -> int:
    """Return `value` if it is a whole number of at least `least`."""
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}.")
    return int(value)


def check_number(name: str, value: Any, least: float = 0.0, below: float = np.inf) -> float:
    """Return `value` if least <= value < below."""
    if not isinstance(value, Real) or not least <= float(value) < below:
        limit = "" if below == np.inf else f" and below {below:g}"
        raise ValueError(f"{name} must be a number of at least {least:g}{limit}, not {value!r}.")
    return float(value)


def choose(name: str, value: str | Option, options: Mapping[str, Option]) -> Option:
    """Look up an option by its name; a reader's own function or object passes through."""
    if isinstance(value, str | Real) or value is None:
        if value not in options:
            raise ValueError(f"{name} must be one of {list(options)} or your own, not {value!r}.")
        return options[str(value)]
    return value


def _as_finite_floats(values: ArrayLike, name: str) -> Array:
    try:
        array = np.asarray(values)
        if array.dtype != np.float32:
            array = array.astype(np.float64, copy=False, casting=_casting(array))
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be a rectangular array of real numbers: {error}") from error
    if not _all_finite(array):
        raise ValueError(f"{name} contains NaN or infinity. Fill in or drop those values first.")
    return array


def _all_finite(array: Array) -> bool:
    # A sum of squares reveals any NaN or infinity in one pass, unless it overflows by itself.
    with np.errstate(all="ignore"):
        squares = np.vecdot(array, array) if array.ndim else array
    return bool(np.isfinite(squares).all() or np.isfinite(array).all())


def _casting(array: Array) -> Any:
    return "unsafe" if array.dtype == object else "same_kind"


def _one_per_sample(y: Array, n_samples: int, dimensions: tuple[int, ...] = (1,)) -> Array:
    if y.ndim not in dimensions or len(y) != n_samples:
        raise ValueError(f"y needs one entry for each of {n_samples} rows, not shape {y.shape}.")
    return y
