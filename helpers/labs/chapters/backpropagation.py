"""Roll downhill on the loss surface of a network with two weights, ŷ = v·φ(w·x)."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from helpers.arrays import Array
from helpers.datasets.plane import grid_points
from helpers.labs.controls import Choice, Pointer, Slider
from helpers.labs.lab import Frame, Lab, Panel, Settings
from helpers.labs.marks import Field, Lines, Mark, Points
from helpers.models.network import ACTIVATIONS, OPTIMIZERS

STEPS, REACH, SIDE = 100, 3.0, 96
X = np.linspace(-3, 3, 21)
FINE = np.linspace(-3, 3, 101)
PERFECT = {"tanh": (0.7, 1.5), "sine": (2.0, 1.5)}  # the (w, v) that made each set of targets
START = [2.5, -1.0]
SOLVED, RUNAWAY = 1e-3, 1e3


def predict(unit: str, weights: Array, x: Array = X) -> Array:
    """Return the predictions of each (w, v) in `weights`, shape (..., 2)."""
    return weights[..., 1:] * ACTIVATIONS[unit].function(weights[..., :1] * x)


def targets(unit: str) -> Array:
    return predict(unit, np.array(PERFECT[unit]))


def loss(unit: str, weights: Array) -> Array:
    return 0.5 * np.mean((predict(unit, weights) - targets(unit)) ** 2, axis=-1)


@lru_cache
def landscape(unit: str) -> Field:
    heights = loss(unit, grid_points((-REACH, REACH) * 2, SIDE)).reshape(SIDE, SIDE)
    bands = np.floor(1.5 * np.log2(heights + 0.004))
    return Field(bands, "heat", (bands.min(), bands.max() + 5))


@lru_cache(maxsize=32)
def descend(unit: str, start: tuple[float, float], rule: str, rate: float, beta: float) -> Array:
    """Return the weights at the start and after each step, stopping if they run away."""
    path, memory = [np.array(start, float)], np.zeros((2, 2))
    y, activation = targets(unit), ACTIVATIONS[unit]
    while len(path) <= STEPS and np.abs(path[-1]).max() < RUNAWAY:
        w, v = path[-1]
        h = activation.function(w * X)
        gradient = np.mean((v * h - y) * [v * activation.slope(w * X, h) * X, h], axis=1)
        path.append(path[-1] - rate * OPTIMIZERS[rule](gradient, memory, len(path), beta))
    return np.array(path)


def outcome(losses: Array) -> str:
    """Say in words how a descent ends."""
    recent = losses[-20:]
    if len(losses) <= STEPS:
        return f"It diverges: by step {len(losses) - 1} the weights are far off the map."
    if losses[-5:].max() < SOLVED:
        return f"It fits the data from step {np.flatnonzero(np.r_[1, losses >= SOLVED])[-1]} on."
    if np.diff(recent).max() > 0.01 * recent.mean():
        return f"After {STEPS} steps it is still bouncing about."
    if np.ptp(recent) < 0.01 * recent.mean():
        return f"It has all but stopped, at a loss of {losses[-1]:.2g}, without fitting the data."
    return f"After {STEPS} steps it is still on its way down."


def frames(settings: Settings) -> Iterator[Frame]:
    if settings.reset:
        settings.now = 0
    while True:
        unit = settings.unit
        start = tuple(settings.start[-1]["points"][-1] if settings.start else START)
        rule = "adam" if settings.rule == "Adam" else "momentum"
        beta = 0.9 if rule == "adam" else settings.momentum
        path = descend(unit, start, rule, settings.rate, beta)
        losses, last = loss(unit, path), len(path) - 1
        now = min(settings.now, last)
        if settings.advancing:
            now = (now + 1) % (last + 1)

        surface: list[Mark] = [
            landscape(unit),
            Points(np.outer([1, -1], PERFECT[unit]), size=6, hollow=True),
            Points(path, "network", size=2.5),
            Lines(path[:, 0], path[:, 1], "network"),
            Points(path[now], size=5),
        ]
        fit: list[Mark] = [
            Points(np.column_stack([X, targets(unit)]), "baseline", label="data"),
            Lines(FINE, predict(unit, path[-1], FINE), "network", "at the end", dashed=True),
            Lines(FINE, predict(unit, path[now], FINE), label="now"),
        ]
        shown = losses.clip(1e-6, 100)
        curve: list[Mark] = [
            Lines(range(last + 1), shown, "network"),
            Points([now, shown[now]], size=5),
        ]
        span = (-REACH, REACH)
        panels = [
            Panel("Loss: tap to choose a start", surface, span, span, "w", "v", pointer="start"),
            Panel("What the network predicts", fit, span, span, "x", "y"),
            Panel("Loss at each step", curve, (0, STEPS), (1e-6, 100), "step", "loss",
                  ylog=True, aspect=3, wide=True),
        ]  # fmt: skip
        w, v = path[now]
        text = f"Step {now}: w = {w:.2f}, v = {v:.2f}, loss {losses[now]:.2g}. {outcome(losses)}"
        yield Frame(panels, text, pause=now == last, updates={"now": now})


LAB = Lab(
    "Descend a loss surface",
    [
        Choice("unit", "Activation", list(PERFECT), live=True),
        Choice("rule", "Optimiser", ["gradient descent", "Adam"], live=True),
        Slider("rate", "Step size", [0.01, 0.03, 0.1, 0.3, 0.5, 1, 2, 4], default=0.1, live=True),
        Slider("momentum", "Momentum", [0, 0.5, 0.7, 0.8, 0.9, 0.99], default=0.9, live=True,
               shown_if=("rule", ["gradient descent"])),
        Slider("now", "Steps taken", range(STEPS + 1), live=True),
        Pointer("start", "Starting weights", "pick", live=True),
    ],
    frames,
    plays=True,
    note="On the map, more purple means more loss, and rings mark the two perfect fits.",
    seconds_per_frame=0.08,
)  # fmt: skip
