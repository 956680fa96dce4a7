"""Drawings of a neuron and of a layered network."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Circle, FancyBboxPatch

from helpers.arrays import Array
from helpers.palette import BLUE, FAMILY, GREY, ORANGE
from helpers.plots.style import DIVERGING, INK

#: The shade of a unit.
INPUT_FILL, HIDDEN_FILL, OUTPUT_FILL = "#eef1f4", "#fbe3d6", "#dcebf8"


def node(ax: Axes, x: float, y: float, text: str, fill: str, radius: float = 0.36) -> None:
    """Draw a labelled circle."""
    ax.add_patch(Circle((x, y), radius, facecolor=fill, edgecolor=GREY, zorder=3))
    ax.text(x, y, text, ha="center", va="center", size=12.5, zorder=4)


def arrow(
    ax: Axes, start: Sequence[float], end: Sequence[float], colour: str = GREY, gap: float = 0
) -> None:
    """Draw an arrow that leaves `gap` free at each end."""
    step = np.subtract(end, start)
    step = gap * step / np.linalg.norm(step)
    style = dict(arrowstyle="-|>", color=colour, linewidth=1.5, shrinkA=0, shrinkB=0)
    ax.annotate("", tuple(end - step), tuple(start + step), arrowprops=style)


def neuron(ax: Axes) -> None:
    """Draw one neuron: two weighted inputs and a bias, their sum, and the activation."""
    total = (2.6, 0.0)
    for y, name, weight in [(1.15, "$x_1$", "$w_1$"), (0, "$x_2$", "$w_2$"), (-1.15, "1", "$b$")]:
        node(ax, 0, y, name, INPUT_FILL if name != "1" else "white")
        arrow(ax, (0, y), total, gap=0.4)
        ax.text(1.2, 0.54 * y + 0.24, f"× {weight}", ha="center", va="center", size=12.5)
    node(ax, *total, "+", HIDDEN_FILL, 0.4)
    box = FancyBboxPatch((4.3, -0.4), 1, 0.8, "round,pad=0.1", fc=HIDDEN_FILL, ec=GREY)
    ax.add_patch(box)
    z = np.linspace(-3, 3)
    ax.plot(4.8 + z / 6.5, 0.3 * np.tanh(z), color=FAMILY["network"])
    arrow(ax, (3.0, 0), (4.2, 0))
    arrow(ax, (5.4, 0), (6.44, 0))
    ax.text(3.55, 0.16, "$z$", ha="center", size=12.5)
    node(ax, 6.8, 0, "$h$", OUTPUT_FILL)
    captions = {0: "inputs", 1.25: "weights\nand bias", 2.6: "sum", 4.8: "activation φ"}
    for x, caption in (captions | {6.8: "output"}).items():
        ax.text(x, -1.65, caption, ha="center", va="top", size=11)
    ax.set(xlim=(-0.6, 7.4), ylim=(-2.3, 1.6), aspect="equal")
    ax.set_axis_off()


def network(
    ax: Axes,
    sizes: Sequence[int],
    weights: Sequence[Array] | None = None,
    pictures: Sequence[Array | None] | None = None,
    names: Sequence[Sequence[str]] = (),
    captions: Sequence[str] = (),
    spacing: float = 2.6,
) -> None:
    """Draw layers of `sizes` units from left to right, inputs first.

    Args:
        weights: a network's `coefs_`. Links are then orange (positive) or blue (negative), and
            as thick as they are strong.
        pictures: per layer, None or (units, h, w) with values in -1..1 and row 0 lowest: what
            each unit computes over the plane, drawn in place of its circle.
        names: per layer, a text for each unit.
        captions: a text under each layer.
        spacing: the distance between layers, where units are 1 apart.
    """
    centres = [
        np.column_stack([np.full(size, spacing * i), (size - 1) / 2 - np.arange(size)])
        for i, size in enumerate(sizes)
    ]
    for i, (left, right) in enumerate(pairwise(centres)):
        ends = np.broadcast_arrays(left[:, None] + [0.3, 0], right - [0.3, 0])
        links = LineCollection(list(np.stack(ends, 2).reshape(-1, 2, 2)), color=GREY, lw=0.9)
        if weights is not None:
            strength = np.abs(weights[i]).ravel() / (np.abs(weights[i]).max() or 1)
            links.set(color=np.where(weights[i].ravel() > 0, ORANGE, BLUE), lw=0.4 + 3 * strength)
        links.set_alpha(0.75)
        ax.add_collection(links)
    bottom = -max(sizes) / 2
    for i, layer in enumerate(centres):
        fill = INPUT_FILL if i == 0 else OUTPUT_FILL if i == len(sizes) - 1 else HIDDEN_FILL
        tiles = None if pictures is None else pictures[i]
        for unit, (x, y) in enumerate(layer):
            name = names[i][unit] if i < len(names) and len(names[i]) else ""
            if tiles is None:
                node(ax, x, y, name, fill)
            else:
                _tile(ax, x, y, name, tiles[unit])
        if i < len(captions):
            ax.text(layer[0, 0], bottom - 0.1, captions[i], ha="center", va="top", size=11)
    room = 0.9 if captions else 0
    ax.set(xlim=(-0.9, centres[-1][0, 0] + 0.9), ylim=(bottom - room, -bottom), aspect="equal")
    ax.set_axis_off()


def _tile(ax: Axes, x: float, y: float, name: str, values: Array, half: float = 0.44) -> None:
    box = (x - half, x + half, y - half, y + half)
    ax.imshow(values, DIVERGING, vmin=-1, vmax=1, extent=box, origin="lower", zorder=3)
    ax.plot(np.take(box, [0, 1, 1, 0, 0]), np.take(box, [2, 2, 3, 3, 2]), GREY, lw=1, zorder=4)
    patch = dict(boxstyle="round,pad=0.12", facecolor="white", alpha=0.8, linewidth=0)
    ax.text(x, y, name, ha="center", va="center", size=12.5, color=INK, zorder=5, bbox=patch)
