"""Settles the folds: from what the reader said, and otherwise from what the data shows."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from helpers.contest.auditing import Entry
from helpers.contest.clocks import in_order_of
from helpers.contest.folds import Split
from helpers.contest.grouping import group_codes, is_name
from helpers.contest.likeness import copies
from helpers.contest.limits import TableError, quoted
from helpers.contest.splitting import Inquiry

Columns = Collection[str] | bool | None


def plan(
    entry: Entry, table: pd.DataFrame, groups: Columns, time: Columns, seed: int
) -> tuple[Split, Split]:
    """Return the split for the headline and the random one, and leave out what names rows."""
    plain = entry.features.drop(columns=list(entry.counters))
    random = Split(
        "random", copies(plain, entry.target) if plain.shape[1] else np.arange(len(plain))
    )
    if groups or time:
        split = _as_told(table.loc[entry.target.index], groups, time)
    else:
        split = _as_found(entry, random, groups is None, time is None, seed)

    if split.kind == "groups":
        # A measurement may reveal the groups, but it still says something itself.
        names = [name for name in split.columns if groups or is_name(table[name])]
        entry.leave_out(names, "it names the groups, and says nothing about a new one")
    clock = split.columns if split.kind == "time" else ()
    entry.leave_out(
        [n for n in entry.counters if n not in clock], "a counter, which only numbers rows"
    )
    entry.check_enough()
    if repeats := len(random.codes) - len(np.unique(random.codes)):
        entry.notes.append(
            f"{repeats:,} row{'s look' if repeats > 1 else ' looks'} just like earlier ones. They "
            "stay in, and share a fold with their twins, so that memorising earns nothing."
        )
    return split, random


def tested_on(split: Split) -> str:
    """Say in a few words which rows are held out."""
    if split.kind == "time":
        return f"later rows, by {quoted(split.columns) or 'their order'}"
    if split.kind == "groups":
        return f"new groups, by {quoted(split.columns) or 'how alike their rows are'}"
    return "rows drawn at random"


def _as_told(table: pd.DataFrame, groups: Columns, time: Columns) -> Split:
    if isinstance(groups, Collection) and groups:
        return Split("groups", group_codes(table[list(groups)]), tuple(groups))
    columns = list(time) if isinstance(time, Collection) else []
    if words := list(table[columns].select_dtypes(object)):
        if not all(table[name].dropna().str.isdigit().all() for name in words):
            raise TableError(
                f"time= needs dates, times or numbers, but {quoted(words)} holds words. If the "
                "rows already run in order, pass time=True."
            )
        table = table.astype(dict.fromkeys(words, float))
    return in_order_of(table, columns)


def _as_found(entry: Entry, random: Split, seek_groups: bool, seek_time: bool, seed: int) -> Split:
    inquiry = Inquiry(entry, random.codes, seed)
    found = list(inquiry.times()) if seek_time else []
    calendar = [name for probe in found for name in probe.split.columns]
    if seek_groups and (grouping := inquiry.groups(calendar)):
        found.append(grouping)
    entry.counters = [name for name in entry.counters if name not in inquiry.trends]
    if not found:
        entry.notes += inquiry.questions[:2]
        return random
    return max(found, key=lambda probe: probe.drop).split
