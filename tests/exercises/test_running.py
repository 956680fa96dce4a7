"""What the site's editor is told."""

import pytest
from book_exercises import EXERCISES

from helpers.exercises.running import run_exercise

BUILD = [step.name for step in EXERCISES["train_network"].check.earlier] + ["train_network"]


def run(code, name="roll", earlier=(), seconds=60, **options):
    return run_exercise([*earlier, (name, code)], EXERCISES[name].check_source, seconds, **options)


def solved(name):
    return name, f"import numpy as np\n{EXERCISES[name].solution}"


def test_printing_a_tick_does_not_pass():
    result = run("def roll(*_):\n    print('✓ Correct.')\n    return 0")
    assert (result["status"], result["printed"]) == ("wrong", "✓ Correct.\n")
    assert "Given: slope = 2 w, w = 1, rate = 0.1" in result["message"]


@pytest.mark.parametrize(
    ("code", "line", "message"),
    [
        (
            "def roll(*_):\n    x = 1\n    return x / 0",
            3,
            "Line 3: return x / 0\nZeroDivisionError",
        ),
        ("\ndef roll(:", 2, "SyntaxError"),
        ("def roll(*_):\n    exit = SystemExit\n    raise exit", 3, "SystemExit"),
        ("def roll(*a):\n    return roll(*a)", 2, "RecursionError"),
        ("def rol(*_): pass", None, "called roll. Yours is called rol: rename it."),
        ("", None, "Your code defines none."),
    ],
)
def test_an_error_is_placed_and_explained(code, line, message):
    result = run(code)
    assert (result["status"], result.get("line")) == ("error", line) and message in result[
        "message"
    ]


def test_an_endless_loop_is_stopped_on_its_line_with_what_it_printed():
    told = []
    loop = "def roll(*_):\n    print('in')\n    while True:\n"
    loop += "        try: pass\n        except Exception: pass"
    result = run(loop, seconds=0.1, on_print=told.append)
    assert result["status"] == "slow" and result["line"] >= 3 and "never ends" in result["message"]
    assert result["printed"] == told[-1] == "in\n"


def test_a_build_runs_the_readers_earlier_steps_and_ends_in_a_picture():
    *earlier, (last, code) = map(solved, BUILD)
    result = run(code, last, earlier)
    assert result["status"] == "right" and len(result["panels"]) == 2
    assert float(result["message"].split("≈")[1][:4]) < 0.6  # a line gets 0.67

    runaway = run(code.replace("rate=0.03", "rate=30"), last, earlier)
    assert "training ran away" in runaway["message"]
    for name, stub in [(BUILD[1], EXERCISES[BUILD[1]].stub), (BUILD[1], "")]:
        waiting = run(code, last, dict(earlier, **{name: stub}).items())
        assert waiting["status"] == "unattempted" and "step 2, relu_forward" in waiting["message"]
    broken = run(code, last, dict(earlier, minibatches="\n1 / 0").items())
    assert (broken["step"], broken["line"]) == ("minibatches", 2)
