"""Time to 99% on MNIST without backpropagation, against the chapter's LeNet-5."""

import time
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from sklearn.neighbors import KNeighborsClassifier

from helpers.arrays import Array, Labels
from helpers.datasets import load_mnist
from helpers.models.convolution import ConvFeatureClassifier
from helpers.models.prototypes import nearest_rows
from helpers.torch_training import outputs, train
from tools.bench.timing import Comparison, seconds
from tools.notebooks import read

CHAPTER = Path(__file__).parents[2] / "book" / "pixel-similarity" / "without-backprop.ipynb"
TARGET = 0.99
Predictor = Callable[[Array], Labels]


def chapter_lenet() -> Callable[[], torch.nn.Module]:
    """Return the function that builds LeNet-5, from the cell that defines it."""
    (source,) = (cell.source for cell in read(CHAPTER).cells if "def lenet(" in cell.source)
    names: dict[str, Any] = {}
    exec(source, names)
    return names["lenet"]


def comparisons() -> Iterator[Comparison]:
    X, y, X_test, y_test = load_mnist()
    lenet = chapter_lenet()

    def by_backprop(epochs: int) -> Predictor:
        torch.manual_seed(0)
        train(net := lenet(), X, y, epochs)
        return lambda images: outputs(net, images).argmax(axis=1)

    def by_one_solve(n_filters: int) -> Predictor:
        return ConvFeatureClassifier(n_filters, deskew=True).fit(X, y).predict

    def first_to_target(fit: Callable[[int], Predictor], sizes: Sequence[int]) -> tuple[float, str]:
        """Time only the smallest fit that reaches the target; the failures are free to both."""
        for size in sizes:
            started = time.process_time()
            predict = fit(size)
            cost = time.process_time() - started
            if (accuracy := np.mean(predict(X_test) == y_test)) >= TARGET:
                return cost, f"{accuracy:.2%} with {size}"
        raise RuntimeError(f"{fit.__name__} did not reach {TARGET:.0%} with any of {sizes}.")

    train(lenet(), X[:1000], y[:1000], 1)  # torch's first step loads more of torch
    theirs, their_note = first_to_target(by_backprop, [1, 2, 3, 4, 6])
    ours, our_note = first_to_target(by_one_solve, [32, 48, 64, 96, 160])
    note = f"{our_note} filters; {their_note} epochs; one seed"
    yield Comparison("Fit MNIST to 99.0% on the test set", "LeNet-5", theirs, ours, 2, note)

    model = ConvFeatureClassifier(deskew=True)
    small, large = (peak_megabytes(partial(model.fit, X[:n], y[:n])) for n in (6000, 60_000))
    task = "Fixed filters, memory to fit 60,000 images"
    yield Comparison(task, "itself on 6,000", small, large, 0.9, "it should not grow", "MB")

    for n in (6000, 60_000):
        peer = KNeighborsClassifier(1).fit(X[:n], y[:n])
        library = seconds(partial(peer.predict, X_test[:5000]), repeats=1)
        pruned = seconds(partial(nearest_rows, X_test[:5000], X[:n]), repeats=1)
        task = f"Exact 1-NN, 5,000 images among {n:,}"
        yield Comparison(task, "`KNeighborsClassifier`", library, pruned, goal=2)


def peak_megabytes(work: Callable[[], object]) -> float:
    """Return the most memory that `work` holds at once, beyond its inputs."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6
