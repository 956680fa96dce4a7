"""Finds the labs, and the values with which tests work their controls."""

from helpers.labs.controls import Choice, Pointer, Slider, Text, Toggle
from helpers.labs.lab import lab_modules
from helpers.labs.session import Session

LABS = sorted(lab_modules())


def revealing(lab, control):
    """Values of other controls under which this one is shown."""
    if control.shown_if is None:
        return {}
    name, wanted = control.shown_if
    parent = next(other for other in lab.controls if other.name == name)
    return revealing(lab, parent) | ({} if parent.default in wanted else {name: wanted[0]})


def other_values(lab, control):
    """Every option of a choice, both ends of a slider, and so on, without the default."""
    if isinstance(control, Slider):
        values = [control.options[0], control.options[-1]]
    elif isinstance(control, Choice):
        values = control.options
    elif isinstance(control, Toggle):
        values = [True, False]
    elif isinstance(control, Text):
        values = [
            text for text in (control.default[:-1], control.default[:1]) if control.accepts(text)
        ]
    elif isinstance(control, Pointer):
        panels = Session(lab).answer({"event": "start", "values": revealing(lab, control)})[
            "panels"
        ]
        left, right, bottom, top = next(p["limits"] for p in panels if p["pointer"] == control.name)
        tag = next((c.default for c in lab.controls if c.name == control.tag), None)
        inside = [0.37 * left + 0.63 * right, 0.58 * bottom + 0.42 * top]
        values = [[{"points": [at], "tag": tag}] for at in (inside, [left, top])] + [[]]
    else:
        return [None]
    return [value for value in values if value != control.default]


def finished(lab, values):
    """The reply once the lab is no longer busy."""
    session = Session(lab)
    reply = session.answer({"event": "start", "values": values})
    while reply["busy"]:
        reply = session.answer({"event": "step", "values": values})
    return reply
