"""Fit a line and a network to the same points, and see what each hidden unit contributes."""

from collections.abc import Iterator

import numpy as np

from helpers.arrays import Array
from helpers.datasets.plane import grid_points
from helpers.datasets.twisted import EXTENT, NOISE, twisted_plane
from helpers.labs.controls import Slider
from helpers.labs.lab import Frame, Lab, Panel, Settings
from helpers.labs.marks import Field, Images, Lines, Mark, Points
from helpers.models.linear import RidgeRegressor
from helpers.models.network import MLPRegressor

EPOCHS, SIDE = 2000, 64
GRID = grid_points(EXTENT, SIDE)
TEST_SEED = 1000


def frames(settings: Settings) -> Iterator[Frame]:
    X, y = twisted_plane(settings.points, settings.seed, settings.twist)
    X_test, y_test = twisted_plane(1000, TEST_SEED, settings.twist)
    line = RidgeRegressor().fit(X, y)
    line_error = np.mean((line.predict(X_test) - y_test) ** 2)
    line_panel = surface("The line", line.predict(GRID), X, settings.twist)
    net = MLPRegressor(settings.units, "tanh", learning_rate=0.02, batch_size=None)
    net.set_params(alpha=settings.penalty, random_state=settings.seed).initialize(X, y)

    # Epochs a frame: as many as a browser can train without keeping the controls waiting.
    cost = 1500 + settings.points * (settings.units + 2)
    stride = next((size for size in (200, 100, 50, 20) if size * cost < 600_000), 10)
    epochs, errors = [], []
    columns = round(settings.units**0.5)
    side = 64 // columns
    tile_grid = grid_points(EXTENT, side)
    for goal in range(stride, EPOCHS + 1, stride):
        while (done := len(net.loss_curve_)) < goal:
            net.partial_fit(X, y, min(20 if done < 200 else 100, goal - done))
            epochs.append(len(net.loss_curve_))
            errors.append([2 * net.mean_loss(X, y), 2 * net.mean_loss(X_test, y_test)])
        train, test = np.transpose(errors)
        curves = [
            Lines([0, goal], [line_error] * 2, "linear", "line, test"),
            Lines(epochs, test, "network", "network, test"),
            Lines(epochs, train, "network", "network, training", dashed=True),
            Lines([0, goal], [NOISE**2] * 2, "baseline", "noise floor", width=1),
        ]
        features = net.hidden_activations(tile_grid)[0].T.reshape(-1, side, side)[:, ::-1]
        tiles = Images(features, columns, palette="signed", limits=(-1, 1))
        top = max(1.5, 1.2 * line_error, 1.2 * test[-1])
        panels = [
            line_panel,
            surface("The network", net.predict(GRID), X, settings.twist),
            Panel("What each hidden unit outputs", [tiles], border=False),
            Panel("Error during training", curves, (0, goal), (0, top), "epoch", "MSE"),
        ]
        text = (
            f"Test MSE after {goal:,} epochs: line {line_error:.2f}, network {test[-1]:.2f}. "
            f"The network has {4 * settings.units + 1} parameters, and on its {settings.points} "
            f"training points its MSE is {train[-1]:.2f}."
        )
        yield Frame(panels, text, busy=goal < EPOCHS)


def surface(title: str, predicted: Array, X: Array, twist: float) -> Panel:
    """Shade predictions in bands, whose edges lie on the dashed lines if the fit is perfect."""
    bands = 1 + 2 * np.floor(predicted / 2).reshape(SIDE, SIDE)
    x2 = np.linspace(-2, 2, 21)
    contours = [(level + x2) / (1.5 + twist * x2) for level in (-4, -2, 0, 2, 4)]
    truth = [Lines(x1, x2, width=1, dashed=True) for x1 in contours]
    marks: list[Mark] = [Field(bands, limits=(-5, 5)), *truth, Points(X, size=2.5)]
    return Panel(title, marks, EXTENT[:2], EXTENT[2:], "x₁", "x₂")


LAB = Lab(
    "A line against a network",
    [
        Slider("points", "Training points", [10, 20, 30, 60, 150, 500], default=60),
        Slider("units", "Hidden units", [1, 4, 9, 16, 36, 64], default=4),
        Slider("penalty", "L2 penalty", [0, 0.001, 0.003, 0.01, 0.03, 0.1, 1]),
        Slider("twist", "Twist", [0, 0.25, 0.5], default=0.5),
        Slider("seed", "Seed", range(20)),
    ],
    frames,
    note="Dots are training points. Dashed lines are where a perfect model's bands would end.",
)
