"""The kinds of chart that several chapters draw."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from helpers.arrays import Array, Labels
from helpers.palette import CLASSES, GREY, colour_of
from helpers.plots.style import DIVERGING, INK, MARKERS, figure


def curves(
    ax: Axes,
    x: ArrayLike,
    runs: Mapping[str, ArrayLike],
    colours: Sequence[str] = CLASSES,
    **axis_settings: Any,
) -> None:
    """Draw a line per entry. A (seeds, len(x)) entry is drawn as its mean, with its range shaded.

    `colours` are model families or colours. Lines of one colour differ in their dashes.
    """
    drawn: list[str] = []
    for (label, values), colour in zip(runs.items(), cycle(map(colour_of, colours))):
        by_seed, dashes = np.atleast_2d(values), ["-", "--", ":", "-."][drawn.count(colour) % 4]
        ax.plot(x, by_seed.mean(axis=0), dashes, color=colour, label=label)
        if len(by_seed) > 1:
            ax.fill_between(x, by_seed.min(0), by_seed.max(0), color=colour, alpha=0.16, lw=0)
        drawn.append(colour)
    if np.asarray(x).dtype.kind == "i":
        ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    ax.set(**axis_settings)
    ax.grid(axis="y")
    if len(runs) > 1:
        ax.legend()


def dots(
    ax: Axes, runs: Mapping[str, ArrayLike], colours: Sequence[str] = CLASSES, **axis_settings: Any
) -> None:
    """Draw a row per entry, with a dot per seed and a bar at the mean."""
    for row, (values, colour) in enumerate(zip(runs.values(), cycle(map(colour_of, colours)))):
        by_seed = np.atleast_1d(values)
        spread = np.linspace(-0.2, 0.2, len(by_seed) + 2)[1:-1]
        ax.scatter(by_seed, row + spread, s=28, color=colour, alpha=0.75, linewidths=0)
        ax.vlines(by_seed.mean(), row - 0.3, row + 0.3, color=INK, linewidth=1.5)
    ax.set_yticks(range(len(runs)), list(runs))
    ax.set(ylim=(len(runs) - 0.5, -0.5), **axis_settings)
    ax.tick_params(axis="y", length=0)
    ax.grid(axis="x")


def log_axis(ax: Axes, axis: str, ticks: Sequence[float], spec: str = ",g") -> None:
    """Give the "x" or "y" axis a log scale, labelled at these ticks in plain numbers."""
    ax.set(**{f"{axis}scale": "log"})
    line = {"x": ax.xaxis, "y": ax.yaxis}[axis]
    line.set_ticks(ticks, [format(tick, spec) for tick in ticks])
    line.set_ticks([], minor=True)


def reference_line(
    ax: Axes, axis: str, at: float, label: str = "", side: str = "left", below: bool = False
) -> None:
    """Draw a dotted line at a value of "x" or "y".

    A level line has its label at its "left" or "right" end, and an upright one at its top.
    """
    style: dict[str, Any] = {"color": GREY, "linestyle": ":", "linewidth": 1.5}
    if axis == "x":
        ax.axvline(at, **style)
        place, transform, side, below = (at, 1.0), ax.get_xaxis_transform(), "left", True
    else:
        ax.axhline(at, **style)
        place, transform = ({"left": 0, "right": 1}[side], at), ax.get_yaxis_transform()
    gap = (4 if side == "left" else -4, -3 if below else 2)
    words: dict[str, Any] = {"ha": side, "va": "top" if below else "bottom", "size": 10.5}
    ax.annotate(label, place, gap, transform, "offset points", **words)


def scatter_classes(ax: Axes, X: Array, y: Labels, size: float = 14) -> None:
    """Draw points in the plane. Class k = 0, 1, ... has its own colour and marker."""
    for k in np.unique(y).astype(int):
        style: dict[str, Any] = {"color": CLASSES[k], "marker": MARKERS[k], "label": f"class {k}"}
        ax.scatter(X[y == k, 0], X[y == k, 1], s=size, edgecolors="white", linewidths=0.4, **style)


def boundary(ax: Axes, probability: Array, extent: tuple[float, float, float, float]) -> None:
    """Shade the plane by the probability of class 1, given on a grid whose row 0 is lowest."""
    ax.imshow(probability, DIVERGING, vmin=-0.5, vmax=1.5, extent=extent, origin="lower")
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set_visible(True)


def image_grid(
    title: str,
    rows: Mapping[str, Array],
    captions: Sequence[Sequence[object]] = (),
    signed: bool = False,
) -> Figure:
    """Draw named rows of square images, flattened or not, with a row of captions above each.

    Images run from 0 (white) to 1 (black); `signed` ones from blue through white to orange.
    """
    columns = max(map(len, rows.values()))
    row_height = min(1.3, 5.4 / columns)
    height = 0.5 + 0.22 * (len(title) > 54) + len(rows) * row_height + 0.25 * len(captions)
    fig, axes = figure(title, len(rows), columns, height, squeeze=False)
    fig.set_layout_engine("constrained", w_pad=0.02, h_pad=0.02, wspace=0, hspace=0)
    reach = max(float(np.percentile(np.abs(images), 99.5)) for images in rows.values())
    scale = (DIVERGING, -reach, reach) if signed else ("gray_r", 0, 1)
    for ax in axes.flat:
        ax.set(xticks=[], yticks=[], frame_on=False)
    for row, (name, images) in zip(axes, rows.items()):
        row[0].set_ylabel(name, rotation=0, ha="right", va="center", fontsize=10.5)
        for ax, image in zip(row, images):
            side = round(np.sqrt(image.size))
            ax.imshow(image.reshape(side, side), scale[0], vmin=scale[1], vmax=scale[2])
    for row, texts in zip(axes, captions):
        for ax, text in zip(row, texts):
            ax.set_title(str(text), fontsize=10.5, pad=2)
    return fig


def confusion(ax: Axes, truth: Labels, guess: Labels) -> None:
    """Count each pair of true and predicted class, shading only the mistakes."""
    classes = np.union1d(truth, guess)
    counts = (truth == classes[:, None]).astype(int) @ (guess[:, None] == classes)
    mistakes = counts * (1 - np.eye(len(classes)))
    ax.imshow(mistakes, "Oranges", vmin=0, vmax=max(1, 1.5 * mistakes.max()), aspect="auto")
    for (row, column), count in np.ndenumerate(counts):
        weight = "bold" if row == column else "normal"
        ax.text(column, row, str(count or ""), ha="center", va="center", size=10, weight=weight)
    ax.set_xticks(range(len(classes)), classes)
    ax.set_yticks(range(len(classes)), classes)
    ax.set(xlabel="predicted label", ylabel="true label")
