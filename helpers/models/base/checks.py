"""Input checks shared by every estimator, so that the listed algorithms need none.

Some phrases are those that scikit-learn's `check_estimator` looks for.
"""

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
            f"X must have shape (n_samples, n_features), not {rows.shape}. Reshape your data: "
            "X.reshape(len(X), -1) for images or one feature, X.reshape(1, -1) for one sample."
        )
    if rows.size == 0:
        lacks = "feature" if len(rows) else "sample"
        raise ValueError(
            f"X is empty: it has 0 {lacks}(s) (shape={rows.shape}) while a minimum of 1 is "
            "required."
        )
    return rows


def columns_of(X: Any) -> list[Any] | None:
    """Return a data frame's column names. An array has none."""
    return list(X.columns) if hasattr(X, "columns") else None


def check_same_columns(found: list[Any] | None, expected: list[Any] | None) -> None:
    """Refuse columns that would be taken for others. Arrays have none, and go by position."""
    if found is None or expected is None or found == expected:
        return
    if set(found) == set(expected):
        raise ValueError(
            f"The columns come in another order than before, {_few(expected)}. "
            "Put them in that order with X[names]."
        )
    if all(isinstance(name, str) for name in found + expected):
        missing = [name for name in expected if name not in found]
        new = [name for name in found if name not in expected]
        raise ValueError(f"The columns differ. Missing: {_few(missing)}. New: {_few(new)}.")


def check_labels(y: ArrayLike, n_samples: int) -> tuple[Labels, Labels]:
    """Return the sorted classes in y, and for each sample the index of its class."""
    labels = _one_per_sample(np.asarray(_given(y)), n_samples)
    try:
        if np.any(labels != labels) or (labels.dtype.kind == "f" and np.isinf(labels).any()):
            raise ValueError("y contains NaN or infinity. Drop the rows that have no label.")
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
    targets = _as_finite_floats(_given(y), "y")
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


def _few(names: list[Any]) -> str:
    return ", ".join(map(repr, names[:8])) + ", …" * (len(names) > 8) or "none"


def _given(y: ArrayLike | None) -> ArrayLike:
    if y is None:
        raise ValueError("This model requires y to be passed, but the target y is None.")
    return y


def _as_finite_floats(values: ArrayLike, name: str) -> Array:
    try:
        array = np.asarray(values)
        if array.dtype.kind == "c":
            raise TypeError("Complex data not supported.")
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
