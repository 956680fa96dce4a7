"""Finds the orders in which a table's rows may have happened."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np
import pandas as pd

from helpers.contest.folds import Split

SERIAL_DAYS = 32_874, 51_136  # 1990 to 2040, as spreadsheets count
# Years, a spreadsheet's day numbers, dates such as 202401 and 20240131, and Unix times.
CALENDARS = [(1800, 2100), SERIAL_DAYS, (190_001, 210_012), (19e6, 21e6), (9e8, 22e8)]
CALENDARS += [(9e11, 22e11)]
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
    numbers = features.select_dtypes(float).dropna(axis=1)
    whole = numbers.loc[:, (numbers % 1 == 0).all()]
    spans = whole.max() - whole.min() + 1
    wheels = list(whole.columns[spans.isin(WHEELS) & whole.min().isin([0, 1])])
    for name, column in numbers.items():
        dated = any(column.between(*span).all() for span in CALENDARS)
        if is_sorted(column) and (dated or name in whole):
            parts = _odometer(whole, name)
            if dated or set(parts[1:]) & set(wheels):
                yield in_order_of(features, parts)
        elif dated and name in whole:  # shuffled or in a panel, a year needs its month to count
            months = [wheel for wheel in wheels if spans[wheel] == 12][:1]
            days = [wheel for wheel in wheels if 28 <= spans[wheel] <= 31][:1]
            if months or column.min() > 1e6:
                yield in_order_of(features, [name, *months, *days])


def sequences(features: pd.DataFrame, counters: Collection[str]) -> Iterator[Split]:
    """Yield orders that may or may not be time: even steps, a counter's, and the rows' own."""
    numbers = features.select_dtypes(float).dropna(axis=1)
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
