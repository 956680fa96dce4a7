"""The contest from start to finish: read, audit, deal folds, play them, report."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
from joblib import Parallel, cpu_count, delayed

from helpers.arrays import Array
from helpers.contest import reporting
from helpers.contest.aftermath import Record
from helpers.contest.auditing import Entry, audit, strong_columns
from helpers.contest.files import File
from helpers.contest.folds import Fold, Split, default_repeats, make_folds
from helpers.contest.layout import as_list, find_columns
from helpers.contest.limits import MAX_ROWS, TableError
from helpers.contest.model import Units
from helpers.contest.planning import Columns, plan, tested_on
from helpers.contest.reading import Missing, Table, read_table
from helpers.contest.result import COSTS, Result
from helpers.contest.rivals import rivals
from helpers.contest.scoring import Outcome, play_fold
from helpers.contest.task import Task, encode_target
from helpers.contest.values import fold
from helpers.models.base import check_count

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
    groups: Columns = None,
    time: Columns = None,
    categorical: Collection[str] = (),
    missing: Missing = None,
    ignore: Collection[str] = (),
    keep: Collection[str] = (),
    decimal: str | None = None,
    day_first: bool | None = None,
    encoding: str | None = None,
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
        groups: the column, or columns, that say whose row it is. Scores are then for new groups.
            None looks for groups in the data, and False does not.
        time: the column, or columns from year to hour, that order the rows; True for the order
            that they are in. Scores are then for later rows. None and False are as for `groups`.
        categorical: columns whose numbers are only labels.
        missing: the values that mean a gap, or a dict of them by column, in place of any guess.
        ignore: columns to leave out.
        keep: columns to use even if they look like identifiers or restate the target.
        decimal: "." or ",", for a number such as 1.234 that the file does not explain.
        day_first: for a date such as 01/02/2024 that its column does not explain.
        encoding: a text file's, such as "cp1250". None tries UTF-8, UTF-16 and Windows-1252.
        repeats: how often the rows are dealt into five folds; None is 1 to 3, by their number.
        seed: decides the folds and all other chance.
        n_jobs: how many folds run at once; None is one for each core, up to four.
        progress: wraps the loop over folds; None shows nothing.

    Raises:
        TableError: the table cannot be used. The message says why.
    """
    check_count("seed", seed, least=0)
    # A column that shapes the folds must be read, even if the models are not to see it.
    shaping = {fold(name) for name in as_list(groups) + as_list(time)}
    unread = [name for name in as_list(ignore) if fold(name) not in shaping]
    read = read_table(
        table, target, ignore=unread, categorical=categorical, missing=missing, decimal=decimal,
        day_first=day_first, encoding=encoding, seed=seed,
    )  # fmt: skip
    groups, time = _structure(read, groups, time)
    entry = audit(read, task, find_columns(keep, read.frame.columns))
    unseen = [name for name in as_list(ignore) if name not in unread]
    entry.leave_out(find_columns(unseen, read.frame.columns), "as you asked")
    whole, rows = replace(entry), _sample(entry, seed)
    split, random = plan(entry, read.frame, groups, time, seed)
    all_y, goal = encode_target(whole.target, entry.classify)
    y = all_y[rows]
    repeats = default_repeats(len(y)) if repeats is None else check_count("repeats", repeats)
    folds = make_folds(y, goal, split, repeats, seed)
    headline, field = _for_split(goal, y, split, folds), rivals(goal, len(y), split.kind == "time")

    # The same contest again, dealt once, shows what random folds or a strong column would add.
    games = {"headline": (entry.features, headline, field, folds)}
    if split is not random:
        shuffled = make_folds(y, goal, random, 1, seed)
        games["random"] = entry.features, goal, rivals(goal, len(y)), shuffled
    if 0 < len(strong := strong_columns(entry, seed)) < entry.features.shape[1]:
        one_deal = make_folds(y, goal, split, 1, seed)
        games["without"] = entry.features.drop(columns=strong), headline, field, one_deal
    jobs = [
        (name, delayed(play_fold)(features, y, judged, players, one))
        for name, (features, judged, players, dealt) in games.items()
        for one in dealt
    ]
    workers = Parallel(min(4, cpu_count()) if n_jobs is None else n_jobs, return_as="generator")
    numbers = progress(range(len(jobs)), "folds") if progress else range(len(jobs))
    played: dict[str, list[dict[str, Outcome]]] = {name: [] for name in games}
    for number, outcomes in zip(numbers, workers(job for _, job in jobs), strict=True):
        played[jobs[number][0]].append({outcome.model: outcome for outcome in outcomes})

    tables = {name: _tabulate(outcomes) for name, outcomes in played.items()}
    means = {name: t.groupby("model", sort=False)["score"].mean() for name, t in tables.items()}
    # Rows outside the sample have no place in time, so they count as the earliest.
    moments = pd.Series(split.codes, rows).reindex(range(len(all_y)), fill_value=-1)
    record = Record(
        whole.features[list(entry.features)], all_y, rows,
        np.argsort(moments.to_numpy(), kind="stable"), headline, _units(whole, read),
        read.readings, encoding, {rival.name: rival for rival in field}, folds, played["headline"],
    )  # fmt: skip
    return Result(
        task=goal.name,
        metric=goal.metric,
        setup=reporting.setup(entry, goal, split, len(folds)),
        notes=entry.notes + reporting.cautions(entry, split, folds, means, strong),
        folds=tables["headline"],
        families={rival.name: rival.family for rival in field},
        columns=reporting.column_list(read, entry),
        split=split.kind,
        tested_on=tested_on(split),
        random_scores=means.get("random"),
        scores_without=means.get("without"),
        record=record,
    )


