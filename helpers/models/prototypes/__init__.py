"""Classify by distance: to the mean of each class, to a few centres, or to every example."""

from helpers.models.prototypes import distances, rules
from helpers.models.prototypes.classifier import PrototypeClassifier, nearest_prototype
from helpers.models.prototypes.clustering import k_means
from helpers.models.prototypes.distances import DISTANCES, cosine, l2, squared_l2
from helpers.models.prototypes.search import nearest_rows

__all__ = [
    "DISTANCES",
    "PrototypeClassifier",
    "cosine",
    "distances",
    "k_means",
    "l2",
    "nearest_prototype",
    "nearest_rows",
    "rules",
    "squared_l2",
]
