"""Trains networks together: gathers them into stacks, and shares the stacks among cores."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from dataclasses import fields
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from helpers.arrays import Array
from helpers.models.base import check_count
from helpers.models.network.backprop import Layers
from helpers.models.network.cores import one_thread, spare_cores, workers
from helpers.models.network.stack import Recipe, Stack

if TYPE_CHECKING:
    from helpers.models.network.estimator import Network

RUNAWAY = 1e12  # a loss that has grown by this factor has diverged, even if it is still finite
# Another core is used if the job outlasts sending it there, and its data is small enough to copy.
LEAST_SECONDS, SECONDS_TO_SEND_A_BYTE, MOST_BYTES_SENT = 0.01, 1e-8, 2**29
LEARNED = (
    "coefs_", "intercepts_", "loss_curve_", "diverged_", "_loss_limit", "_memory", "_rng", "_steps",
)  # fmt: skip


def train_together(networks: Sequence[Network], X: Array, Y: Array, epochs: int) -> None:
    """Train started networks on checked X (sets, n, d) and Y (sets, n, k)."""
    alive = [i for i, network in enumerate(networks) if not network.diverged_]
    if check_count("epochs", epochs, least=0) == 0 or not alive:
        return
    recipe = networks[alive[0]]._current_recipe()
    for network in networks:
        if network.optimizer != network._last_optimizer:  # one rule's memory misleads another
            network._memory, network._steps, network._last_optimizer = 0.0, 0, network.optimizer
    _check_alike([networks[i] for i in alive])
    if len(networks) == 1:
        return _train_in_stacks(networks, X, Y, recipe, epochs)
    with one_thread() as allowed:
        seconds = len(alive) * epochs * recipe.seconds_an_epoch(X.shape[1])
        cores = _cores_to_use(networks[0], seconds, X.nbytes + Y.nbytes, min(allowed, len(alive)))
        shares = [_part(networks, X, Y, alive[k::cores]) for k in range(cores)]
        if cores == 1:
            return _train_in_stacks(*shares[0], recipe, epochs)
        jobs = [
            partial(_learned, list(map(_portable, members)), *data, recipe, epochs)
            for members, *data in shares
        ]
        for (members, *_), states in zip(shares, workers().run(jobs)):
            for network, state in zip(members, states):
                vars(network).update(state)


def _cores_to_use(network: Network, seconds: float, data_bytes: int, most: int) -> int:
    # A reader's own code may keep state, which another process would not share.
    built_in = type(network).__module__.startswith("helpers.") and all(
        isinstance(choice, str) for choice in (network.activation, network.optimizer)
    )
    if most == 1 or not built_in or seconds < LEAST_SECONDS + SECONDS_TO_SEND_A_BYTE * data_bytes:
        return 1
    return min(most, 1 + spare_cores(seconds), 1 + MOST_BYTES_SENT // data_bytes)


def _part(
    networks: Sequence[Network], X: Array, Y: Array, chosen: list[int]
) -> tuple[list[Network], Array, Array]:
    shared = len(X) == 1 or len(chosen) == len(networks)
    return [networks[i] for i in chosen], X if shared else X[chosen], Y if shared else Y[chosen]


def _portable(network: Network) -> Network:
    twin = copy(network)
    twin.init = "glorot"  # no longer needed, and a reader's function might not pickle
    return twin


def _learned(networks: list[Network], *job: Any) -> list[dict[str, Any]]:
    _train_in_stacks(networks, *job)
    return [{name: getattr(network, name) for name in LEARNED} for network in networks]


def _train_in_stacks(
    networks: Sequence[Network], X: Array, Y: Array, recipe: Recipe, epochs: int
) -> None:
    n_stacks = -(-len(networks) // recipe.stack_height(X.shape[1]))
    for k in range(n_stacks):
        members, inputs, targets = _part(networks, X, Y, list(range(k, len(networks), n_stacks)))
        stack = gather(members, recipe)
        if not members[0].loss_curve_:
            largest_target = np.abs(targets).max(axis=(1, 2)).astype(float)
            scales = 1 + stack.sample_loss(inputs, targets) + largest_target**2
            for network, scale in zip(members, scales.tolist()):
                network._loss_limit = RUNAWAY * scale
        losses = stack.train(inputs, targets, [network._rng for network in members], epochs)
        final_losses = stack.sample_loss(inputs, targets).tolist()
        for i, network in enumerate(members):
            network.coefs_, network.intercepts_ = unstack(stack.layers, i)
            network._memory, network._steps = stack.memory[:, i].copy(), stack.steps
            network._record(losses[:, i], final_losses[i])


def _check_alike(networks: Sequence[Network]) -> None:
    first, *others = networks
    free = ("random_state", "init", "epochs")
    names = [field.name for field in fields(first) if field.name not in free]
    for network in others:
        for name in (*names, "_sizes", "_dtype", "_steps"):
            ours, theirs = getattr(first, name), getattr(network, name, ())
            if ours is not theirs and not np.array_equal(ours, theirs):
                raise ValueError(f"Networks that train together must agree on {name.strip('_')}.")


def gather(networks: Sequence[Network], recipe: Recipe) -> Stack:
    """Copy the weights of networks, and their optimisers' memories, into one stack."""
    stack = Stack(recipe, len(networks), networks[0]._dtype, networks[0]._steps)
    for i, network in enumerate(networks):
        stack.memory[:, i] = network._memory
        for (W, b), (own_W, own_b) in zip(stack.layers, network._layers()):
            W[i], b[i] = own_W, own_b
    return stack


def unstack(layers: Layers, i: int) -> tuple[list[Array], list[Array]]:
    """Return copies of network i's weights and biases, shaped as in scikit-learn."""
    return [W[i].T.copy() for W, _ in layers], [b[i, :, 0].copy() for _, b in layers]