def _structure(read: Table, groups: Columns, time: Columns) -> tuple[Columns, Columns]:
    """Check the two options, and give their columns the table's own spelling."""
    if groups is True:
        raise ValueError("groups must be a column, a list of columns, None or False.")
    groups, time = (
        said if said is None or isinstance(said, bool) else find_columns(said, read.frame.columns)
        for said in (groups, time)
    )
    if groups and time:
        raise TableError("Pass groups= to test on new groups or time= on later rows, but not both.")
    if any(isinstance(said, list) and read.target in said for said in (groups, time)):
        raise TableError("The target cannot also give the groups or the time.")
    return groups, time


def _sample(entry: Entry, seed: int) -> Array:
    """Thin the entry out if it is long, and return the positions of the rows that remain."""
    total = len(entry.target)
    rows = np.flatnonzero(np.random.default_rng(seed).permutation(total) < MAX_ROWS)
    if total > MAX_ROWS:
        entry.features, entry.target = entry.features.iloc[rows], entry.target.iloc[rows]
        entry.notes.append(
            f"To save time the contest used a random {MAX_ROWS:,} of {total:,} rows."
        )
    return rows


def _for_split(task: Task, y: Array, split: Split, folds: list[Fold]) -> Task:
    """Knowing roughly where a drifting target has got to is no skill, so R² must not reward it."""
    if split.kind != "time" or task.n_classes:
        return task
    return replace(task, variance=float(np.mean([y[one.test].var() for one in folds])) or 1.0)


def _units(entry: Entry, read: Table) -> Units:
    target = entry.target
    if not entry.classify:
        return Units(read.target, None, target.mean(), target.std(ddof=0))
    classes = pd.factorize(target, sort=True)[1]
    labels = [
        read.spelling.get(c) if isinstance(c, str) else c if c % 1 else int(c) for c in classes
    ]
    return Units(read.target, pd.Index(labels))


def _tabulate(played: list[dict[str, Outcome]]) -> pd.DataFrame:
    return pd.DataFrame(
        {"fold": number}
        | {key: vars(outcome)[key] for key in ["model", "score", "setting", *COSTS]}
        for number, outcomes in enumerate(played)
        for outcome in outcomes.values()
    )
