"""Runs one lab for one view. Both transports pass it the same requests."""

import base64
from collections.abc import Iterator
from typing import Any

from helpers.labs.controls import MOST_POINTER_POINTS, Choice, Pointer, Text
from helpers.labs.lab import Frame, Lab, Settings
from helpers.labs.shapes import PALETTES, SIZE, colour_table

Message = dict[str, Any]


class Session:
    """Answers {"event": ..., "values": ...} with a frame, or with an error in words.

    Every request carries all the values, so a new session can take over from one that was lost.
    """

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.controls = {control.name: control for control in lab.controls}
        self.settings = Settings()
        self.frames: Iterator[Frame] | None = None

    def answer(self, request: Message) -> Message:
        """Return the reply to one request; "describe" asks what the lab's controls are."""
        if request["event"] == "describe":
            return self._describe()
        values, notices = self._checked(request.get("values", {}))
        reply = {"values": values, "notice": " ".join(notices)}
        try:
            frame = self._next_frame(request["event"], values)
            if frame is None:
                return reply | {"pause": True}
            return reply | {
                "panels": [panel.encode() for panel in frame.panels],
                "text": frame.text,
                "pause": bool(frame.pause),
                "busy": bool(frame.busy),
                "values": values | dict(frame.updates),
            }
        except Exception as error:  # a lab may hold a reader's own code
            self.frames = None
            return reply | {"error": f"{type(error).__name__}: {error}"}

    def _next_frame(self, event: str, values: Message) -> Frame | None:
        vars(self.settings).update(values, event=event, reset=event == "reset")
        control = self.controls.get(event)
        carries_on = self.settings.advancing or (control is not None and control.live)
        if self.frames is not None and carries_on:
            frame = next(self.frames, None)
            if frame is not None or self.settings.advancing:
                return frame
        self.settings.event = "start"
        self.frames = self.lab.frames(self.settings)
        return next(self.frames)

    def _checked(self, given: Message) -> tuple[Message, list[str]]:
        values = {name: control.default for name, control in self.controls.items()}
        notices = []
        for name, value in given.items():
            control = self.controls.get(name)
            if control is None:
                notices.append(f"This lab has no setting called “{name[:40]}”.")
            elif control.accepts(value) and self._tags_are_known(control, value):
                if isinstance(control, Choice):  # JSON does not tell 1 from 1.0
                    value = control.options[control.options.index(value)]
                values[name] = value
            else:
                needs = control.expected if isinstance(control, Text) else "another value"
                notices.append(f"“{control.label}” needs {needs}, so its default is used.")
        return values, notices

    def _tags_are_known(self, control: object, value: Any) -> bool:
        if not (isinstance(control, Pointer) and control.tag):
            return True
        return all(self.controls[control.tag].accepts(stroke.get("tag")) for stroke in value)

    def _describe(self) -> Message:
        return {
            "title": self.lab.title,
            "note": self.lab.note,
            "plays": self.lab.plays,
            "secondsPerFrame": self.lab.seconds_per_frame,
            "exports": list(self.lab.exports),
            "controls": [control.describe() for control in self.lab.controls],
            **drawing_tables(),
            "mostPoints": MOST_POINTER_POINTS,
        }


def drawing_tables() -> Message:
    """Return what the view needs, besides the panels, in order to paint them."""
    palettes = {name: base64.b64encode(colour_table(name).tobytes()).decode() for name in PALETTES}
    return {"palettes": palettes, "size": SIZE}
