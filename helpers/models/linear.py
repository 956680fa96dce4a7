"""Linear models in NumPy alone, for the labs. Experiments use scikit-learn's."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Array, Labels
from helpers.models.base import (
    Classifier,
    Regressor,
    check_number,
)
from helpers.models.least_squares import ridge_by_svd
from helpers.models.network import sigmoid


def yes_or_no(y: Labels, n_classes: int) -> Array:
    """Return a 0/1 column for each class; two classes need only the second's."""
    return np.eye(n_classes)[y][:, 1 if n_classes == 2 else 0 :]


def class_probabilities(log_odds: Array) -> Array:
    """Turn log-odds for the columns of `yes_or_no` into (n, classes) rows that sum to 1."""
    if log_odds.shape[1] == 1:
        return sigmoid(np.hstack([-log_odds, log_odds]))
    log_p = -np.logaddexp(0, -log_odds)
    p = np.exp(log_p - log_p.max(axis=1, keepdims=True))
    return p / p.sum(axis=1, keepdims=True)


def logistic(X: Array, y: Array, alpha: float) -> Array:
    """Return the weights, then the bias, that minimise summed log loss + alpha |w|² / 2."""
    centre = X.mean(axis=0)
    A = np.column_stack([X - centre, np.ones(len(X))])
    penalty, w = np.append(np.full(X.shape[1], alpha), 0), np.zeros(A.shape[1])

    def loss(w: Array) -> float:
        return np.logaddexp(0, (1 - 2 * y) * (A @ w)).sum() + penalty @ w**2 / 2

    for _ in range(100):  # Newton's method; it usually needs fewer than ten steps
        p, before = sigmoid(A @ w), loss(w)
        gradient = A.T @ (p - y) + penalty * w
        step = np.linalg.solve((A.T * (p * (1 - p) + 1e-12)) @ A + np.diag(penalty), gradient)
        if gradient @ step < 1e-12:
            break
        while loss(w - step) > before:
            step /= 2
        w = w - step
    return np.append(w[:-1], w[-1] - centre @ w[:-1])


@dataclass(eq=False, repr=False)
class RidgeRegressor(Regressor):
    """Least squares with the penalty `alpha` on the squared weights; 0 is plain least squares."""

    alpha: float = 0.0

    def _fit(self, X: Array, y: Array) -> None:
        """Solve for `coef_` and `intercept_`."""
        W, self.intercept_ = ridge_by_svd(X, y, check_number("alpha", self.alpha))
        self.coef_ = W.T

    def predict(self, X: ArrayLike) -> Array:
        """Return XW + b."""
        return self._check_fitted_input(X) @ self.coef_.T + self.intercept_


@dataclass(eq=False, repr=False)
class LogisticClassifier(Classifier):
    """Logistic regression, where `alpha` is scikit-learn's 1 / C.

    With three classes or more, each is fitted against the rest.
    """

    alpha: float = 1.0

    def _fit(self, X: Array, y: Labels, classes: Labels) -> None:
        """Find `coef_` and `intercept_`."""
        alpha = check_number("alpha", self.alpha, least=1e-9)  # separable data needs a penalty
        rows = np.stack([logistic(X, column, alpha) for column in yes_or_no(y, len(classes)).T])
        self.coef_, self.intercept_ = rows[:, :-1], rows[:, -1]

    def predict_proba(self, X: ArrayLike) -> Array:
        """Return the probability of each class, shape (n, classes)."""
        return class_probabilities(self._check_fitted_input(X) @ self.coef_.T + self.intercept_)

    def predict(self, X: ArrayLike) -> Labels:
        """Return the most probable class."""
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]
