"""Where the table is in a file: its header, its rows, and what is only a title or a footnote."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from helpers.contest.files import File, Sheet, Upload, sheets
from helpers.contest.limits import TableError, check_shape, quoted
from helpers.contest.values import fold, tidy

HEADER_ROWS = 20
_SUMMARY_LABEL = re.compile(r"(grand )?(totals?|sum|average|mean):?")


@dataclass(frozen=True)
class Cells:
    """Raw cells under unique names, indexed by row number, and what was assumed or skipped."""

    frame: pd.DataFrame
    separator: str | None
    notes: list[str]


def find_cells(table: File | pd.DataFrame, landmark: object, encoding: str | None) -> Cells:
    """Return the cells under the header that names the column `landmark`."""
    if isinstance(table, pd.DataFrame):
        return Cells(_frame_cells(table, landmark), None, [])
    if not isinstance(table, str | PathLike | Upload):
        raise TypeError(f"The table must be a path or a DataFrame, not {type(table).__name__}.")
    searched = []
    for sheet in sheets(table, encoding):
        header = _header(sheet.rows, fold(landmark), least=1 if sheet.separator else 2)
        if header is not None:
            return _below(header, sheet, landmark)
        searched.append(Sheet(sheet.rows[:HEADER_ROWS]))
    raise _no_such_column(landmark, _likeliest_names(searched))


def column_names(file: File, encoding: str | None = None) -> list[str]:
    """Return the names in a file's likeliest header, for a reader to choose a target from."""
    return _likeliest_names(sheets(file, encoding))


def as_list(given: Any) -> list[Any]:
    """Let one name or value stand for a list of one."""
    return list(given) if pd.api.types.is_list_like(given) else [given]


def find_columns(wanted: Any, names: Collection[str]) -> list[str]:
    """Return the table's own spelling of each wanted name."""
    spelling = {fold(name): name for name in names}
    wanted = as_list(wanted)
    for name in wanted:
        if fold(name) not in spelling:
            raise _no_such_column(name, names)
    return [spelling[fold(name)] for name in wanted]


def _frame_cells(table: pd.DataFrame, target: object) -> pd.DataFrame:
    """An index of dates, or one with a name, holds data too."""
    check_shape(0, table.shape[1])
    names, columns = list(table.columns), [column for _, column in table.items()]
    for level, name in enumerate(table.index.names):
        values = table.index.get_level_values(level)
        dated = isinstance(values, pd.DatetimeIndex | pd.PeriodIndex | pd.TimedeltaIndex)
        if (dated or name is not None) and name not in names:
            names.append("index" if name is None else name)
            columns.append(values.to_series())
    arrays = {name: column.array for name, column in zip(_names(names, target), columns)}
    return pd.DataFrame(arrays, index=range(1, len(table) + 1), copy=False)


def _header(rows: list[Sequence[Any]], target: str, least: int) -> int | None:
    """Find the row that names the target, as opposed to a title or a data row that mentions it."""
    top = [[fold(cell) if _is_filled(cell) else "" for cell in row] for row in rows[:HEADER_ROWS]]
    widths = [len(_filled(row)) for row in top]
    widest = max(widths, default=0)
    full = max(least, min(2, widest), widest - 1)  # a column of row numbers may have no name
    naming = [i for i, row in enumerate(top) if target in row and widths[i] > full / 2]
    header = max(naming, key=lambda i: min(widths[i], full), default=None)
    if header is None or max(widths[:header], default=0) < full:
        return header
    place = top[header].index(target)
    below = (row[place] for row in rows[header + 1 : header + 1_000] if len(row) > place)
    return None if target in map(fold, below) else header


def _is_data(header: Sequence[Any], body: pd.DataFrame) -> bool:
    """Would most cells of this row pass unnoticed in the columns below it?"""
    top = pd.concat([pd.DataFrame([header]), body.head(500)]).map(fold)
    numbers = top.apply(lambda cells: pd.to_numeric(cells.str.replace(",", "."), errors="coerce"))
    first, rest = numbers.iloc[0], numbers.iloc[1:]
    steps = first.dropna().diff().dropna()
    is_even = steps.nunique() == 1 and (len(steps) > 1 or first.iloc[0] == 0)
    if len(steps) and (steps > 0).all() and (is_even or first.dropna().between(1800, 2100).all()):
        return False  # columns named 0, 1, 2 or 1990, 2000, 2005
    margin = (rest.max() - rest.min()) / 2
    in_range = first.between(rest.min() - margin, rest.max() + margin)
    matches = top.eq(top.iloc[0])
    recurs = matches[~matches.all(axis=1)].sum() > 1  # pasted exports repeat their whole header
    return bool(np.mean((in_range | recurs)[top.iloc[0] != ""]) > 0.5)


