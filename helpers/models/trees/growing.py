"""Grows one least-squares tree, a whole level at a time so that NumPy does the looping."""

from dataclasses import dataclass

import numpy as np

from helpers.arrays import Array


@dataclass
class Tree:
    """Node i sends a row to node `left[i]` if x[feature[i]] <= threshold[i], else to the next.

    Node 0 is the root. A leaf is its own `left`, and predicts `value[i]`, of shape (outputs,).
    """

    feature: Array
    threshold: Array
    left: Array
    value: Array
    depth: int

    def leaves(self, X: Array) -> Array:
        """Return the leaf in which each row ends."""
        rows, node = np.arange(len(X)), np.zeros(len(X), dtype=int)
        for _ in range(self.depth):
            node = self.left[node] + (X[rows, self.feature[node]] > self.threshold[node])
        return node

    def predict(self, X: Array) -> Array:
        """Return the value of each row's leaf, shape (n, outputs)."""
        return self.value[self.leaves(X)]


def sorted_rows(X: Array) -> Array:
    """Return (d, n): for each feature, the row numbers in its rising order."""
    return np.argsort(X.T, axis=1, kind="stable")


def group_sums(group: Array, values: Array, groups: int) -> Array:
    """Return (groups, columns): the sum of the rows of `values` in each group."""
    return np.column_stack([np.bincount(group, column, groups) for column in values.T])


def grow_tree(X: Array, Y: Array, max_depth: int, order: Array) -> Tree:
    """Split every node where that most reduces the squared error of Y, shape (n, outputs).

    `order` is `sorted_rows(X)`, which boosting works out once for all its trees.
    """
    most = min(2 * len(X), 2 ** min(max_depth + 1, 62))
    feature, threshold, left = np.zeros(most, int), np.full(most, np.inf), np.arange(most)
    node, nodes, depth = np.zeros(len(X), int), 1, 0
    while depth < max_depth and order.size:
        starts = np.flatnonzero(np.diff(node[order[0]], prepend=-1))
        column, cut, useful = _best_splits(X, Y, order, starts)
        parents = node[order[0, starts[useful]]]
        if not len(parents):
            break
        feature[parents], threshold[parents] = column[useful], cut[useful]
        left[parents] = nodes + 2 * np.arange(len(parents))
        node = left[node] + (X[np.arange(len(X)), feature[node]] > threshold[node])
        depth += 1
        if depth < max_depth:  # keep the rows of the new nodes, node by node, still sorted
            order = order[node[order] >= nodes].reshape(len(order), -1)
            order = np.take_along_axis(order, np.argsort(node[order], kind="stable"), axis=1)
        nodes += 2 * len(parents)
    sizes = np.maximum(np.bincount(node, minlength=nodes), 1)
    value = group_sums(node, Y, nodes) / sizes[:, None]
    return Tree(feature[:nodes], threshold[:nodes], left[:nodes], value, depth)


def _best_splits(X: Array, Y: Array, order: Array, starts: Array) -> tuple[Array, Array, Array]:
    """For each run of `order`: the best feature, its threshold, and whether to split at all."""
    places, sizes = np.arange(order.shape[1]), np.diff(starts, append=order.shape[1])
    run = np.repeat(np.arange(len(starts)), sizes)
    x, y = X[order, np.arange(len(order))[:, None]], Y[order]  # (d, m), (d, m, outputs)
    means = np.add.reduceat(y[0], starts) / sizes[:, None]
    below = np.cumsum(y - means[run], axis=1)  # centred, so each run's sum starts from zero
    n_below = places + 1.0 - starts[run]
    n_above = sizes[run] - n_below
    gain = (below**2).sum(axis=2) / (n_below * np.maximum(n_above, 1))
    gain[:, :-1][x[:, :-1] == x[:, 1:]] = -1
    gain[:, n_above == 0] = -1
    best = gain.max(axis=0)
    peak = np.maximum.reduceat(best, starts)
    place = np.minimum.reduceat(np.where(best == peak[run], places, len(places)), starts)
    column = gain[:, place].argmax(axis=0)
    low, high = x[column, place], x[column, np.minimum(place + 1, places[-1])]
    middle = low / 2 + high / 2
    mixed = np.logical_or.reduceat((y[0] != y[0, starts[run]]).any(axis=1), starts)
    return column, np.where(middle < high, middle, low), mixed & (peak >= 0)
