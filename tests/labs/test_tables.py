import re

import pytest
from lab_driving import finished

from helpers.labs.chapters.tables import LAB

pytestmark = pytest.mark.parametrize("seed", range(3))


def scores(**values):
    """The final R² of the stumps and of the network."""
    reply = finished(LAB, values)
    return [float(number) for number in re.findall(r"-?\d+\.\d\d", reply["text"])]


def test_turning_hurts_only_the_stumps_and_a_right_angle_mends_them(seed):
    upright, diagonal, sideways = (scores(turn=turn, seed=seed) for turn in (0, 45, 90))
    assert min(upright[0], sideways[0]) > 0.9 and diagonal[0] < 0.5
    assert diagonal[1] > 0.8


def test_useless_columns_hurt_only_the_network(seed):
    stumps, network = scores(noise=20, seed=seed)
    assert stumps > 0.85 and network < 0.4


def test_the_network_wins_on_a_smooth_hill(seed):
    stumps, network = scores(target="smooth hill", seed=seed)
    assert network > stumps + 0.05


def test_both_fail_when_turned_and_padded(seed):
    assert max(scores(turn=45, noise=30, seed=seed)) < 0.4