def _below(header: int, sheet: Sheet, target: object) -> Cells:
    names = list(sheet.rows[header])
    named = max(place for place, name in enumerate(names, start=1) if _is_filled(name))
    numbered = enumerate(sheet.rows[header + 1 :], start=header + 2)
    rows = {number: row for number, row in numbered if any(map(_is_filled, row))}
    if not rows:
        raise TableError("The table has a header, but no rows below it.")
    notes = _pop_closing_rows(rows, named)
    for number, row in rows.items() if sheet.separator else ():
        if len(row) < named or _filled(row[len(names) :]):
            raise TableError(
                f"Row {number} has {len(row)} cell{'s' * (len(row) > 1)}, but the header has "
                f"{named}. Name every column, give every row a cell for each even if it is empty, "
                f"and put quotes round any cell that contains {sheet.separator!r}."
            )
    width = max(len(names), *map(len, rows.values()))
    names, *padded = ([*row, *[""] * (width - len(row))] for row in [names, *rows.values()])
    cells = pd.DataFrame(padded, index=list(rows), dtype=object)
    if _is_data(names, cells):
        raise TableError(
            f"The table seems to have no header: row {header + 1} holds {quoted(_filled(names))}, "
            "like the rows below it. Add a row that names the columns in words."
        )
    if sheet.assumed_encoding:
        texts = (str(cell) for row in [names, *padded] for cell in row)
        example = next((text for text in texts if not text.isascii()), "")
        notes.append(
            f"Assumed the {sheet.assumed_encoding} encoding, which gives {quoted([example])}. If "
            'that is misspelled, name the right one, such as encoding="cp1250".'
        )
    used = [i for i in range(width) if _is_filled(names[i]) or any(map(_is_filled, cells[i]))]
    return Cells(
        cells.set_axis(_names(names, target), axis=1).iloc[:, used], sheet.separator, notes
    )


def _pop_closing_rows(rows: dict[int, Sequence[Any]], width: int) -> list[str]:
    """Remove footnotes and labelled totals from the end, and say so."""
    notes = []
    while len(rows) > 2:
        number, row = next(reversed(rows.items()))
        first, *others = _filled(row)
        is_words = isinstance(first, str) and re.search(r"[^\W\d]{2}", first)
        if is_words and not others and first == row[0] and (width > 2 or len(row) < width):
            notes.append(f"Left out row {number}, a footnote: {quoted([first])}.")
        elif _SUMMARY_LABEL.fullmatch(fold(first)) and sum(first in r for r in rows.values()) == 1:
            notes.append(f"Left out row {number}, which sums up the rows above it.")
        else:
            break
        del rows[number]
    return notes


def _names(header: Sequence[Any], target: object = None) -> list[str]:
    names = [tidy(cell) if _is_filled(cell) else f"Unnamed: {i}" for i, cell in enumerate(header)]
    counts = Counter(map(fold, names))
    if target is not None and counts[fold(target)] > 1:
        raise TableError(
            f"{counts[fold(target)]} columns are called {quoted([target])}. Rename one."
        )
    return [
        name if counts[fold(name)] == 1 else f"{name} (column {place})"
        for place, name in enumerate(names, start=1)
    ]


def _likeliest_names(searched: Iterable[Sheet]) -> list[str]:
    def words(row: Sequence[Any]) -> int:
        return len({cell for cell in row if isinstance(cell, str) and re.search(r"[^\W\d]", cell)})

    def nearly_full(rows: list[Sequence[Any]]) -> list[Sequence[Any]]:
        return [row for row in rows if 2 * len(_filled(row)) >= max(map(len, rows))]

    firsts = (max(nearly_full(s.rows[:HEADER_ROWS]), key=words, default=()) for s in searched)
    return [tidy(cell) for cell in _filled(max(firsts, key=words, default=()))]


def _no_such_column(name: object, names: Collection[str]) -> TableError:
    listing = f"The columns are {quoted(names, most=60)}." if len(names) else "It has no header."
    return TableError(f"The table has no column called {quoted([name])}. {listing}")


def _filled(row: Sequence[Any]) -> list[Any]:
    return list(filter(_is_filled, row))


def _is_filled(cell: Any) -> bool:
    return bool(cell.strip()) if isinstance(cell, str) else pd.isna(cell) is not True
