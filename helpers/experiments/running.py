"""The three things that every experiment does: repeat, time, and choose on validation data."""

import time
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from numbers import Integral, Real
from typing import Any, NamedTuple, TypeVar

import numpy as np

Result = TypeVar("Result")


def seeds_from(seed: int, count: int) -> list[int]:
    """Derive `count` seeds from one. Another `seed` gives an unrelated list."""
    return [int(word >> 1) for word in np.random.SeedSequence(seed).generate_state(count)]


def repeat(run: Callable[..., Any], seeds: Iterable[int], **settings: Any) -> Any:
    """Call `run(seed, **settings)` for each seed, and gather what it returns.

    Numbers or arrays become one array, whose first axis is the seed. A dictionary or tuple of
    them becomes a dictionary or tuple of such arrays. Anything else, such as models, is listed.
    """
    if isinstance(seeds, Integral):
        raise TypeError(f"repeat needs a list of seeds, such as seeds_from(SEED, {seeds}).")
    results = {}
    for seed in seeds:
        if seed in results:
            raise ValueError(f"The seed {seed} comes twice, so one run would count as two.")
        results[seed] = run(seed, **settings)
    if not results:
        raise ValueError("There is nothing to repeat: the list of seeds is empty.")
    return _gathered(list(results.values()))


def timed(work: Callable[..., Result], *arguments: Any, **settings: Any) -> tuple[Result, float]:
    """Return the result of `work(*arguments, **settings)`, and its processor seconds.

    The work is held to one core, so that costs can be compared between models and computers.
    """
    from threadpoolctl import threadpool_limits  # imported here because the browser lacks it

    with threadpool_limits(1):
        started = time.process_time()
        return work(*arguments, **settings), time.process_time() - started


class Pick(NamedTuple):
    """The winner's name, the winner as it was fitted, and every candidate's validation score."""

    name: Any
    model: Any
    scores: dict[Any, float]


def pick_on_validation(
    candidates: Mapping[Any, Any], train: tuple[Any, Any], validation: tuple[Any, Any]
) -> Pick:
    """Fit each candidate on `train`, and keep the first that scores highest on `validation`.

    Both are pairs (X, y). A candidate is a model with `fit` and `score`, of which a copy is
    fitted, or a function (X, y) that returns a fitted model. Test the winner afterwards, once.
    """
    if not (isinstance(candidates, Mapping) and candidates):
        raise TypeError("Give the candidates names, as in {C: SVC(C=C) for C in (1, 10)}.")
    scores: dict[Any, float] = {}
    for name, candidate in candidates.items():
        model = deepcopy(candidate).fit(*train) if hasattr(candidate, "fit") else candidate(*train)
        score = float(model.score(*validation))
        if np.isnan(score):
            raise ValueError(f"The validation score of {name!r} is NaN.")
        if not scores or score > max(scores.values()):
            best = Pick(name, model, scores)
        scores[name] = score
    return best


def _gathered(results: list[Any]) -> Any:
    first = results[0]
    if first is None:
        raise ValueError("The run returned nothing. Does it end with `return`?")
    if isinstance(first, Mapping):
        if any(result.keys() != first.keys() for result in results):
            raise ValueError("Every run must return the same names.")
        return {name: _gathered([result[name] for result in results]) for name in first}
    if isinstance(first, tuple):
        return tuple(_gathered(list(part)) for part in zip(*results, strict=True))
    if isinstance(first, Real | np.generic | np.ndarray | list):
        if len({np.shape(result) for result in results}) > 1:
            raise ValueError("Every run must return the same shape.")
        return np.array(results)
    return results
