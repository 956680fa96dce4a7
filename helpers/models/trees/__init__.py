"""Decision trees and boosting in NumPy alone, for the labs. Experiments use scikit-learn's."""

from helpers.models.trees.estimators import (
    BoostedClassifier,
    BoostedRegressor,
    TreeClassifier,
    TreeRegressor,
    boost,
    boost_log_odds,
)

__all__ = [
    "BoostedClassifier",
    "BoostedRegressor",
    "TreeClassifier",
    "TreeRegressor",
    "boost",
    "boost_log_odds",
]
