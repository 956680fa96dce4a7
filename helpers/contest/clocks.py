"""Finds the orders in which a table's rows may have happened."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np
import pandas as pd

from helpers.arrays import Array
from helpers.contest.folds import Split

SERIAL_DAYS = 32_874, 51_136  # 1990 to 2040, as spreadsheets count
# Years, a spreadsheet's day numbers, and Unix times in seconds and milliseconds.
CALENDARS = [(1800, 2100), SERIAL_DAYS, (9e8, 22e8), (9e11, 22e11)]
WHEELS = {4, 7, 12, 24, 28, 29, 30, 31, 52, 53, 60, 365, 366}  # quarters in a year, and so on


def in_order_of(table: pd.DataFrame, columns: Sequence[str]) -> Split:
    """Rank the rows by these columns, or by position if there are none. Undated rows come first."""
    if not columns:
        return Split("time", np.arange(len(table)))
    ranks = table[list(columns)].rank(method="dense").fillna(0)
    return Split("time", ranks.groupby(list(columns)).ngroup().to_numpy(), tuple(columns))


def clocks(features: pd.DataFrame) -> Iterator[Split]:
    """Yield the orders that dates give, or whole numbers that turn over like a calendar's."""
    times = list(features.select_dtypes("timedelta"))[:1]
    for name, column in features.select_dtypes("datetime").items():
        if column.notna().mean() > 0.5:
            yield in_order_of(features, [name, *times])
    numbers, whole, wheels = _numeric(features)
    for name, column in numbers.items():
        if is_sorted(column) and (_is_dated(column) or name in whole):
            parts = _odometer(whole, name)
            if _is_dated(column) or set(parts[1:]) & set(wheels.index):
                yield in_order_of(features, parts)


def sequences(features: pd.DataFrame, counters: Collection[str]) -> Iterator[Split]:
    """Yield orders that may or may not be time: a shuffled calendar, even steps, the rows' own."""
    numbers, whole, wheels = _numeric(features)
    months, days = (list(wheels.index[wheels.between(*span)][:1]) for span in ((12, 12), (28, 31)))
    for name, column in whole.items():
        if _is_dated(column) and (months or column.min() > 1e5):
            yield in_order_of(features, [name, *months, *days])
    ticking = [
        name
        for name, column in numbers.items()
        if is_sorted(column) and column.is_unique and column.diff().round(6).nunique() <= 3
    ]
    for name in dict.fromkeys([*ticking, *counters]):
        yield in_order_of(features, [name])
    if not ticking and not any(is_sorted(features[name]) for name in counters):
        yield in_order_of(features, [])


def is_sorted(column: pd.Series) -> bool:
    """Does the column only rise or only fall, or, if it holds labels, give each in one run?"""
    values = column.dropna()
    if column.dtype.kind == "O":
        return pd.Series(pd.factorize(values)[0]).is_monotonic_increasing and not values.is_unique
    return values.is_monotonic_increasing or values.is_monotonic_decreasing


def wanders(Y: Array) -> bool:
    """Does each row stay near the last, yet go both up and down? `Y` has a variance of 1."""
    steps = np.diff(Y, axis=0)
    one_way = max((steps >= 0).all(axis=1).mean(), (steps <= 0).all(axis=1).mean())
    return bool((steps**2).sum(axis=1).mean() < 0.8 and one_way < 0.85)


def _numeric(features: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame, pd.Series]:
    """Return the full columns of numbers, those of whole numbers, and the sizes of any wheels."""
    numbers = features.select_dtypes(float).dropna(axis=1)
    whole = numbers.loc[:, (numbers % 1 == 0).all()]
    spans = whole.max() - whole.min() + 1
    return numbers, whole, spans[spans.isin(WHEELS) & whole.min().isin([0, 1])]


def _is_dated(column: pd.Series) -> bool:
    low, high = column.min(), column.max()
    return any(start <= low and high <= end for start, end in CALENDARS)


def _odometer(whole: pd.DataFrame, lead: str) -> list[str]:
    """Extend a sorted column by those that are sorted within it: year, then month, then day."""
    parts = [lead]
    while lead in whole:
        steps = whole.groupby(parts).diff().dropna()
        steady = ((steps >= 0).all() | (steps <= 0).all()) & ((steps != 0).sum() >= 3)
        if not steady.any():
            break
        parts.append((steps.loc[:, steady] != 0).sum().idxmin())
    return parts
