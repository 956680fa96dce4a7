import re

import pytest
from lab_driving import finished

from helpers.labs.chapters.chessboard import LAB


def scores(**values):
    """Accuracy in the test region and on the ring, once training has finished."""
    reply = finished(LAB, values)
    return [int(number) for number in re.findall(r"(\d+)%", reply["text"])]


def test_the_first_seed_is_lucky_only_in_the_corner_and_most_seeds_are_not():
    corner, ring = scores()
    assert corner >= 80 and ring < 60
    assert sum(scores(seed=seed)[0] >= 80 for seed in range(20)) <= 5


def test_moving_the_origin_ends_the_luck():
    assert scores(seed=1, epochs=1000)[0] > 70
    assert scores(seed=1, epochs=1000, inputs="origin at lower right")[0] < 60


@pytest.mark.parametrize("model", ["tree", "boosting", "nearest neighbour"])
def test_local_models_learn_the_board_and_need_the_right_period_to_leave_it(model):
    board, ring = scores(model=model, region="board")
    assert board > 80 and ring < 60
    assert scores(model=model, inputs="waves")[1] > 80
    assert scores(model=model, inputs="waves", period=3)[1] < 65


def test_a_line_cannot_multiply_the_waves():
    assert scores(model="logistic regression", inputs="waves")[1] < 60
