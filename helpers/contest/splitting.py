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
from helpers.contest.clocks import clocks, is_sorted, sequences, wanders
from helpers.contest.features import preprocessor
from helpers.contest.folds import Split, divide
from helpers.contest.grouping import clustering, fixed_by, group_codes, is_name, is_rough
from helpers.contest.likeness import near_copies, sharing_values
from helpers.contest.limits import quoted

MIN_GROUPS, MANY_GROUPS, MIN_MOMENTS = 8, 20, 6
PROBE_ROWS, MOST_PROBES = 3_000, 3
NOTABLE = 0.05  # of the target's variance
CLEAR_DROP = {"time": 0.05, "groups": 0.1}


@dataclass(frozen=True)
class Probe:
    """The share of the target's variance that a quick model explains, on both kinds of fold."""

    split: Split
    mixed: float
    apart: float
    noise: float

    @property
    def drop(self) -> float:
        return self.mixed - self.apart

    @property
    def is_clear(self) -> bool:
        """However small the errors, it matters if they double."""
        matters = self.drop > min(CLEAR_DROP[self.split.kind], 1 - self.mixed)
        return matters and self.drop > 2.5 * self.noise and self.mixed > NOTABLE

    @property
    def is_ruinous(self) -> bool:
        """Is half the skill lost, or the error tripled?"""
        return self.is_clear and self.drop > min(self.mixed / 2, 2 * (1 - self.mixed))


