"""Build a network, watch it learn a picture, and set a classical model beside it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from helpers.labs.chapters.playground import views
from helpers.labs.chapters.playground.controls import CONTROLS, DATA_SEEDS
from helpers.labs.chapters.playground.data import OWN, make_task
from helpers.labs.chapters.playground.editing import Pick, nearest_setting, pick_at
from helpers.labs.chapters.playground.pace import Pace
from helpers.labs.chapters.playground.training import Crowd, Run, training_settings
from helpers.labs.chapters.playground.words import describe_crowd, describe_run
from helpers.labs.lab import Frame, Lab, Settings

CROWD_EPOCHS = (500, 2000)  # the seeds train as long as the run on screen has, within these
INVITATION = "What each unit computes. Pick a link or a unit to read or edit it."


class Playground:
    """What lasts from frame to frame: the run, the many seeds, and the picked weight."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self.pace = settings, Pace()
        self.run = Run(settings, make_task(settings))
        self.crowd: Crowd | None = None
        self.pick = self.picked()

    def picked(self) -> Pick | None:
        if not self.settings.pick:
            return None
        point = np.array(self.settings.pick[-1]["points"][-1])
        return pick_at(point, views.network_drawing(self.run))

    def respond(self) -> None:
        """Act on the reader's latest event."""
        settings, run, crowd = self.settings, self.run, self.crowd
        wanted, in_use = training_settings(settings), vars(run.net)
        if any(in_use[name] != value for name, value in wanted.items()):
            run.net.set_params(**wanted)
            self.crowd = None  # its histogram was of other settings
        match settings.event:
            case "step" | "many" | "play" if crowd and crowd.running:
                if settings.event == "step":
                    crowd.advance()
                else:
                    crowd.running = False
            case "step":
                self.pace.step(run, settings.speed)
            case "play":
                self.pace.play(run, settings.speed)
            case "many" if run.task.n_train:
                self.crowd = Crowd(settings, run.task, int(np.clip(run.epoch, *CROWD_EPOCHS)))
            case "regenerate":
                settings.data_seed = (settings.data_seed + 1) % DATA_SEEDS
                self.run, self.crowd = Run(settings, make_task(settings)), None
            case "drawing":
                run.task, self.crowd = make_task(settings), None
            case "pick":
                self.pick = self.picked()
            case "weight":
                self.pick = self.pick or Pick(0, 0, 0)
                self.pick.write(run.net, settings.weight)
        self.run.measure()

    def frame(self) -> Frame:
        """Draw and describe the present state."""
        settings, run, crowd, pick = self.settings, self.run, self.crowd, self.pick
        style = settings.test_points, settings.discrete
        output, sentences = views.output_panel(run, *style), [describe_run(run)]
        output.pointer = "drawing" if settings.data == OWN else ""
        updates: dict[str, Any] = {"data_seed": settings.data_seed}
        about_pick = pick.describe(run.net, views.input_names(run.task)) if pick else ""
        title = f"{about_pick} Edit it under “Layers and weights”." if pick else INVITATION
        squares = [output]
        if crowd:
            squares.append(views.crowd_panel(crowd))
            sentences.append(describe_crowd(crowd))
        if settings.rival != "none":
            squares.append(views.rival_panel(settings.rival, run.task, *style))
            sentences.append(f"{squares[-1].title}." if run.task.n_train else "")
        squares.append(views.loss_panel(run, wide=len(squares) % 2 == 0))
        network = views.network_panel(views.network_drawing(run), pick, title)
        panels = [*squares[:2], network, *squares[2:]]
        if pick:
            updates["weight"] = nearest_setting(pick.read(run.net))
        busy = crowd is not None and crowd.running
        text = " ".join(filter(None, [*sentences, about_pick]))
        return Frame(panels, text, pause=busy or bool(run.diverged), busy=busy, updates=updates)


def frames(settings: Settings) -> Iterator[Frame]:
    playground = Playground(settings)
    while True:
        yield playground.frame()
        playground.respond()


LAB = Lab(
    "The playground",
    CONTROLS,
    frames,
    plays=True,
    note="Orange is positive and blue negative; each unit's picture is scaled to its own largest "
    "value. The many seeds differ in their first weights and batches, and share the data. The "
    "rival sees the same features, with fixed settings. The design follows TensorFlow Playground.",
)
