"""Flat maps from distances, in NumPy alone: classical MDS, and the graph that makes it Isomap."""

import numpy as np

from helpers.arrays import Array
from helpers.models.base import check_count


def mds(distances: Array, dimensions: int = 2) -> Array:
    """Return points (n, dimensions) whose distances imitate the given (n, n) ones."""
    squares = distances**2
    products = -(squares - squares.mean(0) - squares.mean(1)[:, None] + squares.mean()) / 2
    spread, directions = np.linalg.eigh(products)  # smallest spread first
    points = directions * np.sqrt(spread.clip(0))
    return points[:, ::-1][:, :dimensions]


def neighbour_graph(distances: Array, neighbours: int) -> Array:
    """Keep a distance if either point is among the other's nearest; the rest become infinity."""
    if check_count("neighbours", neighbours) >= len(distances):
        raise ValueError(f"{len(distances)} points cannot each have {neighbours} neighbours.")
    near = distances <= np.partition(distances, neighbours, axis=1)[:, [neighbours]]
    return np.where(near | near.T, distances, np.inf)


def path_lengths(graph: Array) -> Array:
    """Return the length of the shortest path between each two points; infinity if there is none."""
    lengths = graph.copy()
    for stop in range(len(lengths)):
        np.minimum(lengths, lengths[:, stop, None] + lengths[stop], out=lengths)
    return lengths


def recovery(chart: Array, sheet: Array) -> float:
    """Return R² for the sheet's worse coordinate, when each is fitted linearly from the chart."""
    chart, sheet = chart - chart.mean(axis=0), sheet - sheet.mean(axis=0)
    misses = sheet - chart @ np.linalg.lstsq(chart, sheet)[0]
    return float(np.min(1 - misses.var(axis=0) / sheet.var(axis=0)))


def facing(chart: Array, sheet: Array) -> Array:
    """Turn or mirror a chart, without stretching it, so that it lies the same way as the sheet."""
    chart = chart - chart.mean(axis=0)
    left, _, right = np.linalg.svd(chart.T @ sheet)
    return chart @ left @ right
