"""What the network classifier and regressor share: settings, weights and training."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Array, in_blocks
from helpers.models.base import (
    Estimator,
    check_count,
    check_features,
    check_number,
    choose,
    columns_of,
)
from helpers.models.network.activations import ActivationLike, as_activation
from helpers.models.network.backprop import Layers, layer_outputs
from helpers.models.network.initializers import INITIALIZERS, Initializer
from helpers.models.network.losses import Loss
from helpers.models.network.optimizers import OPTIMIZERS, Optimizer
from helpers.models.network.stack import STEP_BUDGET, Recipe
from helpers.models.network.training import gather, train_together, unstack


class DivergedError(ValueError):
    """Training ran away, so the network's weights mean nothing."""


@dataclass(eq=False, repr=False)
class Network(Estimator):
    """A fully connected network, trained by backpropagation.

    Training lowers: mean loss + (alpha / 2)·ΣW² + l1·Σ|W|. Biases are not penalised. Inputs and
    targets are used as given, so scale them to about ±1 first.

    Args:
        hidden_layer_sizes: the units in each hidden layer; () gives a linear model.
        activation: "relu", "tanh", "sigmoid", "sine", "linear", an `Activation`, or any
            function of an array, whose derivative is then found by finite differences.
        optimizer: "adam", "momentum", "sgd", or a function like those in `optimizers`.
        learning_rate: the step size η.
        epochs: passes over the data made by `fit`; with 0 it only draws the first weights.
        batch_size: examples in each step, reshuffled every epoch; None uses them all.
        random_state: seeds the first weights and the shuffling.
        alpha: the L2 penalty: one number, or one for each layer, the output layer last.
        l1: the L1 penalty, likewise: (0, 0.01) reaches only a shallow net's output weights.
        momentum: the share of past gradients that "momentum" and "adam" remember.
        init: "glorot", "he", "uniform" (±0.5), or a function like those in `initializers`.
        biases: whether layers have biases: one answer, or one for each layer.
        dtype: "float32" (faster) or "float64"; None follows X.

    Attributes:
        coefs_: each layer's weights, (inputs, units). Edit or replace them freely. Training
            makes new arrays, so ones that you kept earlier do not change.
        intercepts_: each layer's biases, (units,), likewise.
        loss_curve_: for each epoch, the mean loss met on its batches, without penalties.
        diverged_: None, or a sentence on how training ran away. `fit`, `partial_fit` and
            any use of such a network raise `DivergedError` with that sentence.
    """

    hidden_layer_sizes: Sequence[int] | int = (32,)
    activation: ActivationLike = "relu"
    optimizer: str | Optimizer = "adam"
    learning_rate: float = 0.01
    epochs: int = 200
    batch_size: int | None = 200
    random_state: int | None = 0
    alpha: float | Sequence[float] = 0.0
    l1: float | Sequence[float] = 0.0
    momentum: float = 0.9
    init: str | Initializer = "glorot"
    biases: bool | Sequence[bool] = True
    dtype: str | type | None = None

    def initialize(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Draw fresh weights for data like this, without training."""
        rows = check_features(X)
        return self._start(rows, columns_of(X), self._describe_targets(y, len(rows)))

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Draw fresh weights and train for `epochs`."""
        epochs = check_count("epochs", self.epochs, least=0)
        return self.initialize(X, y).partial_fit(X, y, epochs)

    def partial_fit(self, X: ArrayLike, y: ArrayLike, epochs: int = 1) -> Self:
        """Train for some more epochs, with today's step size, batch size, optimiser and penalties.

        Several short calls give the same network as one long one.
        """
        if not hasattr(self, "n_features_in_"):
            self.initialize(X, y)
        rows, targets = self._training_data(X, y)
        train_together([self], rows[None], targets[None], epochs)
        self._check_not_diverged()
        return self

    def hidden_activations(self, X: ArrayLike) -> list[Array]:
        """Return what each hidden layer's units output, an (n, units) array for each layer."""
        outputs = layer_outputs(self._rows(X).T, self._layers(), as_activation(self.activation))
        return [h.T for h in outputs[:-1]]

    def mean_loss(self, X: ArrayLike, y: ArrayLike) -> float:
        """Return the loss that training lowers, without penalties, averaged over these rows."""
        rows, targets = self._training_data(X, y)
        return float(self._loss().value(self._outputs(rows).T, targets.T).mean())

    def gradients(self, X: ArrayLike, y: ArrayLike) -> tuple[list[Array], list[Array]]:
        """Return the gradient of mean loss plus penalties, shaped as (`coefs_`, `intercepts_`)."""
        rows, targets = self._training_data(X, y)
        stack = gather([self], self._current_recipe())
        stack.differentiate(rows.T[None], targets.T)
        return unstack(stack.layer_gradients, 0)

    def _loss(self) -> Loss:
        raise NotImplementedError

    def _describe_targets(self, y: ArrayLike, n: int) -> tuple[int, dict[str, Any]]:
        """Return the number of outputs that y calls for, and the attributes to keep about it."""
        raise NotImplementedError

    def _encode(self, y: ArrayLike, n: int) -> Array:
        """Return y as the (n, outputs) array that the loss compares predictions with."""
        raise NotImplementedError

    def _start(
        self, X: Array, columns: list[Any] | None, targets: tuple[int, dict[str, Any]]
    ) -> Self:
        n_outputs, attributes = targets
        recipe = self._recipe(X.shape[-1], n_outputs)
        dtype = X.dtype if self.dtype is None else self.dtype
        if dtype not in ("float32", "float64", np.float32, np.float64):
            raise ValueError(f'dtype must be "float32", "float64" or None, not {dtype!r}.')
        draw = choose("init", self.init, INITIALIZERS)
        rng = np.random.default_rng(self.random_state)
        coefs, intercepts = [], []
        for layer, shape in enumerate(pairwise(recipe.sizes)):
            W, b = (np.array(part, dtype) for part in draw(rng, layer, *shape))
            if W.shape != shape or b.shape != shape[1:]:
                raise ValueError(
                    f"For layer {layer}, init must return shapes {shape} and {shape[1:]}, "
                    f"not {W.shape} and {b.shape}."
                )
            coefs.append(W)
            intercepts.append(b if recipe.biases[layer] else np.zeros_like(b))
        vars(self).update(attributes)
        self.coefs_, self.intercepts_ = coefs, intercepts
        self.loss_curve_: list[float] = []
        self.diverged_: str | None = None
        self._rng, self._dtype, self._sizes = rng, np.dtype(dtype), recipe.sizes
        self._memory: Array | float = 0.0
        self._loss_limit = np.inf
        self._steps, self._last_optimizer = 0, self.optimizer
        return self._note_input(X.shape[-1], columns)

    def _recipe(self, n_features: int, n_outputs: int) -> Recipe:
        widths = np.atleast_1d(np.array(self.hidden_layer_sizes, object))
        hidden = [check_count("Each of hidden_layer_sizes", width) for width in widths]
        depth = len(hidden) + 1
        size = self.batch_size
        return Recipe(
            sizes=(n_features, *hidden, n_outputs),
            activation=as_activation(self.activation),
            loss=self._loss(),
            optimizer=choose("optimizer", self.optimizer, OPTIMIZERS),
            learning_rate=check_number("learning_rate", self.learning_rate),
            momentum=check_number("momentum", self.momentum, below=1),
            batch_size=None if size is None else check_count("batch_size", size),
            l2=_per_layer("alpha", self.alpha, depth),
            l1=_per_layer("l1", self.l1, depth),
            biases=[bool(on) for on in _per_layer("biases", self.biases, depth)],
        )

    def _current_recipe(self) -> Recipe:
        recipe = self._recipe(self._sizes[0], self._sizes[-1])
        if recipe.sizes != self._sizes:
            raise ValueError("hidden_layer_sizes has changed. Call fit or initialize again.")
        return recipe

    def _layers(self) -> Layers:
        shapes = [(np.shape(W), np.shape(b)) for W, b in zip(self.coefs_, self.intercepts_)]
        expected = [(shape, shape[1:]) for shape in pairwise(self._sizes)]
        if shapes != expected:
            raise ValueError(f"coefs_ and intercepts_ must have shapes {expected}, not {shapes}.")
        pairs = zip(self.coefs_, self.intercepts_)
        return [(np.asarray(W).T, np.asarray(b)[:, None]) for W, b in pairs]

    def _check_not_diverged(self) -> None:
        if self.diverged_:
            raise DivergedError(self.diverged_)

    def _rows(self, X: ArrayLike) -> Array:
        rows = self._check_fitted_input(X)
        self._check_not_diverged()
        return rows.astype(self._dtype, copy=False)

    def _training_data(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        rows = np.ascontiguousarray(self._rows(X))
        return rows, self._encode(y, len(rows)).astype(self._dtype, copy=False)

    def _outputs(self, X: ArrayLike) -> Array:
        """Return the predictions, (n, outputs), a block of rows at a time to bound memory."""
        rows, layers, activation = self._rows(X), self._layers(), as_activation(self.activation)
        size = max(256, STEP_BUDGET // sum(self._sizes))
        sums = in_blocks(lambda block: layer_outputs(block.T, layers, activation)[-1].T, rows, size)
        return self._loss().output(sums.T).T

    def _record(self, losses: Array, final_loss: float) -> None:
        """Extend the loss curve, up to the epoch in which training ran away, if it did."""
        sane = losses < self._loss_limit
        kept = len(losses) if sane.all() else int(sane.argmin())
        self.loss_curve_ = self.loss_curve_ + losses[:kept].tolist()
        if kept < len(losses) or not final_loss < self._loss_limit:
            epoch = len(self.loss_curve_) + (kept < len(losses))
            self.diverged_ = (
                f"Training diverged in epoch {epoch}: the loss ran away instead of falling. Use a "
                f"learning rate below {self.learning_rate:g}, or scale the data to about ±1."
            )


def _per_layer(name: str, value: Any, depth: int) -> list[float]:
    if np.ndim(value) == 0:
        return [check_number(name, value)] * depth
    if len(value) != depth:
        raise ValueError(f"{name} needs one value, or one for each of {depth} layers of weights.")
    return [check_number(name, entry) for entry in value]
