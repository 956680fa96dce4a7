"""Compares what an answer returns with a reference, and says how it differs."""

import inspect
from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any

import numpy as np

Answer = Callable[..., Any]
Mistake = tuple[Any, str]  # what a known slip returns, and the hint for it
SIZES = (2, 3, 4, 5, 7, 10, 16, 23)  # of generated cases
GENERAL = "It passes the small example, but not this case."


class Hint(Exception):
    """The answer is wrong, and this is what to look at."""


def close(result: Any, expected: Any, tolerance: float = 1e-6) -> bool:
    """Does the result have the expected shape and values? A tuple is compared part by part."""
    if isinstance(expected, tuple):
        return _has_parts(result, expected) and all(
            close(part, wanted, tolerance) for part, wanted in zip(result, expected)
        )
    values = as_numbers(result)
    if values is None or values.shape != np.shape(expected):
        return False
    return np.allclose(values, expected, rtol=max(tolerance, 1e-5), atol=tolerance)


def as_numbers(result: Any) -> np.ndarray | None:
    """Return the result as an array of floats, or None if it is not one."""
    try:
        return np.asarray(result).astype(float, casting="same_kind")
    except (TypeError, ValueError):
        return None


def judge(answer: Answer, reference: Answer, tolerance: float = 1e-6) -> Callable[..., None]:
    """Return `same(arguments, hint, *mistakes)`, which raises a Hint unless the two agree.

    Each is given its own copy of the arguments. A known mistake gets its own hint.
    """

    def same(arguments: Sequence[Any], hint: str = GENERAL, *mistakes: Mistake) -> None:
        result, expected = answer(*deepcopy(arguments)), reference(*deepcopy(arguments))
        if close(result, expected, tolerance):
            return
        known = (why for wrong, why in mistakes if close(result, wrong, tolerance))
        hint = next(known, None) or f"{_shape_fault(result, expected)}{hint}"
        names = inspect.signature(reference).parameters
        given = ", ".join(f"{name} = {shown(value)}" for name, value in zip(names, arguments))
        raise Hint(f"{hint}\nGiven: {given}\nYours: {shown(result)}\nRight: {shown(expected)}")

    return same


def shown(value: Any) -> str:
    """Return a value in one short line. A function is described by its docstring."""
    if callable(value):
        return value.__doc__ or "a function"
    numbers = as_numbers(value)
    if numbers is not None:
        if numbers.size > 25:
            return f"an array of shape {numbers.shape} that starts {shown(numbers.flat[:4])}"
        if numbers.ndim == 0:
            return f"{float(numbers):z.5g}"
        return f"[{', '.join(map(shown, numbers))}]"
    if isinstance(value, tuple | list):
        return f"({', '.join(map(shown, value[:4]))}{', …' * (len(value) > 4)})"
    return repr(value)[:200]


def _has_parts(result: Any, expected: tuple[Any, ...]) -> bool:
    return isinstance(result, tuple | list) and len(result) == len(expected)


def _shape_fault(result: Any, expected: Any) -> str:
    if isinstance(expected, tuple):
        if not _has_parts(result, expected):
            return f"Return {len(expected)} things here, as a tuple or a list. "
        return next(filter(None, map(_shape_fault, result, expected)), "")
    values, wanted = as_numbers(result), np.shape(expected)
    if values is not None and values.shape == wanted:
        return ""
    needed = f"an array of shape {wanted}" if wanted else "one number"
    found = f"a {type(result).__name__}" if values is None else f"shape {values.shape}"
    return f"Expected {needed}, not {found}. "
