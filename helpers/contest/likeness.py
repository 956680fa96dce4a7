"""Finds rows that are so alike that testing on one after learning from another proves nothing."""

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components
from sklearn.neighbors import kneighbors_graph

from helpers.arrays import Array
from helpers.contest.features import preprocessor
from helpers.contest.limits import MIN_ROWS

CROWDED = 0.05


def number_rows(table: pd.DataFrame) -> Array:
    """Give equal rows equal numbers, in the order of their first appearance."""
    return table.groupby(list(table), dropna=False, sort=False).ngroup().to_numpy()


def copies(features: pd.DataFrame, target: pd.Series) -> Array:
    """Give a row and its copies one number, unless new rows would repeat in the same way."""
    codes, alone = number_rows(features.join(target)), np.arange(len(target))
    first = ~pd.Series(codes).duplicated().to_numpy()
    matching = max(_matching_share(features[first]), features[first].duplicated().mean())
    if first.all() or matching * _chance_of_match(target[first]) > CROWDED:
        return alone
    # Far more of one row than of the others is a common case, such as customers who bought nothing.
    looks = number_rows(features)
    sizes = np.bincount(looks)
    common = sizes[looks] > max(5 * np.median(sizes), len(looks) / 100)
    return pd.factorize(np.where(common, -1 - alone, codes))[0]


def sharing_values(numbers: pd.DataFrame) -> Array:
    """Give one number to rows that agree in all these columns, unless chance explains that."""
    return np.arange(len(numbers)) if _is_crowded(numbers) else number_rows(numbers)


def near_copies(numbers: pd.DataFrame) -> Array:
    """Give one number to rows whose measurements lie far closer together than is usual."""
    if _is_crowded(numbers):
        return np.arange(len(numbers))
    X = preprocessor(numbers, 0).fit_transform(numbers)
    graph = kneighbors_graph(X, min(30, len(X) // 3), mode="distance")
    usual = np.median(graph.max(axis=1).toarray())
    graph.data = (graph.data < usual / 4).astype(float)
    graph.eliminate_zeros()
    return connected_components(graph, directed=False)[1]


def _is_crowded(numbers: pd.DataFrame) -> bool:
    return numbers.shape[1] < 2 or _matching_share(numbers.drop_duplicates()) > CROWDED


def _matching_share(distinct: pd.DataFrame) -> float:
    """Return the share of rows that would match an earlier one, were the columns independent."""
    if len(distinct) < MIN_ROWS:
        return 1.0
    return len(distinct) / 2 * float(np.prod([_chance_of_match(c) for _, c in distinct.items()]))


def _chance_of_match(column: pd.Series) -> float:
    counts, n = column.value_counts(dropna=False), len(column)
    return float((counts * (counts - 1)).sum() / max(1, n * (n - 1)))
