"""The picture of a contest: how well each model did, and what it cost."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from helpers.palette import colour_of
from helpers.plots.charts import log_axis
from helpers.plots.style import INK, figure
from helpers.plots.summary import may_drift

if TYPE_CHECKING:
    from pandas import DataFrame

SHORTEST_TIME = 1e-4  # a coarse clock reports 0, which a log scale cannot show


def contest_chart(
    title: str, scores: "DataFrame", metric: str, families: Mapping[str, str]
) -> Figure:
    """Draw a row for each model in `Result.scores`. Contenders get filled dots."""
    fig, (left, right) = figure(title, 1, 2, 3.5, sharey=True, width_ratios=[3, 2])
    # A baseline far behind would squeeze the others together, so it becomes a label.
    floor = scores.loc["baseline"]
    others = scores.drop(index="baseline")
    far_behind = others["low"].min() - floor["high"] > others["high"].max() - others["low"].min()
    for row, (name, model) in enumerate(scores.iterrows()):
        colour = colour_of(families[name])
        if name == "baseline" and far_behind:
            label = f"← {round(floor['score'], 2) + 0:.2f}"
            left.text(
                0.01, row, label, va="center", size=10.5, transform=left.get_yaxis_transform()
            )
        else:
            left.hlines(row, model["low"], model["high"], colour, linewidth=2.5)
            face = colour if model["contender"] else "white"
            left.plot(model["score"], row, "o", ms=8, mew=2, color=colour, mfc=face)
        fit, predict = model[["fit_seconds", "predict_seconds_per_1000"]].clip(SHORTEST_TIME)
        right.plot(fit, row - 0.17, "s", ms=7, color=colour)
        right.plot(predict, row + 0.17, "x", ms=7, mew=2, color=colour)
    right.plot([], "s", color=INK, label="one fit")
    right.plot([], "x", color=INK, mew=2, label="1,000 predictions")
    right.legend(loc="lower right", bbox_to_anchor=(1.05, 0.98), handletextpad=0, labelspacing=0.2)
    left.set_title("filled dot: in contention", loc="left", size=10.5)
    left.set_yticks(range(len(scores)), scores.index)
    left.set(ylim=(len(scores) - 0.5, -0.5), xlabel=f"{metric}, with 95% interval")
    left.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    may_drift(right)
    right.set_xlabel("processor seconds")
    log_axis(right, "x", [0.001, 0.1, 10])
    right.set_xlim(SHORTEST_TIME / 2, max(20, 2 * scores["fit_seconds"].max()))
    for ax in (left, right):
        ax.tick_params(axis="y", length=0)
        ax.grid(axis="x")
    return fig


def upload_poster() -> Figure:
    """Draw the three steps of the upload form, for pages on which it cannot run."""
    fig, ax = figure("Run the contest on your own table", height=1.9)
    steps = ["1. Upload a\nCSV, TSV or\nxlsx file", "2. Choose\nthe column\nto predict"]
    box = {"boxstyle": "round,pad=0.8", "facecolor": "#f3f5f7", "edgecolor": colour_of("baseline")}
    for place, step in enumerate([*steps, "3. Read who\nwon, and at\nwhat cost"]):
        ax.text(2 * place, 0, step, ha="center", va="center", bbox=box)
    for place in (1, 3):
        ax.text(place, 0, "→", ha="center", va="center", size=18)
    ax.set(xlim=(-0.9, 4.9), ylim=(-1, 1))
    ax.set_axis_off()
    return fig
