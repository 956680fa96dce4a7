import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers.labs.chapters.playground import LAB, Playground
from helpers.labs.chapters.playground import pace as playground_pace
from helpers.labs.chapters.playground import training as playground_training
from helpers.labs.chapters.playground.editing import Pick, pick_at
from helpers.labs.chapters.playground.training import MOST_HISTORY, Crowd
from helpers.labs.chapters.playground.views import network_drawing
from helpers.labs.controls import Choice, Toggle
from helpers.labs.lab import Settings
from helpers.labs.session import Session

pytestmark = pytest.mark.filterwarnings("error")


class Reader:
    """Works the lab as the view does, carrying the values from each reply to the next request."""

    def __init__(self, **values):
        self.session, self.values = Session(LAB), {"speed": "top", "rival": "none"} | values
        self.do("start")

    def do(self, event, value=None, times=1):
        for _ in range(times):
            values = self.values if value is None else self.values | {event: value}
            self.reply = self.session.answer({"event": event, "values": values})
            assert "error" not in self.reply and not self.reply["notice"], self.reply
            self.values = self.reply["values"]
        return self.reply["text"]


def state(**values):
    return Playground(Settings(**{c.name: c.default for c in LAB.controls} | values))


def last_accuracy(text):
    return int(re.findall(r"accuracy (\d+)%", text)[-1])


def stroke(pen, y):
    return {"points": [[x, y] for x in range(-4, 5)], "tag": pen}


@pytest.mark.parametrize(
    ("values", "solves"),
    [
        ({"activation": "ReLU"}, True),
        ({"activation": "linear"}, False),
        ({"activation": "tanh", "units": 2}, False),
        ({"layers": 0, "x1_squared": True, "x2_squared": True}, True),
    ],
)
def test_the_doughnut_needs_a_bend_and_room_or_a_handmade_feature(values, solves):
    assert (last_accuracy(Reader(data="doughnut", **values).do("step", times=8)) >= 95) == solves


def test_only_the_linear_rival_fails_on_the_doughnut():
    reader = Reader(data="doughnut")
    rivals = ["linear", "neighbours", "kernel", "boosted trees"]
    assert [last_accuracy(reader.do("rival", r)) >= 95 for r in rivals] == [False, True, True, True]


def test_live_settings_keep_the_training_and_the_others_restart_it():
    reader = Reader()
    trained = reader.do("step")
    assert trained.startswith("Epoch 10.")
    for name, value in [("rate", 0.1), ("optimiser", "Adam"), ("batch", "all"), ("discrete", True)]:
        assert reader.do(name, value) == trained
    assert reader.do("units2", 3).startswith("Epoch 0.")


def test_layers_have_their_own_widths_and_leave_the_data_alone():
    changed = state(layers=3, units=5, units2=32, units6=1, seed=7).run
    assert changed.net.hidden_layer_sizes == [5, 32, 5]
    assert np.array_equal(changed.task.points, state().run.task.points)


def test_new_points_show_their_seed_so_that_a_link_repeats_them():
    reader = Reader(data_seed=99)
    reader.do("regenerate")
    assert reader.values["data_seed"] == 0
    assert reader.reply["panels"] == Reader(data_seed=0).reply["panels"]


def test_every_weight_and_bias_can_be_picked():
    drawing = network_drawing(state(layers=2, units=3).run)
    for layer, (links, boxes) in enumerate(zip(drawing.links(), drawing.boxes()[1:])):
        for source, target in np.ndindex(links.shape[:2]):
            on_link = [0.83, 0.17] @ links[source, target]
            assert pick_at(on_link, drawing) == Pick(layer, source, target)
            in_unit = boxes[target].reshape(2, 2).mean(axis=0)
            assert pick_at(in_unit, drawing) == Pick(layer, None, target)


