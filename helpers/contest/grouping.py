"""Signs that a column divides the rows into groups, such as a patient's visits."""

import numpy as np
import pandas as pd
from scipy import stats

from helpers.arrays import Array
from helpers.contest.clocks import is_sorted
from helpers.contest.likeness import number_rows

COARSE = 12  # as many values as a region or a month has


def group_codes(columns: pd.DataFrame) -> Array:
    """Number the groups from 0. A row with no value is a group of its own."""
    lone = columns.isna().all(axis=1)
    return pd.factorize(np.where(lone, -1 - np.arange(len(lone)), number_rows(columns)))[0]


def clustering(Y: Array, codes: Array) -> tuple[float, bool]:
    """Return the share of variance that lies between groups, and whether an F test believes it."""
    n, k = len(Y), len(np.unique(codes))
    means = pd.DataFrame(Y).groupby(codes).transform("mean").to_numpy()
    within = ((Y - means) ** 2).sum() / max(1, n - k) + 1e-12
    between = ((means - Y.mean(axis=0)) ** 2).sum() / max(1, k - 1)
    return 1 - within, bool(stats.f.sf(between / within, k - 1, n - k) < 0.001)


def is_name(column: pd.Series) -> bool:
    """Could the values be names: labels, or whole numbers that are dense or come in runs?"""
    if column.dtype.kind != "f":
        return True
    is_dense = column.max() - column.min() < 1.25 * column.nunique()
    return not (column.dropna() % 1).any() and (is_dense or is_sorted(column))


def is_rough(column: pd.Series, Y: Array) -> bool:
    """Neighbouring values of a measurement have similar targets. Neighbouring codes do not."""
    by_value = pd.DataFrame(Y).groupby(column.to_numpy())
    means = by_value.mean()[by_value.size() >= by_value.size().median()]
    return len(means) > COARSE and bool((means.diff() ** 2).mean().sum() > 1.3 * means.var().sum())


def fixed_by(
    features: pd.DataFrame, codes: dict[str, Array]
) -> dict[str, tuple[list[str], list[str]]]:
    """For each grouping, return the columns that it fixes: its names, and traits such as a height.

    A store's name, its code, its region and the column in other units all count as names.
    """
    cells = np.array([pd.factorize(column)[0] for _, column in features.items()], np.int32)
    found: dict[str, tuple[list[str], list[str]]] = {}
    for name, group in codes.items():
        names, traits = found[name] = [name], []
        firsts = np.unique(group, return_index=True)[1]
        is_fixed = (cells == cells[:, firsts[group]]).all(axis=1)
        for other in features.columns[is_fixed].drop(name):
            values = features[other].groupby(features[name]).first()
            is_coarse = values.nunique() <= min(COARSE, len(values) / 2)
            is_code = is_sorted(values) or (values.is_unique and is_name(values))
            (names if values.dtype.kind != "f" or is_coarse or is_code else traits).append(other)
    return found
