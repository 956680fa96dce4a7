"""What every estimator must do. A model's test file subclasses this and sets `model`.

It also sets `search`: an argument, and two values of it that give different models.
"""

import pickle
from dataclasses import replace
from zlib import crc32

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler


class EstimatorContract:
    model = None
    search = None
    n_features = 4

    @pytest.fixture
    def data(self):
        rng = np.random.default_rng(0)
        group = np.arange(90) % 3
        X = rng.random((3, self.n_features))[group] + 0.03 * rng.normal(size=(90, self.n_features))
        assert is_classifier(self.model) != is_regressor(self.model)
        y = np.array(["ash", "elm", "oak"])[group] if is_classifier(self.model) else 1.0 * group
        return X.clip(0, 1), y

    def test_works_inside_scikit_learn(self, data):
        pipeline = make_pipeline(MinMaxScaler(), clone(self.model))
        assert cross_val_score(pipeline, *data, cv=3).min() > 0.8

    def test_a_search_tries_the_models_that_the_constructor_gives(self, data):
        X, y = data
        y = np.random.default_rng(1).permutation(y)  # so that no setting is perfect
        name, values = self.search

        def fingerprint(model, X, _y):
            return crc32(model.predict(X).tobytes())

        rows = [(np.arange(60), np.arange(90))]
        search = GridSearchCV(self.model, {name: values}, cv=rows, scoring=fingerprint, refit=False)
        built = [replace(self.model, **{name: value}).fit(X[:60], y[:60]) for value in values]
        first, second = search.fit(X, y).cv_results_["mean_test_score"]
        assert first != second
        assert [first, second] == [fingerprint(model, X, y) for model in built]

    def test_columns_are_never_mistaken_for_one_another(self, data):
        X, y = data
        for names in ([f"x{j}" for j in range(self.n_features)], range(self.n_features)):
            table = pd.DataFrame(X, columns=names)
            model = clone(self.model).fit(table, y)
            assert model.score(table, y) == pytest.approx(model.score(X, y))
            with pytest.raises(ValueError, match="another order"):
                model.predict(table.iloc[:, ::-1])
        table = table.add_prefix("x")
        assert list(model.fit(table, y).feature_names_in_) == list(table)
        with pytest.raises(ValueError, match="Missing: 'x1'. New: 'age'"):
            model.score(table.rename(columns={"x1": "age"}), y)
        assert not hasattr(model.fit(X, y), "feature_names_in_")

    def test_leaves_its_input_alone_and_survives_pickling(self, data):
        X, y = data
        X.flags.writeable = y.flags.writeable = False
        model = clone(self.model).fit(X, y)
        assert np.array_equal(pickle.loads(pickle.dumps(model)).predict(X), model.predict(X))

    def test_predict_before_fit(self, data):
        with pytest.raises(ValueError, match="not fitted"):
            clone(self.model).predict(data[0])

    def test_wrong_shapes(self, data):
        X, y = data
        with pytest.raises(ValueError, match="n_samples, n_features"):
            clone(self.model).fit(X[:, 0], y)
        with pytest.raises(ValueError, match="one entry for each"):
            clone(self.model).fit(X, y[:-1])
        with pytest.raises(ValueError, match="features"):
            clone(self.model).fit(X, y).predict(X[:, :-1])

    @pytest.mark.parametrize("bad", [np.nan, np.inf])
    def test_values_that_are_not_finite(self, data, bad):
        X, y = data
        model = clone(self.model).fit(X, y)
        X[3, 1] = bad
        for use in (lambda: model.predict(X), lambda: model.fit(X, y)):
            with pytest.raises(ValueError, match="NaN or infinity"):
                use()

    def test_unusable_targets(self, data):
        X, y = data
        with pytest.raises(ValueError, match="NaN"):
            clone(self.model).fit(X, np.where(np.arange(len(X)) % 2, 1.0, np.nan))
        if is_classifier(self.model):
            with pytest.raises(ValueError, match="only one class"):
                clone(self.model).fit(X, np.zeros(len(X)))
