"""Ways to move prototypes after seeing which training rows they get wrong."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from helpers.arrays import Array, Labels


@dataclass
class Round:
    """What a rule may look at. Classes are numbered from 0."""

    X: Array  # (n, d) training rows
    y: Labels  # (n,) their classes
    guess: Labels  # (n,) the class of the nearest prototype
    prototypes: Array  # (k, d)
    weights: Array  # (n,) all 1 at first; a rule may change them for later rounds


Rule = Callable[[Round, float], Array]


def class_means(X: Array, y: Labels, weights: Array) -> Array:
    """Return the weighted mean of the rows of each class, as a (k, d) array."""
    share = (y == np.unique(y)[:, None]) * weights  # (k, n)
    share = share / share.sum(axis=1, keepdims=True)
    return share.astype(X.dtype) @ X


def reweight(now: Round, step: float, shrink: float = 0.0) -> Array:
    """Multiply the weight of each misfit by 1 + step, and average again."""
    now.weights[now.guess != now.y] *= 1 + step
    now.weights += shrink * (1 - now.weights)  # optional: pull every weight back toward 1
    return class_means(now.X, now.y, now.weights)


def blend(now: Round, step: float) -> Array:
    """Move each prototype part of the way to the mean of its class's misfits."""
    moved = now.prototypes.copy()
    for label, p in enumerate(now.prototypes):
        misfits = now.X[(now.y == label) & (now.guess != label)]
        if len(misfits):
            moved[label] = p + step * (misfits.mean(axis=0) - p)
    return moved


def push(now: Round, step: float) -> Array:
    """Move each prototype toward its class's misfits and away from the rows it took wrongly."""
    moved = now.prototypes.copy()
    for label, p in enumerate(now.prototypes):
        own, taken = now.y == label, now.guess == label
        misfits, impostors = now.X[own & ~taken], now.X[taken & ~own]
        pull = (misfits - p).sum(axis=0) - (impostors - p).sum(axis=0)
        moved[label] = p + step * pull / own.sum()
    return moved


RULES: dict[str, Rule] = {"reweight": reweight, "blend": blend, "push": push}
