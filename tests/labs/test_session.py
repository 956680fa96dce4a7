import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers.labs.controls import Slider, Toggle
from helpers.labs.lab import Frame, Lab, Panel, find_lab
from helpers.labs.marks import Points
from helpers.labs.session import Session
from tools.environment import ROOT

JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("points"), inner),
)


def counting(settings):
    total = settings.start
    while True:
        yield Frame([], str(total))
        total += settings.stride * settings.advancing


def test_a_live_control_carries_on_and_any_other_starts_afresh():
    controls = [Slider("start", "Start", [0, 100]), Slider("stride", "Stride", [1, 10], live=True)]
    session = Session(Lab("Count", controls, counting, plays=True))
    requests = [("start", {}), ("step", {}), ("stride", {"stride": 10}), ("step", {"stride": 10})]
    requests.append(("start", {"start": 100.0}))
    texts = [
        session.answer({"event": event, "values": values})["text"] for event, values in requests
    ]
    assert texts == ["0", "1", "1", "11", "100"]


@given(st.sampled_from(["metric", "round", "drawing", "unknown"]), JSON)
def test_any_value_from_a_link_still_gives_a_frame(name, value):
    assert "panels" in Session(find_lab("mean-digit")).answer(
        {"event": "start", "values": {name: value}}
    )


@pytest.mark.parametrize(("log", "height"), [(False, 91), (True, 500)])
def test_marks_are_placed_on_the_axes_and_nan_is_left_out(log, height):
    panel = Panel("", [Points([[1, 10], [0, float("nan")]])], (-2, 2), (1, 100), ylog=log)
    assert panel.encode()["shapes"][0]["xy"] == [[750, height]]


@pytest.mark.parametrize("name", ["event", "reset", "step"])
@pytest.mark.parametrize("make", [Toggle, lambda *names: Slider(*names, [0, 1])])
def test_a_control_may_not_take_a_name_that_the_session_uses(make, name):
    with pytest.raises(ValueError, match=f"cannot be called '{name}'"):
        make(name, "A label")


def test_two_controls_may_not_share_a_name():
    with pytest.raises(ValueError, match="both called 'a'"):
        Lab("Twins", [Toggle("a", "A"), Toggle("a", "B")], counting)


def test_a_lab_is_found_beside_the_machinery_or_in_a_package(tmp_path):
    shutil.copytree(ROOT / "helpers", tmp_path / "helpers", ignore=shutil.ignore_patterns("files"))
    guide = (ROOT / "docs/labs.md").read_text(encoding="utf-8")
    (tmp_path / "helpers/labs/wave.py").write_text(guide.split("```")[1].removeprefix("python"))
    script = """
from helpers.labs.lab import find_lab
from helpers.labs.session import Session
print(Session(find_lab("wave")).answer({"event": "start"})["text"], find_lab("playground").title)
find_lab("marks")
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.stdout.strip() == b"1 cycles. The playground"
    assert b"There is no lab called 'marks'" in done.stderr
