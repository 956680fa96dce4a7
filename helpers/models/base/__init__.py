"""What every model shares: scikit-learn's conventions, and checks of its input."""

from helpers.models.base.checks import (
    check_count,
    check_features,
    check_labels,
    check_number,
    check_same_columns,
    check_targets,
    choose,
    columns_of,
)
from helpers.models.base.estimators import Classifier, Estimator, NotFittedError, Regressor
from helpers.models.base.memory import check_square_fits

__all__ = [
    "Classifier",
    "Estimator",
    "NotFittedError",
    "Regressor",
    "check_count",
    "check_features",
    "check_labels",
    "check_number",
    "check_same_columns",
    "check_square_fits",
    "check_targets",
    "choose",
    "columns_of",
]
