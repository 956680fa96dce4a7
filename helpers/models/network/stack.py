"""Gradient descent on a stack of same-shaped networks, at the cost in NumPy calls of one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise, repeat

import numpy as np
from numpy.random import Generator

from helpers.arrays import Array, chunks
from helpers.models.network.activations import Activation
from helpers.models.network.backprop import Layers, Passes, layer_outputs, padded
from helpers.models.network.losses import Loss
from helpers.models.network.optimizers import Optimizer

# Numbers held by one stack's step and by its epoch. The first keeps a step in the processor's
# cache, and the second bounds memory.
STEP_BUDGET = 2**18
EPOCH_BUDGET = 2**20


@dataclass
class Recipe:
    """Checked training settings. `l2`, `l1` and `biases` have an entry for each layer."""

    sizes: tuple[int, ...]
    activation: Activation
    loss: Loss
    optimizer: Optimizer
    learning_rate: float
    momentum: float
    batch_size: int | None
    l2: list[float]
    l1: list[float]
    biases: list[bool]

    @cached_property
    def shapes(self) -> list[tuple[int, int]]:
        """Each layer's padded matrix: a row for each unit, its weights and then its bias."""
        return [(padded(n_out), padded(n_in + 1)) for n_in, n_out in pairwise(self.sizes)]

    @cached_property
    def n_weights(self) -> int:
        return sum(rows * columns for rows, columns in self.shapes)

    def stack_height(self, n: int) -> int:
        """Return how many networks to train together on n examples."""
        step = min(self.batch_size or n, n) * sum(self.sizes) + 2 * self.n_weights
        return max(1, min(STEP_BUDGET // step, EPOCH_BUDGET // (n * self.sizes[-1])))

    def seconds_an_epoch(self, n: int) -> float:
        """Guess the time of one network's arithmetic on n examples."""
        return 1e-10 * n * (self.n_weights + 10 * sum(self.sizes))

    def matrices_in(self, flat: Array) -> list[Array]:
        """View each row of `flat` as the padded matrix of every layer of one network."""
        ends = list(accumulate((rows * columns for rows, columns in self.shapes), initial=0))
        return [
            flat[:, a:b].reshape(-1, *shape) for (a, b), shape in zip(pairwise(ends), self.shapes)
        ]

    def layers_in(self, matrices: list[Array]) -> Layers:
        """View padded matrices as the (W, b) of every layer."""
        parts = zip(matrices, pairwise(self.sizes))
        return [(M[:, :n_out, :n_in], M[:, :n_out, n_in, None]) for M, (n_in, n_out) in parts]


class Stack:
    """Networks whose weights share one array, so that an update is a single subtraction."""

    def __init__(self, recipe: Recipe, height: int, dtype: np.dtype, steps: int = 0) -> None:
        self.recipe, self.steps = recipe, steps
        self.state = np.zeros((3, height, recipe.n_weights), dtype)
        self.weights, self.memory = self.state[0], self.state[1:]
        self.gradient = np.zeros_like(self.weights)
        self.matrices = recipe.matrices_in(self.weights), recipe.matrices_in(self.gradient)
        self.layers, self.layer_gradients = map(recipe.layers_in, self.matrices)
        self.passes: dict[int, Passes] = {}  # by the size of the batch
        self.l2, self.l1 = (self._per_weight(p) if any(p) else None for p in (recipe.l2, recipe.l1))
        self.learnable = self._per_weight([1.0] * len(recipe.biases), recipe.biases)

    def train(self, X: Array, Y: Array, rngs: Sequence[Generator], epochs: int) -> Array:
        """Train on X (sets, n, d) and Y (sets, n, k): one set for all, or one for each network.

        Returns each epoch's mean loss, (epochs, networks). It stops early if all overflow.
        """
        losses = np.full((epochs, len(rngs)), np.nan)
        with np.errstate(all="ignore"):  # the caller reads divergence from the losses
            for epoch, (inputs, targets) in zip(range(epochs), self._epochs(X, Y, rngs)):
                parts = [self.step(x, targets[..., columns]) for x, columns in inputs]
                predicted = parts[0] if len(parts) == 1 else np.concatenate(parts, axis=-1)
                losses[epoch] = self.recipe.loss.value(predicted, targets).sum(axis=-1)
                if epoch % 16 == 15 and not np.isfinite(losses[epoch]).any():
                    break
        return losses / X.shape[1]

    def sample_loss(self, X: Array, Y: Array) -> Array:
        """Return each network's mean loss on a few rows, which is enough to see a runaway."""
        few, loss = slice(None, None, 1 + X.shape[1] // 16), self.recipe.loss
        with np.errstate(all="ignore"):
            z = layer_outputs(X[:, few].mT, self.layers, self.recipe.activation)[-1]
            return loss.value(loss.output(z), Y[:, few].mT).mean(axis=-1, dtype=float)

    def differentiate(self, x: Array, y: Array) -> Array:
        """Set `gradient` for the mean loss on one batch plus penalties; return the predictions."""
        recipe, batch = self.recipe, x.shape[-1]
        if batch not in self.passes:
            self.passes[batch] = Passes(recipe.sizes, *self.matrices, recipe.activation, x)
        predicted = recipe.loss.output(self.passes[batch].forward(x))
        self.passes[batch].backward(recipe.loss.slope(predicted, y))
        if self.l2 is not None:
            self.gradient += self.l2 * self.weights
        if self.l1 is not None:
            self.gradient += self.l1 * np.sign(self.weights)
        self.gradient *= self.learnable
        return predicted

    def step(self, x: Array, y: Array) -> Array:
        """Take one step downhill on one batch, and return the predictions made before it."""
        predicted, recipe = self.differentiate(x, y), self.recipe
        self.steps += 1
        direction = recipe.optimizer(self.gradient, self.memory, self.steps, recipe.momentum)
        self.weights -= recipe.learning_rate * direction
        if self.steps % 100 == 0:
            # Values that fade towards zero become subnormal, on which processors are very slow.
            self.state[np.abs(self.state) < 1e-25] = 0
        return predicted

    def _epochs(
        self, X: Array, Y: Array, rngs: Sequence[Generator]
    ) -> Iterator[tuple[Iterator[tuple[Array, slice]], Array]]:
        """For each epoch, yield its batches of inputs and their columns in its array of targets."""
        sets, n, _ = X.shape
        size = self.recipe.batch_size or n
        if size >= n:
            whole, targets = [(X.mT, slice(None))], np.ascontiguousarray(Y.mT)
            while True:
                yield iter(whole), targets
        rows, answers = X.reshape(sets * n, -1), Y.reshape(sets * n, -1)
        batches = list(chunks(n, size))
        while True:
            order = np.array([rng.permutation(n) for rng in rngs]) + n * np.arange(sets)[:, None]
            inputs = ((rows.take(order[:, batch], axis=0).mT, batch) for batch in batches)
            yield inputs, np.ascontiguousarray(answers.take(order, axis=0).mT)

    def _per_weight(self, on_weights: list[float], on_biases: Sequence[float] = ()) -> Array:
        """Spread a number for each layer over its weights, and another, or 0, over its biases."""
        flat = np.zeros_like(self.weights[:1])
        layers = self.recipe.layers_in(self.recipe.matrices_in(flat))
        for (W, b), for_W, for_b in zip(layers, on_weights, on_biases or repeat(0)):
            W[:], b[:] = for_W, for_b
        return flat
