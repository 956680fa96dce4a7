"""Kernel ridge, exact and Nyström: fit on MNIST, then label the 10,000 test images."""

import tracemalloc
from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.kernel_approximation import Nystroem
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline

from helpers.arrays import Array
from helpers.datasets import load_mnist
from helpers.models.kernels import RBF, KernelRidgeClassifier, draw_landmarks
from tools.bench.timing import Comparison, seconds

GAMMA, ALPHA = 0.02, 0.01


class NystroemOnOurLandmarks(Nystroem):
    """So that a lucky draw of landmarks cannot tell the two accuracies apart."""

    def fit(self, X: Array, y: Array | None = None) -> Nystroem:
        return super().fit(X[draw_landmarks(len(X), self.n_components, seed=0)])


def comparisons() -> Iterator[Comparison]:
    X, y, X_test, y_test = load_mnist()
    one_hot = np.eye(10, dtype=X.dtype)[y]

    def run(model: Any, n: int, targets: Array, repeats: int) -> tuple[float, float]:
        answers = []
        cost = seconds(
            lambda: answers.append(model.fit(X[:n], targets[:n]).predict(X_test)), repeats
        )
        guess = answers[0].argmax(axis=1) if answers[0].ndim == 2 else answers[0]
        return cost, float(np.mean(guess == y_test))

    def compare(task: str, name: str, peer: Any, n: int, m: int | None, goal: int) -> Comparison:
        repeats = 3 if n <= 2000 else 1
        our_cost, our_score = run(KernelRidgeClassifier(RBF(GAMMA), ALPHA, m), n, y, repeats)
        peer_cost, peer_score = run(peer, n, one_hot, repeats)
        note = f"accuracy {our_score:.2%} against {peer_score:.2%}"
        return Comparison(task, name, peer_cost, our_cost, goal, note)

    for n in (2000, 6000):
        peer = KernelRidge(ALPHA, kernel="rbf", gamma=GAMMA)
        yield compare(f"Exact kernel ridge, {n:,} images", "`KernelRidge`", peer, n, None, 2)
    for n, m in ((10_000, 500), (60_000, 2000)):
        features = NystroemOnOurLandmarks(gamma=GAMMA, n_components=m)
        peer = make_pipeline(features, Ridge(ALPHA, fit_intercept=False))
        task = f"Nyström, {n:,} images, {m:,} landmarks"
        yield compare(task, "`Nystroem` and `Ridge`", peer, n, m, 3)

    def megabytes(n: int) -> float:
        tracemalloc.start()
        KernelRidgeClassifier(RBF(GAMMA), ALPHA, n_landmarks=500).fit(X[:n], y[:n])
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak / 1e6

    task, tenth = "Nyström's working memory, 60,000 images", "itself on 6,000"
    yield Comparison(task, tenth, megabytes(6000), megabytes(60_000), goal=0.9, unit="MB")
