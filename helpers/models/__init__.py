"""The algorithms that the course teaches, by family. Importing them needs only NumPy.

The commonest estimators can also be imported from here.
"""

from helpers.models.convolution import ConvFeatureClassifier
from helpers.models.kernels import KernelRidgeClassifier, KernelRidgeRegressor
from helpers.models.network import MLPClassifier, MLPRegressor, fit_many
from helpers.models.prototypes import PrototypeClassifier

__all__ = [
    "ConvFeatureClassifier",
    "KernelRidgeClassifier",
    "KernelRidgeRegressor",
    "MLPClassifier",
    "MLPRegressor",
    "PrototypeClassifier",
    "fit_many",
]
