"""The contest from start to finish: read, audit, deal folds, play them, report."""

from collections.abc import Callable, Collection, Iterator

import pandas as pd
from joblib import Parallel, cpu_count, delayed

from helpers.contest.auditing import Entry, audit
from helpers.contest.features import MAX_CATEGORIES, kinds
from helpers.contest.files import File
from helpers.contest.folds import default_repeats, make_folds
from helpers.contest.limits import quoted
from helpers.contest.reading import read_table
from helpers.contest.result import Result
from helpers.contest.rivals import KERNEL_ROWS, rivals
from helpers.contest.scoring import play_fold
from helpers.contest.task import Task, encode_target
from helpers.models.base import check_count

NEARLY_PERFECT = 0.999
Progress = Callable[[Collection[int], str], Iterator[int]]


def count_aloud(items: Collection[int], label: str) -> Iterator[int]:
    """Show progress as plain text, which works in a terminal and in a notebook."""
    print(f"{len(items)} {label}:", end="", flush=True)
    for done, item in enumerate(items, start=1):
        yield item
        print(f" {done}", end="\n" * (done == len(items)), flush=True)


def compare(
    table: File | pd.DataFrame,
    target: object,
    *,
    task: str | None = None,
    ignore: Collection[str] = (),
    keep: Collection[str] = (),
    decimal: str | None = None,
    day_first: bool | None = None,
    repeats: int | None = None,
    seed: int = 0,
    n_jobs: int | None = None,
    progress: Progress | None = count_aloud,
) -> Result:
    """Run six kinds of model on the same folds of a table, with the same tuning budget.

    Args:
        table: a DataFrame, or the path of a CSV, TSV or xlsx file.
        target: the name of the column to predict, in any letter case.
        task: "classification" or "regression"; None decides from the target.
        ignore: columns to leave out.
        keep: columns to use even if they look like identifiers or give the target away.
        decimal: "." or ",", for a number such as 1.234 that the file does not explain.
        day_first: for a date such as 01/02/2024 that its column does not explain.
        repeats: how often the rows are dealt into five folds; None is 1 to 3, by their number.
        seed: decides the folds and all other chance.
        n_jobs: how many folds run at once; None is one for each core, up to four.
        progress: wraps the loop over folds; None shows nothing.

    Raises:
        TableError: the table cannot be used. The message says why.
    """
    check_count("seed", seed, least=0)
    read = read_table(table, target, ignore=ignore, decimal=decimal, day_first=day_first)
    entry = audit(read, task, keep, seed)
    y, goal = encode_target(entry.target, entry.classify)
    repeats = default_repeats(len(y)) if repeats is None else check_count("repeats", repeats)
    groups = None if entry.groups is None else entry.groups.to_numpy()
    folds, field = make_folds(y, goal, groups, repeats, seed), rivals(goal, len(y))

    workers = Parallel(min(4, cpu_count()) if n_jobs is None else n_jobs, return_as="generator")
    played = workers(delayed(play_fold)(entry.features, y, goal, field, fold) for fold in folds)
    numbers = progress(range(len(folds)), "folds") if progress else range(len(folds))
    outcomes = pd.DataFrame(
        {"fold": number, **vars(outcome)}
        for number, of_fold in zip(numbers, played, strict=True)
        for outcome in of_fold
    )

    notes = entry.notes + _cautions(entry, len(folds[0].train), outcomes)
    families = {rival.name: rival.family for rival in field}
    setup = _setup(entry, goal, len(folds))
    return Result(goal.name, goal.metric, setup, notes, outcomes, families)


def _setup(entry: Entry, task: Task, n_folds: int) -> str:
    classes = f" into {task.n_classes} classes" if task.n_classes else ""
    why = ", because the classes differ in size" if task.metric == "ROC AUC" else ""
    read_as = "; ".join(
        f"{kind} ({quoted(names)})" for kind, names in kinds(entry.features).items() if names
    )
    return (
        f"{task.name.capitalize()} of {quoted([entry.target.name])}{classes}, on "
        f"{len(entry.target):,} rows and {n_folds} folds. Scored by {task.metric}{why}. "
        f"Columns were read as {read_as}."
    )


def _cautions(entry: Entry, n_train: int, outcomes: pd.DataFrame) -> list[str]:
    notes = []
    categories = entry.features[kinds(entry.features)["categories"]]
    if many := [name for name, column in categories.items() if column.nunique() > MAX_CATEGORIES]:
        notes.append(f"In {quoted(many)} there are so many labels that the rarer ones were pooled.")
    if n_train > KERNEL_ROWS:
        notes.append(
            f"To save time the kernel learned from a sample of {KERNEL_ROWS:,} rows in each fold, "
            f"and the others from {n_train:,}. With them all it might do better."
        )
    if outcomes.groupby("model")["score"].mean().max() > NEARLY_PERFECT:
        notes.append(
            "The best score is almost perfect. Check that the target was not calculated from the "
            "other columns."
        )
    return notes
