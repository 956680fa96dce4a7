"""Chooses what to test on: any rows, new groups, or later rows.

One test decides. If a quick model does clearly worse on folds that respect some grouping or order
than on folds of the same sizes that ignore it, then random folds would flatter.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.linear_model import Ridge

from helpers.arrays import Array
from helpers.contest.auditing import Entry
from helpers.contest.clocks import clocks, is_sorted, sequences
from helpers.contest.features import preprocessor
from helpers.contest.folds import Split, divide
from helpers.contest.grouping import clustering, fixed_by, group_codes, is_name, is_rough
from helpers.contest.likeness import near_copies, sharing_values
from helpers.contest.limits import quoted

MIN_GROUPS, MANY_GROUPS, MIN_MOMENTS = 8, 20, 6
PROBE_ROWS, MOST_PROBES = 3_000, 3
CLEAR_DROP = 0.05


@dataclass(frozen=True)
class Probe:
    """The share of the target's variance that a quick model explains, on both kinds of fold."""

    split: Split
    mixed: float
    apart: float
    is_clear: bool

    @property
    def drop(self) -> float:
        return self.mixed - self.apart if self.is_clear else 0.0


class Inquiry:
    """Looks for groups and drift among the rows that are not copies, and collects questions."""

    def __init__(self, entry: Entry, copies: Array, seed: int) -> None:
        self.entry, self.seed = entry, seed
        self.originals = np.sort(np.unique(copies, return_index=True)[1])
        self.plain = entry.features.drop(columns=list(entry.counters))
        self.Y = _as_numbers(entry.target, entry.classify)
        self.questions: list[str] = []

    def groups(self, clock_columns: Collection[str]) -> Probe | None:
        """Return the first grouping whose rows give each other away."""
        for name in self._grouping_columns(clock_columns):
            column, codes = self.plain[name], group_codes(self.plain[[name]])
            split, sizes = Split("groups", codes, (name,)), np.bincount(codes)
            names, traits = fixed_by(self.plain, name)
            # An ordinary category tells about the target only through its own column. A subject
            # can be recognised from the other columns too.
            others = self.plain.drop(columns=names).select_dtypes(exclude=object)
            if self._recognises(others, codes):
                probe = self._probe(split, others)
                if probe.is_clear or (traits and is_name(column)):
                    return probe
            if is_name(column) and (probe := self._probe(split, self.plain)).is_clear:
                is_personal = clustering(self.Y, codes)[0] > 0.99 or sizes.mean() < 4
                if is_personal and len(sizes) >= MANY_GROUPS:
                    return probe
                if column.dtype.kind == "O" or is_rough(column, self.Y):
                    self._ask(probe, f"new values of {quoted([name])}", f"groups={name!r}")
        # No column may name the groups. Their rows may then share several values, or nearly all.
        numbers = self.plain.select_dtypes(float)
        repeating = [name for name in numbers if self._divides(group_codes(numbers[[name]]))]
        for codes in (sharing_values(numbers[repeating]), near_copies(numbers)):
            split = Split("groups", codes)
            if self._divides(codes) and (probe := self._probe(split, self.plain)).is_clear:
                return probe
        return None

    def times(self) -> Iterator[Probe]:
        """Yield the orders along which the target drifts."""
        features = self.entry.features
        dated = list(clocks(features))[:MOST_PROBES]
        for split in dated:
            if self._drifts(split) and (probe := self._probe(split, self.plain)).is_clear:
                yield probe
        for split in [] if dated else list(sequences(features, self.entry.counters))[:MOST_PROBES]:
            order = np.argsort(split.codes)
            others = self.plain.drop(columns=list(split.columns), errors="ignore")
            merely_sorted = any(is_sorted(c.iloc[order]) for _, c in others.items())
            target = self.entry.target.iloc[order]
            if merely_sorted or is_sorted(target.astype(object) if self.entry.classify else target):
                continue
            if self._drifts(split):
                probe = self._probe(split, features[[*others, *split.columns]])
                # Neighbouring rows may be neighbouring places, and even steps may be settings of
                # a dial, so it takes more to be sure.
                is_dial = (features[list(split.columns)] % 1).any(axis=None)
                is_ruinous = probe.drop > min(probe.mixed / 2, 2 * (1 - probe.mixed))
                if is_ruinous and not is_dial:
                    yield probe
                elif probe.is_clear:
                    answer = repr(split.columns[0]) if split.columns else "True"
                    self._ask(probe, "later rows", f"time={answer}")

    def _grouping_columns(self, excluded: Collection[str]) -> list[str]:
        """Return the likeliest few, given that the target differs between their values."""
        shares = {}
        for name, column in self.plain.select_dtypes([float, object]).items():
            if name in excluded or not self._divides(codes := group_codes(column.to_frame())):
                continue
            in_runs = is_sorted(column.astype(object))
            if (
                column.dtype.kind == "O"
                or (is_name(column) and (in_runs or codes.max() + 1 >= MANY_GROUPS))
                or is_rough(column, self.Y)
                or fixed_by(self.plain, name)[1]
            ):
                share, _ = clustering(self.Y[self.originals], codes[self.originals])
                shares[name] = round(share, 6), is_name(column)
        return sorted(shares, key=shares.__getitem__, reverse=True)[:MOST_PROBES]

    def _recognises(self, features: pd.DataFrame, codes: Array) -> bool:
        ranks = features.iloc[self.originals].rank(pct=True).fillna(0).to_numpy()
        return any(clustering(column[:, None], codes[self.originals])[1] for column in ranks.T)

    def _divides(self, codes: Array) -> bool:
        """Are there many groups, none of them huge, between which the target differs?"""
        rows = self.originals
        sizes = np.unique(codes[rows], return_counts=True)[1]
        are_many = MIN_GROUPS <= len(sizes) <= 0.75 * len(rows) and sizes.max() <= 0.3 * len(rows)
        return are_many and clustering(self.Y[rows], codes[rows])[1]

    def _drifts(self, split: Split) -> bool:
        ranks = stats.rankdata(split.codes[self.originals])
        stretches = ranks // max(5, len(ranks) / 40)
        enough = len(np.unique(ranks)) >= MIN_MOMENTS
        return enough and clustering(self.Y[self.originals], stretches)[1]

    def _probe(self, split: Split, features: pd.DataFrame) -> Probe:
        if features.empty:
            return Probe(split, 0, 0, False)
        rng, rows = np.random.default_rng(self.seed), self.originals
        if len(rows) > PROBE_ROWS:  # keep small groups whole, but every stretch of time
            whole = split.kind == "groups" and split.codes.max() > PROBE_ROWS / 20
            lots = rng.random(len(split.codes))
            drawn = (lots[split.codes] if whole else lots)[rows]
            rows = rows[drawn <= np.sort(drawn)[PROBE_ROWS]]
        X = preprocessor(features, self.seed).fit_transform(features.iloc[rows])
        Y, codes = self.Y[rows], split.codes[rows]
        mixed, apart = (
            _quick_errors(X, Y, replace(split, codes=dealt), self.seed)
            for dealt in (rng.permutation(codes), codes)
        )
        drop = apart.mean() - mixed.mean()
        noise = np.sqrt(apart.var() / len(apart) + mixed.var() / len(mixed))
        # However small the errors, it matters if they double.
        is_clear = (
            drop > max(min(CLEAR_DROP, mixed.mean()), 2.5 * noise) and mixed.mean() < 1 - CLEAR_DROP
        )
        return Probe(split, 1 - mixed.mean(), 1 - apart.mean(), bool(is_clear))

    def _ask(self, probe: Probe, cases: str, option: str) -> None:
        self.questions.append(
            f"Will you predict for {cases}? Then pass {option}, and expect less: a quick model "
            f"explained {max(0, probe.apart):.0%} of the target there, against {probe.mixed:.0%} "
            "on rows drawn at random."
        )


def _as_numbers(target: pd.Series, classify: bool) -> Array:
    """Return a column for each class, or one of tamed values, with a total variance of 1."""
    tamed = pd.get_dummies(target) if classify else target.clip(*target.quantile([0.01, 0.99]))
    Y = pd.DataFrame(tamed).to_numpy(float)
    return (Y - Y.mean(axis=0)) / (np.sqrt(Y.var(axis=0).sum()) or 1)


def _quick_errors(X: Array, Y: Array, split: Split, seed: int) -> Array:
    """Return each tested row's squared error under the better of a line and a small forest."""
    folds = list(divide(np.arange(len(Y)), 3, split, seed))
    forest = ExtraTreesRegressor(20, max_features=0.5, random_state=seed)
    errors = []
    for model in (Ridge(solver="lsqr"), forest):
        misses = [
            model.fit(X[train], Y[train].squeeze()).predict(X[test]).reshape(len(test), -1)
            - Y[test]
            for train, test in folds
        ]
        errors.append((np.concatenate(misses) ** 2).sum(axis=1))
    return min(errors, key=np.mean)
