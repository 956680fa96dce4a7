"""The chessboard chapter's verdicts on boosting do not depend on whose boosting it is."""

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from threadpoolctl import threadpool_limits
from xgboost import XGBClassifier

from helpers.datasets.chessboard import BOARD, REGIONS, sample, waves
from helpers.experiments import Condition, mean_interval, seeds_from, verdict

OFF_THE_BOARD = [name for name in REGIONS if name != "board"]


def accuracy(model, features):
    """An interval for the accuracy in percent in each region, over 10 data sets."""
    runs = []
    for seed in seeds_from(0, 10):
        rng = np.random.default_rng(seed)
        X, y = sample(BOARD, 400, rng)
        tests = [sample(region, 100, rng) for region in REGIONS.values()]
        with threadpool_limits(1):
            model.fit(features(X), y)
            runs.append([100 * model.score(features(X), y) for X, y in tests])
    return dict(zip(REGIONS, map(mean_interval, np.transpose(runs))))


@pytest.mark.parametrize(
    ("features", "fails_off_the_board"), [(np.asarray, "holds"), (waves, "does not hold")]
)
def test_xgboost_and_histogram_boosting_get_the_same_verdict(features, fails_off_the_board):
    for model in (HistGradientBoostingClassifier(), XGBClassifier(n_jobs=1)):
        found = accuracy(model, features)
        assert found["board"].low > 80, "A model that learned nothing would also fail."
        # A tree gives a whole corner one colour, and so exactly 50% on every seed.
        conditions = [
            Condition(name, found[name], below=60, expect_identical=True) for name in OFF_THE_BOARD
        ]
        assert verdict(conditions) == fails_off_the_board