def test_two_blobs_can_be_solved_by_editing_a_weight():
    reader = Reader(data="two blobs", layers=0, x2=False)
    assert last_accuracy(reader.do("weight", -5.0)) < 5
    text = reader.do("weight", 5.0)
    assert last_accuracy(text) > 95 and "from x₁ to the output is 5.00" in text


def test_drawing_adds_points_without_losing_the_training():
    reader = Reader(data="draw your own", rival="kernel")
    assert "Draw on the first panel" in reader.do("step") + reader.do("many")
    reader.do("drawing", [stroke("orange", 3)])
    reader.do("step")
    assert reader.do("drawing", [stroke("orange", 3), stroke("blue", -3)]).startswith("Epoch 10.")
    assert "accuracy 100%. Kernel" in reader.do("step", times=5)
    assert "Draw on the first panel" in reader.do("drawing", [])


def test_divergence_is_explained_and_reset_recovers():
    reader = Reader(data="plane (regression)", activation="linear", rate=10)
    assert "diverged" in reader.do("step") and reader.reply["pause"]
    assert "20 diverged" in reader.do("many") + reader.do("step", times=3)
    reader.do("rate", 0.01)
    assert "diverged" not in reader.do("reset")
    assert "R² 1." in reader.do("step", times=3)


def test_a_jammed_output_is_explained():
    assert "jammed" in Reader(rate=10).do("step")


@pytest.mark.parametrize("frame_work", [30e6, 5e5])
def test_each_of_the_many_seeds_is_the_run_that_its_seed_gives(frame_work, monkeypatch):
    monkeypatch.setattr(playground_training, "FRAME_WORK", frame_work)
    lab, alone = state(layers=2), state(layers=2, seed=13).run
    crowd = Crowd(lab.settings, lab.run.task, epochs=7)
    while crowd.running:
        crowd.advance()
    alone.train(7)
    assert [len(net.loss_curve_) for net in crowd.nets] == [7] * 20
    assert np.allclose(crowd.nets[13].coefs_[0], alone.net.coefs_[0], atol=1e-5)


def test_many_seeds_report_as_they_go_and_never_outlive_their_settings():
    reader = Reader(data="two blobs", layers=0, batch="all")
    assert "After 0 of 500 epochs" in reader.do("many")
    while reader.reply["busy"]:
        text = reader.do("step")
    assert text.startswith("Epoch 0.") and "After 500 epochs, 20 of 20 seeds" in text
    assert "seeds" not in reader.do("rate", 1)


@pytest.mark.parametrize("speed", [1, 10, 50])
def test_slow_speeds_keep_to_the_clock(speed, monkeypatch):
    now = 0.0
    monkeypatch.setattr(playground_pace, "perf_counter", lambda: now)
    lab = state(layers=0, batch="all")
    for _ in range(64):
        now += 1 / 32
        lab.pace.play(lab.run, speed)
    assert lab.run.epoch == 2 * speed


def test_a_long_loss_curve_stays_small_and_keeps_its_start():
    run = state(layers=0, batch="all").run
    for _ in range(500):
        run.train(1)
        run.measure()
    epochs = [row[0] for row in run.history]
    assert len(epochs) <= MOST_HISTORY and (epochs[0], epochs[-1]) == (0, 500)
    assert np.diff(epochs).max() < 15


ANY_SETTINGS = {
    c.name: st.sampled_from(c.options) if isinstance(c, Choice) else st.booleans()
    for c in LAB.controls
    if isinstance(c, Choice | Toggle)
}
FEW_POINTS = {"points": st.sampled_from([20, 50]), "speed": st.just(1)}


@settings(max_examples=30, deadline=None)
@given(st.fixed_dictionaries(ANY_SETTINGS | FEW_POINTS))
def test_any_mix_of_settings_draws_and_reads_sensibly(values):
    reader = Reader(**values, drawing=[stroke("blue", 1)])
    text = reader.do("step", times=3) + reader.do("weight", 5.0) + reader.do("many")
    json.dumps(reader.reply, allow_nan=False)
    assert not re.search(r"\b(nan|inf)\b", text)
