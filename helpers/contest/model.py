"""A rival that has been fitted to a table, and can be asked about new rows."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd
from sklearn.pipeline import Pipeline

from helpers.arrays import Array
from helpers.contest.files import File
from helpers.contest.reading import read_like
from helpers.contest.rivals import Predictor
from helpers.contest.values import Reading


@dataclass(frozen=True)
class Units:
    """Turns a rival's outputs back into the target's own terms: its labels, or its scale."""

    name: str
    labels: pd.Index | None = None
    mean: float = 0.0
    scale: float = 1.0

    def restore(self, outputs: Array, index: Any) -> pd.Series:
        if self.labels is None:
            return pd.Series(self.mean + self.scale * outputs.astype(float), index, name=self.name)
        return pd.Series(self.labels[outputs.argmax(axis=1)], index, name=self.name)


@dataclass(frozen=True)
class Model:
    """The contest's choice, refitted. It can be pickled."""

    name: str
    setting: str
    n_rows: int
    readings: dict[str, Reading] = field(repr=False)
    encoding: str | None = field(repr=False)
    encoder: Pipeline = field(repr=False)
    outputs: Predictor = field(repr=False)
    units: Units = field(repr=False)

    def predict(self, table: File | pd.DataFrame, encoding: str | None = None) -> pd.Series:
        """Predict the target for each row of a raw file or DataFrame with the same columns.

        The answers carry a DataFrame's index, or a file's row numbers.
        """
        features = read_like(table, self.readings, encoding or self.encoding)
        return self.units.restore(self.outputs(self.encoder.transform(features)), features.index)
