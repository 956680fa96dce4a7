"""Turns a table's columns into the one matrix of numbers that every rival sees."""

import re

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, RobustScaler, StandardScaler

from helpers.arrays import Array

MAX_CATEGORIES, MAX_ONE_HOT_COLUMNS = 100, 1_000
TOPICS = 30
OUTLIER = 4  # standard deviations
_PADDING = re.compile(r"^0+(?=\d+$)|(?<=\d)\.0+$")


def is_prose(column: pd.Series) -> bool:
    """Is this free text, rather than a label that happens to have several words?"""
    texts = column.dropna().unique()
    return len(texts) > TOPICS and np.mean([text.count(" ") + 1 for text in texts]) >= 4


def kinds(features: pd.DataFrame) -> dict[str, list[str]]:
    """Sort the columns' names by kind."""
    typed = {"f": "numbers", "M": "dates", "m": "times"}
    found: dict[str, list[str]] = {k: [] for k in [*typed.values(), "categories", "free text"]}
    for name, column in features.items():
        kind = typed.get(column.dtype.kind)
        found[kind or ("free text" if is_prose(column) else "categories")].append(name)
    return found


def preprocessor(features: pd.DataFrame, seed: int) -> Pipeline:
    """Return an unfitted transformer. `features` only tells it the kind of each column."""
    columns = kinds(features)
    each = MAX_ONE_HOT_COLUMNS // max(1, len(columns["categories"]))
    one_hot = OneHotEncoder(
        handle_unknown="infrequent_if_exist",
        max_categories=int(np.clip(each, 2, MAX_CATEGORIES)),
        sparse_output=False,
        dtype=np.float32,
    )
    calendar = make_pipeline(FunctionTransformer(_calendar), _scaler())
    parts = [
        ("numbers", _scaler(), columns["numbers"]),
        ("dates", calendar, columns["dates"] + columns["times"]),
        ("labels", make_pipeline(FunctionTransformer(_unpadded), one_hot), columns["categories"]),
        *((f"text {i}", _topics(seed), name) for i, name in enumerate(columns["free text"])),
    ]
    return make_pipeline(ColumnTransformer(parts), FunctionTransformer(_single_precision))


def _scaler() -> Pipeline:
    return make_pipeline(
        SimpleImputer(strategy="median", add_indicator=True, keep_empty_features=True),
        StandardScaler(),  # sets the scale of a column that is nearly always the same
        RobustScaler(quantile_range=(5, 95), unit_variance=True),
        FunctionTransformer(_shorten_tails),
    )


def _topics(seed: int) -> Pipeline:
    return make_pipeline(
        FunctionTransformer(_no_gaps),
        HashingVectorizer(n_features=2**14, alternate_sign=False, norm=None),
        TfidfTransformer(sublinear_tf=True),
        TruncatedSVD(TOPICS, random_state=seed),
        StandardScaler(),
    )


def _shorten_tails(X: Array) -> Array:
    """Keep the order of outliers, which is all that trees use, without letting them dominate."""
    inside = X.clip(-OUTLIER, OUTLIER)
    return inside + np.sign(X) * np.log1p(np.abs(X - inside))


def _calendar(moments: pd.DataFrame) -> Array:
    """Give each cycle as a point on a circle too, so that December lies next to January."""
    parts = []
    for _, column in moments.items():
        is_date = column.dtype.kind == "M"
        days = (column - pd.Timestamp(0) if is_date else column) / pd.Timedelta(days=1)
        turns = [days % 1]
        if is_date:
            parts += [column.dt.month, column.dt.day_of_week, days % 1]
            turns += [column.dt.day_of_week / 7, column.dt.day_of_year / 365.25]
        parts += [days, *(wave(2 * np.pi * turn) for turn in turns for wave in (np.sin, np.cos))]
    return np.column_stack(parts).astype(float).round(9)  # or scaling would magnify rounding


def _unpadded(labels: pd.DataFrame) -> Array:
    """Store 007 is still that store after a spreadsheet or pandas has turned it into 7 or 7.0."""
    return _no_gaps(labels.replace(_PADDING, "", regex=True))


def _no_gaps(text: pd.DataFrame | pd.Series) -> Array:
    return text.to_numpy(dtype=object, na_value="")


def _single_precision(X: Array) -> Array:
    return np.ascontiguousarray(X, dtype=np.float32)