class Inquiry:
    """Looks for groups and drift among the rows that are not copies.

    On the way it collects `questions` for the reader, and counters that are honest `trends`.
    """

    def __init__(self, entry: Entry, copies: Array, seed: int) -> None:
        self.entry, self.seed = entry, seed
        self.originals = np.sort(np.unique(copies, return_index=True)[1])
        self.plain = entry.features.drop(columns=list(entry.counters))
        self.Y = _normal_scores(entry.target, entry.classify)
        self.questions: list[str] = []
        self.trends: list[str] = []

    def groups(self, clock_columns: Collection[str]) -> Probe | None:
        """Return the first grouping whose rows give each other away."""
        columns = self.plain.select_dtypes([float, object])
        codes = {
            name: group_codes(columns[[name]]) for name in columns if name not in clock_columns
        }
        codes = {name: found for name, found in codes.items() if self._are_many(found)}
        fixed = fixed_by(self.plain, codes)
        likely = [name for name in codes if self._is_likely(name, codes[name], fixed[name][1])]
        likely.sort(key=lambda n: (round(self._clustering(codes[n])[0], 6), is_name(columns[n])))
        for name in likely[::-1][:MOST_PROBES]:
            if probe := self._by_column(Split("groups", codes[name], (name,)), *fixed[name]):
                return probe
        # No column may name the groups. Their rows may then share several values, or nearly all.
        numbers = self.plain.select_dtypes(float)
        repeating = [name for name in numbers if name in codes and self._clustering(codes[name])[1]]
        for alike in (sharing_values(numbers[repeating]), near_copies(numbers)):
            if self._are_many(alike) and self._clustering(alike)[1]:
                probe = self._probe(Split("groups", alike), self.plain)
                if probe.is_ruinous:
                    return probe
        return None

    def times(self) -> Iterator[Probe]:
        """Yield the orders along which the target drifts."""
        features, counters = self.entry.features, self.entry.counters
        dated = list(clocks(features))[:MOST_PROBES]
        self.trends += [name for split in dated for name in split.columns]
        for split in filter(self._drifts, dated):
            columns = list(dict.fromkeys([*self.plain, *split.columns]))
            if (probe := self._probe(split, features[columns])).is_clear:
                yield probe
        for split in [] if dated else list(sequences(features, counters))[:MOST_PROBES]:
            order = np.argsort(split.codes)
            others = self.plain.drop(columns=list(split.columns), errors="ignore")
            target = self.entry.target.astype(object) if self.entry.classify else self.entry.target
            merely_sorted = any(is_sorted(c.iloc[order]) for _, c in others.join(target).items())
            if merely_sorted or not self._drifts(split):
                continue
            probe = self._probe(split, features[[*others, *split.columns]])
            # Neighbouring rows may be neighbouring places, and even steps may be settings of a
            # dial, so it takes more to be sure.
            is_dial = (features[list(split.columns)] % 1).any(axis=None)
            if probe.is_ruinous and wanders(self.Y[order]) and not is_dial:
                yield probe
            elif probe.is_clear:
                self._ask(probe, "later rows", f"time={list(split.columns) or True}")
            else:
                self.trends += split.columns

    def _is_likely(self, name: str, codes: Array, traits: list[str]) -> bool:
        named = is_name(self.plain[name])
        if self._clustering(codes)[1]:
            return self._is_code(name) or bool(traits) or (named and codes.max() >= MANY_GROUPS)
        return named and bool(traits)

    def _is_code(self, name: str) -> bool:
        column = self.plain[name]
        in_runs = is_name(column) and is_sorted(column.astype(object))
        return column.dtype.kind == "O" or in_runs or is_rough(column, self.Y)

    def _by_column(self, split: Split, names: list[str], traits: list[str]) -> Probe | None:
        """An ordinary category tells about the target only through its own column. A subject can
        be recognised from the other columns too."""
        [name], sizes = split.columns, np.bincount(split.codes)
        is_code, named = self._is_code(name), is_name(self.plain[name])
        others = self.plain.drop(columns=names).select_dtypes(exclude=object)
        if self._recognises(others, split.codes):
            probe = self._probe(split, others)
            if (traits and named) or (probe.is_clear if is_code and named else probe.is_ruinous):
                return probe
        if is_code and named and (probe := self._probe(split, self.plain)).drop > NOTABLE:
            is_personal = self._clustering(split.codes)[0] > 0.99 or sizes.mean() < 4
            if probe.is_clear and is_personal and len(sizes) >= MANY_GROUPS:
                return probe
            self._ask(probe, f"new values of {quoted([name])}", f"groups={name!r}")
        return None

    def _clustering(self, codes: Array) -> tuple[float, bool]:
        return clustering(self.Y[self.originals], codes[self.originals])

    def _recognises(self, features: pd.DataFrame, codes: Array) -> bool:
        ranks = features.iloc[self.originals].rank(pct=True).fillna(0).to_numpy()
        return any(clustering(column[:, None], codes[self.originals])[1] for column in ranks.T)

    def _are_many(self, codes: Array) -> bool:
        """Are there many groups, none of them huge, and do enough rows have company?"""
        sizes = np.unique(codes[self.originals], return_counts=True)[1]
        return MIN_GROUPS <= len(sizes) <= 0.75 * sizes.sum() and sizes.max() <= 0.3 * sizes.sum()

    def _drifts(self, split: Split) -> bool:
        ranks = stats.rankdata(split.codes)
        stretches = ranks // max(5, len(ranks) / 40)
        return len(np.unique(ranks)) >= MIN_MOMENTS and self._clustering(stretches)[1]

    def _probe(self, split: Split, features: pd.DataFrame) -> Probe:
        if features.empty:
            return Probe(split, 0, 0, 0)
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
        # Group folds test every row in both ways, so the errors can be compared in pairs.
        paired = split.kind == "groups"
        spread = (apart - mixed).var() if paired else apart.var() + mixed.var()
        return Probe(split, 1 - mixed.mean(), 1 - apart.mean(), np.sqrt(spread / len(apart)))

    def _ask(self, probe: Probe, cases: str, option: str) -> None:
        self.questions.append(
            f"Will you predict for {cases}? Then pass {option}, and expect less: a quick model "
            f"explained {max(0, probe.apart):.0%} of the target there, against {probe.mixed:.0%} "
            "on rows drawn at random."
        )


def _normal_scores(target: pd.Series, classify: bool) -> Array:
    """Return a column for each class, or one without outliers, with a total variance of 1."""
    tamed = (
        pd.get_dummies(target) if classify else stats.norm.ppf(target.rank() / (len(target) + 1))
    )
    Y = pd.DataFrame(tamed).to_numpy(float)
    return (Y - Y.mean(axis=0)) / (np.sqrt(Y.var(axis=0).sum()) or 1)


def _quick_errors(X: Array, Y: Array, split: Split, seed: int) -> Array:
    """Return each tested row's squared error under the better of a line and a small forest."""
    folds = list(divide(np.arange(len(Y)), 3, split, seed))
    forest = ExtraTreesRegressor(20, max_features=0.5, random_state=seed)
    errors, by_row = [], np.argsort(np.concatenate([test for _, test in folds]))
    for model in (Ridge(solver="lsqr"), forest):
        misses = [
            model.fit(X[train], Y[train].squeeze()).predict(X[test]).reshape(len(test), -1)
            - Y[test]
            for train, test in folds
        ]
        errors.append((np.concatenate(misses) ** 2).sum(axis=1)[by_row])
    return min(errors, key=np.mean)
