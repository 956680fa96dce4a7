"""Training many small networks as a stack, and one network of any size."""

import warnings
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import numpy as np
import torch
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
            X, y = _rings(n, dtype)
            task = f"{seeds} nets of {hidden}, {n:,} points, batch {batch}, {dtype}"
            model = MLPClassifier(hidden, learning_rate=RATE, epochs=epochs, batch_size=batch)
            ours = seconds(partial(fit_many, model, X, y, range(seeds)), repeats=5)
            loop = seconds(partial(_scikit_learn, model, X, y, seeds), repeats=1)
            mapped = seconds(partial(_vmap, model, hidden, X, y, seeds), repeats=2)
            yield Comparison(task, "a loop over scikit-learn's MLP", loop, ours, goal=10)
            yield Comparison(task, "`torch.vmap`", mapped, ours, goal=2)
    images, digits, _, _ = load_mnist()
    singles = [
        ("100 points", _rings(100, "float64"), MLPClassifier((16,), epochs=500, batch_size=100)),
        ("10,000 points", _rings(10_000, "float64"), MLPClassifier((64, 64), epochs=10)),
        ("MNIST", (images, digits), MLPClassifier((128,), learning_rate=0.001, epochs=1)),
    ]
    for name, data, model in singles:
        ours = seconds(partial(model.fit, *data), repeats=2)
        peer = seconds(partial(_scikit_learn, model, *data, 1), repeats=2)
        task = f"One net of {model.hidden_layer_sizes}, {name}"
        yield Comparison(task, "scikit-learn's MLP", peer, ours, goal=1)


def _rings(n: int, dtype: str) -> tuple[Array, Labels]:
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


def _vmap(model: MLPClassifier, hidden: tuple[int, ...], X: Array, y: Labels, seeds: int) -> None:
    """Map the loss and call backward once, which is faster than mapping torch.func.grad."""
    rows, labels = torch.from_numpy(X), torch.from_numpy(y)
    shapes = list(pairwise((X.shape[1], *hidden, 2)))
    Ws = [torch.randn(seeds, *shape, dtype=rows.dtype) / shape[0] ** 0.5 for shape in shapes]
    bs = [torch.zeros(seeds, shape[1], dtype=rows.dtype) for shape in shapes]
    optimizer = torch.optim.Adam([p.requires_grad_() for p in Ws + bs], RATE, fused=True)

    def scores(Ws: list[torch.Tensor], bs: list[torch.Tensor], h: torch.Tensor) -> torch.Tensor:
        for W, b in zip(Ws[:-1], bs):
            h = torch.relu(h @ W + b)
        return h @ Ws[-1] + bs[-1]

    mapped, size = torch.vmap(scores), model.batch_size or len(X)
    for _ in range(model.epochs):
        order = torch.rand(seeds, len(X)).argsort() if size < len(X) else None
        for batch in (
            [torch.arange(size).expand(seeds, -1)] if order is None else order.split(size, 1)
        ):
            optimizer.zero_grad()
            z = mapped(Ws, bs, rows[batch]).transpose(1, 2)  # classes second is the fast layout
            (seeds * torch.nn.functional.cross_entropy(z, labels[batch])).backward()
            optimizer.step()
