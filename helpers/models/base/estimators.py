"""scikit-learn's estimator conventions without the import, which the browser lacks."""

import inspect
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Array, Labels
from helpers.models.base.checks import (
    check_features,
    check_labels,
    check_same_columns,
    check_targets,
    columns_of,
)


class NotFittedError(ValueError, AttributeError):
    """A model was used before `fit`."""


class Estimator:
    """Subclasses store their arguments unchanged, and `fit` sets `n_features_in_` last.

    Fitted on a data frame, a model refuses one with other columns or another order of them.
    """

    n_features_in_: int
    _columns: list[Any] | None = None

    @property
    def feature_names_in_(self) -> Array:
        """The columns of the data frame that was fitted, if they had names."""
        if not (self._columns and all(isinstance(name, str) for name in self._columns)):
            raise AttributeError("The model was not fitted on named columns.")
        return np.array(self._columns, dtype=object)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the constructor's arguments; with `deep`, also those of nested objects."""
        params = {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}
        for name, value in list(params.items()):
            if deep and hasattr(value, "get_params"):
                params |= {f"{name}__{key}": inner for key, inner in value.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        """Change constructor arguments; `a__b` reaches argument b of the nested object a."""
        known = self.get_params(deep=False)
        for key in sorted(params):
            name, _, inner = key.partition("__")
            if name not in known:
                raise ValueError(f"{type(self).__name__} has no {name!r}. It takes {list(known)}.")
            if inner:
                getattr(self, name).set_params(**{inner: params[key]})
            else:
                setattr(self, name, params[key])
        return self

    def __repr__(self) -> str:
        changed = (
            f"{name}={getattr(value, '__name__', None) or repr(value)}"
            for name, parameter in inspect.signature(type(self)).parameters.items()
            if repr(value := getattr(self, name)) != repr(parameter.default)
        )
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import Tags, TargetTags

        return Tags(estimator_type=None, target_tags=TargetTags(required=False))

    def _note_input(self, n_features: int, columns: list[Any] | None) -> Self:
        self.n_features_in_, self._columns = n_features, columns
        return self

    def _check_fitted_input(self, X: ArrayLike) -> Array:
        if not hasattr(self, "n_features_in_"):
            raise NotFittedError(f"This {type(self).__name__} is not fitted. Call fit(X, y) first.")
        check_same_columns(columns_of(X), self._columns)
        rows = check_features(X)
        if rows.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {rows.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input."
            )
        return rows


class Classifier(Estimator):
    """An estimator that predicts labels and is scored by accuracy."""

    classes_: Labels

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the rows of X and their labels y."""
        rows = check_features(X)
        classes, indices = check_labels(y, len(rows))
        self._fit(rows, indices, classes)
        self.classes_ = classes
        return self._note_input(rows.shape[1], columns_of(X))

    def _fit(self, X: Array, y: Labels, classes: Labels) -> None:
        """Learn from checked rows, where y holds indices into `classes`."""
        raise NotImplementedError

    def predict(self, X: ArrayLike) -> Labels:
        """Return a label for each row of X."""
        raise NotImplementedError

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """Return the share of rows that are labelled correctly."""
        predicted = self.predict(X)
        labels = np.asarray(y)
        if labels.shape != predicted.shape:
            raise ValueError(f"y has shape {labels.shape}, but X has {len(predicted)} rows.")
        return float(np.mean(predicted == labels))

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())


class Regressor(Estimator):
    """An estimator that predicts numbers and is scored by R²."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the rows of X and their targets y, of shape (n,) or (n, outputs)."""
        rows = check_features(X)
        self._fit(rows, check_targets(y, len(rows)))
        return self._note_input(rows.shape[1], columns_of(X))

    def _fit(self, X: Array, y: Array) -> None:
        """Learn from checked rows and targets."""
        raise NotImplementedError

    def predict(self, X: ArrayLike) -> Array:
        """Return a prediction for each row of X."""
        raise NotImplementedError

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """Return R², averaged over outputs: 1 is perfect, 0 is no better than the mean."""
        predicted = self.predict(X)
        targets = check_targets(y, len(predicted)).reshape(predicted.shape)
        error, spread = np.mean((targets - predicted) ** 2, axis=0), targets.var(axis=0)
        with np.errstate(divide="ignore", invalid="ignore"):
            return float(np.mean(np.where(spread > 0, 1 - error / spread, error == 0)))

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import RegressorTags, Tags, TargetTags

        targets = TargetTags(required=True, multi_output=True)
        return Tags("regressor", targets, regressor_tags=RegressorTags())
