"""Puts into words how a contest was run, and what deserves a second look."""

import pandas as pd

from helpers.contest.auditing import Entry
from helpers.contest.clocks import SERIAL_DAYS
from helpers.contest.features import MAX_CATEGORIES, kinds
from helpers.contest.folds import Fold, Split
from helpers.contest.limits import quoted
from helpers.contest.planning import tested_on
from helpers.contest.reading import Table
from helpers.contest.rivals import KERNEL_ROWS
from helpers.contest.task import Task

NEARLY_PERFECT = 0.999
FLATTERY = {
    "groups": "let a model recognise a group that it has already seen",
    "time": "let a model look at the rows just before and after",
}


def setup(entry: Entry, task: Task, split: Split, n_folds: int) -> str:
    """Say what was predicted, and how it was tested."""
    classes = f" into {task.n_classes} classes" if task.n_classes else ""
    why = ", because the classes differ in size" if task.metric == "ROC AUC" else ""
    return (
        f"{task.name.capitalize()} of {quoted([entry.target.name])}{classes}, on "
        f"{len(entry.target):,} rows and {n_folds} folds. Scored by {task.metric}{why}. "
        f"Tested on {tested_on(split)}."
    )


def column_list(read: Table, entry: Entry) -> pd.DataFrame:
    """Return a row for each column: how it was read, its gaps, and what became of it."""
    kind_of = {name: kind for kind, names in kinds(read.frame).items() for name in names}
    uses = {name: f"left out: {why}" for name, why in entry.left_out.items()}
    uses[read.target] = "the target"
    return pd.DataFrame(
        {
            "read as": [kind_of[name] for name in read.frame],
            "gaps": read.frame.isna().sum(),
            "use": [uses.get(name, "predictor") for name in read.frame],
        }
    )


def cautions(
    entry: Entry, split: Split, folds: list[Fold], means: dict[str, pd.Series], strong: list[str]
) -> list[str]:
    """Return the notes that follow from the folds. `means` holds each game's score by model."""
    notes, best = [], {game: scores.max() for game, scores in means.items()}
    if "random" in best:
        notes.append(
            f"The best score is {best['headline']:.2f} on {tested_on(split)}, and "
            f"{best['random']:.2f} on random folds, which {FLATTERY[split.kind]}. If that is your "
            "case too, pass groups=False, time=False."
        )
    if strong:
        rest = f"Without it the best score is {best['without']:.2f}. " if "without" in best else ""
        notes.append(
            f"Check {quoted(strong)}: alone it predicts the target very well, and it stays in. "
            f"{rest}If it is known only after the target is, pass ignore={strong!r}."
        )
    elif best["headline"] > NEARLY_PERFECT:
        notes.append(
            "The best score is almost perfect. Check that the target was not calculated from the "
            "other columns."
        )
    columns = kinds(entry.features)
    if columns["dates"] and split.kind != "time":
        notes.append(
            f"The folds mix early and late dates in {quoted(columns['dates'])}. To see how well a "
            f"model would forecast, pass time={columns['dates'][0]!r}."
        )
    if serials := [n for n in columns["numbers"] if entry.features[n].between(*SERIAL_DAYS).all()]:
        notes.append(
            f"Read {quoted(serials)} as numbers. If they are a spreadsheet's day numbers, format "
            "them as dates to let the models see months and weekdays."
        )
    if many := [n for n in columns["categories"] if entry.features[n].nunique() > MAX_CATEGORIES]:
        notes.append(f"In {quoted(many)} there are so many labels that the rarer ones were pooled.")
    if (n_train := len(folds[-1].train)) > KERNEL_ROWS:
        notes.append(
            f"To save time the kernel learned from a sample of {KERNEL_ROWS:,} rows in each fold, "
            f"and the others from up to {n_train:,}. With them all it might do better."
        )
    return notes
