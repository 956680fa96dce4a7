"""What one rival can give once the folds are played: predictions, importances, a final model."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.inspection import permutation_importance
from sklearn.pipeline import Pipeline

from helpers.arrays import Array
from helpers.contest.features import preprocessor
from helpers.contest.folds import N_FOLDS, Fold
from helpers.contest.model import Model, Units
from helpers.contest.rivals import Lesson, Predictor, Rival
from helpers.contest.scoring import Outcome, fair_conditions
from helpers.contest.task import Task
from helpers.contest.values import Reading

MAX_REFIT_CELLS = 40_000_000  # of the encoded matrix
SHUFFLES = 100  # shared among the columns and folds


@dataclass(frozen=True)
class Record:
    """All usable rows, the positions of those that were `played`, and how each fold went."""

    features: pd.DataFrame
    y: Array
    played: Array
    order: Array  # of all the rows in time, so that the baseline can tell the latest
    task: Task
    units: Units
    readings: dict[str, Reading]
    encoding: str | None
    rivals: dict[str, Rival]
    folds: list[Fold]
    outcomes: list[dict[str, Outcome]]

    def predictions(self, name: str) -> pd.DataFrame:
        """Return each tested row's actual value and its prediction, from the first deal."""
        parts = []
        for number, (fold, outcomes) in enumerate(zip(self.folds[: self._one_deal], self.outcomes)):
            rows = self.played[fold.test]
            index, truth = self.features.index[rows], self.task.as_outputs(self.y[rows])
            actual, predicted = (
                self.units.restore(o, index) for o in (truth, outcomes[name].outputs)
            )
            parts.append(pd.DataFrame({"actual": actual, "predicted": predicted, "fold": number}))
        return pd.concat(parts).sort_index()

    def importances(self, name: str) -> pd.Series:
        """Return how far the score on test rows falls when each column is shuffled."""
        n_folds = int(np.clip(SHUFFLES // self.features.shape[1], 1, self._one_deal))
        falls = [
            self._falls(self.rivals[name], outcomes[name].choice, fold)
            for fold, outcomes in zip(self.folds[:n_folds], self.outcomes)
        ]
        mean = pd.Series(np.mean(falls, axis=0), self.features.columns, name="fall in score")
        return mean.sort_values(ascending=False)

    def model(self, name: str) -> Model:
        """Refit the setting that the folds chose most often, on as many rows as memory allows."""
        rival, seed = self.rivals[name], self.folds[0].seed
        [(choice, _)] = Counter(outcomes[name].choice for outcomes in self.outcomes).most_common(1)
        rows = self.order
        if len(rows) > len(self.played):  # the rows that were played are known to fit
            X = preprocessor(self.features, seed).fit_transform(self.features.iloc[self.played])
            lots = np.random.default_rng(seed).permutation(len(rows))
            rows = rows[lots < max(len(self.played), MAX_REFIT_CELLS // X.shape[1])]
        fitted = self._fit(rival, choice, rows, seed)
        readings = {column: self.readings[column] for column in self.features}
        setting = rival.wording.format(*choice)
        return Model(name, setting, len(rows), readings, self.encoding, *fitted, self.units)

    @property
    def _one_deal(self) -> int:
        """With few groups a deal has fewer folds, and then the next one tests a row again."""
        tested = np.cumsum([len(fold.test) for fold in self.folds[:N_FOLDS]])
        return int((tested <= len(self.played)).sum())

    def _fit(self, rival: Rival, choice: Any, rows: Array, seed: int) -> tuple[Pipeline, Predictor]:
        encoder, (design, stop) = preprocessor(self.features, seed), choice
        with fair_conditions():
            X = encoder.fit_transform(self.features.iloc[rows])
            [predict] = rival.learn(Lesson(X, self.y[rows], self.task, seed), design, [stop])
        return encoder, predict

    def _falls(self, rival: Rival, choice: Any, fold: Fold) -> Array:
        encoder, predict = self._fit(rival, choice, self.played[fold.train], fold.seed)
        test = self.played[fold.test]

        def score(_: object, features: pd.DataFrame, y: Array) -> float:
            return self.task.score(y, predict(encoder.transform(features)))

        X, y = self.features.iloc[test].reset_index(drop=True), self.y[test]
        options = {"scoring": score, "n_repeats": 1, "random_state": fold.seed}
        return permutation_importance(_Fitted(), X, y, **options).importances_mean


class _Fitted(BaseEstimator):
    """scikit-learn insists on an estimator, though our scorer brings its own."""

    def fit(self) -> None:
        raise NotImplementedError
