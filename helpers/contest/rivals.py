"""The six rivals, and the eight settings that each may try.

A rival's `fit` trains one `design` and yields a predictor at each of several `stops`. Boosting and
the network pass their early stops on the way to the last, so those settings cost almost nothing.
"""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from helpers.arrays import Array
from helpers.contest.task import Task
from helpers.models.kernels import RBF, KernelRidgeClassifier, KernelRidgeRegressor, scaled_rbf
from helpers.models.network import MLPClassifier, MLPRegressor

KERNEL_ROWS = 4_000  # its time grows as the cube of this
HIDDEN_UNITS, BATCH_SIZE, NETWORK_STEP = (64, 64), 128, 0.005
WINDOW, LEVEL = 20, 0.001  # epochs, and a share of the first loss

Predictor = Callable[[Array], Array]


@dataclass(frozen=True)
class Lesson:
    """What a rival learns from."""

    X: Array
    y: Array
    task: Task
    seed: int


@dataclass(frozen=True)
class Rival:
    """A family of models. `wording` turns a design and a stop into words."""

    name: str
    family: str
    fit: Callable[[Lesson, Any, Sequence[Any]], Iterator[Predictor]]
    designs: Sequence[Any]
    stops: Sequence[Any]
    wording: str

    def learn(self, lesson: Lesson, design: Any, stops: Sequence[Any]) -> Iterator[Predictor]:
        """Do as `fit`, even if some classes are not among the lesson's rows."""
        n_classes = lesson.task.n_classes
        if not n_classes or len(present := np.unique(lesson.y)) == n_classes:
            return self.fit(lesson, design, stops)
        if len(present) == 1:
            return _baseline(lesson, None, [1] * len(stops))
        task = replace(lesson.task, n_classes=len(present))
        fewer = replace(lesson, y=np.searchsorted(present, lesson.y), task=task)
        places = np.eye(n_classes)[present]
        return (partial(_among_all, predict, places) for predict in self.fit(fewer, design, stops))


