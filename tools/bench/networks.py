"""Training many small networks as a stack, and one network of any size."""

import warnings
from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn import neural_network

from helpers.arrays import Array, Labels
from helpers.datasets import load_mnist
from helpers.models.network import MLPClassifier, fit_many
from tools.bench.timing import Comparison, seconds

# Seeds, hidden layers, points, batch size and epochs.
STACKS = [(20, (8, 8, 8, 8), 250, 10, 10), (50, (4, 4), 200, 200, 150), (30, (32,), 1000, 50, 10)]
RATE = 0.01


def comparisons() -> Iterator[Comparison]:
    for seeds, hidden, n, batch, epochs in STACKS:
        for dtype in ("float32", "float64"):
            X, y = rings(n, dtype)
            task = f"{seeds} nets of {hidden}, {n:,} points, batch {batch}, {dtype}"
            model = MLPClassifier(hidden, learning_rate=RATE, epochs=epochs, batch_size=batch)
            ours = seconds(partial(fit_many, model, X, y, range(seeds)), repeats=5)
            loop = seconds(partial(_scikit_learn, model, X, y, seeds), repeats=1)
            yield Comparison(task, "a loop over scikit-learn's MLP", loop, ours, goal=10)
    images, digits, _, _ = load_mnist()
    singles = [
        ("100 points", rings(100, "float64"), MLPClassifier((16,), epochs=500, batch_size=100)),
        ("10,000 points", rings(10_000, "float64"), MLPClassifier((64, 64), epochs=10)),
        ("MNIST", (images, digits), MLPClassifier((128,), learning_rate=0.001, epochs=1)),
    ]
    for name, data, model in singles:
        ours = seconds(partial(model.fit, *data), repeats=2)
        peer = seconds(partial(_scikit_learn, model, *data, 1), repeats=2)
        task = f"One net of {model.hidden_layer_sizes}, {name}"
        yield Comparison(task, "scikit-learn's MLP", peer, ours, goal=1)


def rings(n: int, dtype: str) -> tuple[Array, Labels]:
    X = np.random.default_rng(0).normal(size=(n, 2)).astype(dtype)
    return X, (np.hypot(*X.T) > 1.2).astype(int)


def _scikit_learn(model: MLPClassifier, X: Array, y: Labels, seeds: int) -> None:
    for seed in range(seeds):
        peer = neural_network.MLPClassifier(
            model.hidden_layer_sizes,
            alpha=0,
            batch_size=model.batch_size,
            learning_rate_init=model.learning_rate,
            max_iter=model.epochs,
            n_iter_no_change=model.epochs,
            random_state=seed,
        )
        with warnings.catch_warnings(action="ignore"):  # it warns that the epochs ran out
            peer.fit(X, y)
