"""Many networks against `torch.vmap`, in wall time, with each side's default threads."""

import time
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import torch

from helpers.arrays import Array, Labels
from helpers.models.network import MLPClassifier, fit_many
from tools.bench.networks import RATE, STACKS, rings
from tools.bench.timing import Comparison, seconds

FULL_BATCHES = [(40, (10, 10, 10), 300, 300, 200), (12, (48, 48), 700, 700, 60)]
GOALS = {"float32": 4, "float64": 2}


def comparisons() -> Iterator[Comparison]:
    wall = partial(seconds, repeats=7, clock=time.perf_counter)
    for seeds, hidden, n, batch, epochs in FULL_BATCHES + STACKS:
        for dtype, goal in GOALS.items():
            X, y = rings(n, dtype)
            task = f"{seeds} nets of {hidden}, {n:,} points, batch {batch}, {dtype}"
            model = MLPClassifier(hidden, learning_rate=RATE, epochs=epochs, batch_size=batch)
            ours = wall(partial(fit_many, model, X, y, range(seeds)))
            mapped = wall(partial(_vmap, model, hidden, X, y, seeds))
            yield Comparison(task, "`torch.vmap`", mapped, ours, goal, "wall time, all cores")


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