def rivals(task: Task, n_rows: int, in_time_order: bool = False) -> list[Rival]:
    """Return the rivals for a table of this size, simplest first."""
    penalties = [1000, 300, 100, 10, 1, 0.1, 0.01, 0.001]
    counts = [50, 15, 5, 1] if n_rows >= 200 else [10, 5, 3, 1]
    rounds = [_most_rounds(task) // part for part in (8, 4, 2, 1)]
    epochs = [int(np.clip(400_000 // n_rows, 54, 540)) // part for part in (27, 9, 3, 1)]
    # A forecast has to beat "the same as lately", which is far harder than "the same as ever".
    shares, plain = [1.0], "ignores every column"
    if in_time_order:
        shares, plain = (
            [1, 0.25, 0.05, 0],
            "repeats the latest {1:.0%} of the rows, or the last one",
        )
    return [
        Rival("baseline", "baseline", _baseline, [None], shares, plain),
        Rival("linear", "linear", _linear, [None], penalties, "penalty {1}"),
        Rival(
            "neighbours", "neighbours", _neighbours, ["uniform", "distance"], counts,
            "{1} neighbours, {0} weights",
        ),
        Rival("kernel", "kernel", _kernel, [0.1, 0.3, 1, 3], [1, 0.03], "γ × {0}, penalty {1}"),
        Rival("boosted trees", "trees", _trees, [5, 20], rounds, "{1} rounds, {0} leaves"),
        Rival("network", "network", _network, [0.01, 0.0001], epochs, "≤ {1} epochs, penalty {0}"),
    ]  # fmt: skip


def booster(task: Task, n_rows: int, seed: int) -> Any:
    """Return boosted trees whose leaves and rounds are still to be set."""
    kind = HistGradientBoostingClassifier if task.n_classes else HistGradientBoostingRegressor
    return kind(
        learning_rate=min(0.3, 20 / _most_rounds(task)),
        min_samples_leaf=int(np.clip(n_rows // 50, 2, 20)),
        l2_regularization=1,
        early_stopping=False,
        random_state=seed,
    )


def _most_rounds(task: Task) -> int:
    """Beyond two classes a round grows a tree for each class, so take fewer, longer steps."""
    return 200 if task.n_classes <= 2 else max(40, 400 // task.n_classes)


def _baseline(lesson: Lesson, _design: None, shares: Sequence[float]) -> Iterator[Predictor]:
    for share in shares:
        latest = lesson.y[-max(1, round(share * len(lesson.y))) :]
        yield partial(_always, lesson.task.as_outputs(latest).mean(axis=0))


def _always(outputs: Array, X: Array) -> Array:
    return np.broadcast_to(outputs, (len(X), *outputs.shape))


def _among_all(predict: Predictor, places: Array, X: Array) -> Array:
    return predict(X) @ places


def _linear(lesson: Lesson, _design: None, penalties: Sequence[float]) -> Iterator[Predictor]:
    logistic = LogisticRegression(max_iter=300, warm_start=True)
    precise = replace(lesson, X=lesson.X.astype(float))  # collinear columns defeat float32
    for penalty in penalties:
        model = logistic.set_params(C=1 / penalty) if lesson.task.n_classes else Ridge(penalty)
        yield _fitted(model, precise)


def _neighbours(lesson: Lesson, weights: str, counts: Sequence[int]) -> Iterator[Predictor]:
    kind = KNeighborsClassifier if lesson.task.n_classes else KNeighborsRegressor
    for count in counts:
        yield _fitted(kind(min(count, len(lesson.y)), weights=weights, algorithm="brute"), lesson)


def _kernel(lesson: Lesson, sharpness: float, penalties: Sequence[float]) -> Iterator[Predictor]:
    rows = _sample_keeping_classes(lesson, KERNEL_ROWS)
    X, y = lesson.X[rows], lesson.y[rows]
    kernel = RBF(sharpness * scaled_rbf(X).gamma)
    for penalty in penalties:
        if lesson.task.n_classes:
            yield KernelRidgeClassifier(kernel, penalty).fit(X, y).class_scores
        else:
            yield KernelRidgeRegressor(kernel, penalty).fit(X, y).predict


def _trees(lesson: Lesson, leaves: int, rounds: Sequence[int]) -> Iterator[Predictor]:
    model = booster(lesson.task, len(lesson.y), lesson.seed)
    model.set_params(max_leaf_nodes=leaves, max_iter=rounds[-1]).fit(lesson.X, lesson.y)
    stages = model.staged_predict_proba if lesson.task.n_classes else model.staged_predict
    yield from (partial(_stage, stages, count) for count in rounds[:-1])
    yield _predictor(model, lesson.task)


def _stage(stages: Callable[[Array], Iterator[Array]], count: int, X: Array) -> Array:
    return next(islice(stages(X), count - 1, None))


def _network(lesson: Lesson, penalty: float, epochs: Sequence[int]) -> Iterator[Predictor]:
    kind = MLPClassifier if lesson.task.n_classes else MLPRegressor
    network = kind(HIDDEN_UNITS, batch_size=BATCH_SIZE, alpha=penalty, random_state=lesson.seed)
    network.set_params(learning_rate=NETWORK_STEP).initialize(lesson.X, lesson.y)
    for count in epochs:
        # The last tenth is taken in small steps, which settles the jitter of minibatches.
        settling = max(1, count // 10)
        while (done := len(network.loss_curve_)) < count - settling and not _has_levelled(network):
            network.partial_fit(
                lesson.X, lesson.y, min(count - settling - done, WINDOW - done % WINDOW)
            )
        settled = deepcopy(network).set_params(learning_rate=NETWORK_STEP / 10)
        yield _predictor(
            settled.partial_fit(lesson.X, lesson.y, min(settling, max(1, done // 9))), lesson.task
        )


def _has_levelled(network: Any) -> bool:
    """Has the loss, averaged over a window of epochs, all but stopped falling?"""
    losses = network.loss_curve_
    if len(losses) < 2 * WINDOW or len(losses) % WINDOW:
        return False
    return np.mean(losses[-2 * WINDOW : -WINDOW]) - np.mean(losses[-WINDOW:]) < LEVEL * losses[0]


def _fitted(model: Any, lesson: Lesson) -> Predictor:
    return _predictor(model.fit(lesson.X, lesson.y), lesson.task)


def _predictor(model: Any, task: Task) -> Predictor:
    return model.predict_proba if task.n_classes else model.predict


def _sample_keeping_classes(lesson: Lesson, size: int) -> Array:
    order = np.random.default_rng(lesson.seed).permutation(len(lesson.y))
    if not lesson.task.n_classes:
        return order[:size]
    _, first_of_each = np.unique(lesson.y[order], return_index=True)
    return np.union1d(order[:size], order[first_of_each])
