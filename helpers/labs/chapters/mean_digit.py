"""Draw a digit, and watch ten prototypes compete for it as they learn."""

from collections.abc import Iterator

import numpy as np

from helpers.labs.chapters.digit_pad import DRAWING, drawn_digit, pad
from helpers.labs.controls import Choice, Slider
from helpers.labs.exported import load_export
from helpers.labs.exported_networks import unpacked
from helpers.labs.lab import Frame, Lab, Panel, Settings
from helpers.labs.marks import Bars, Images, Lines, Points
from helpers.models.prototypes import DISTANCES

RULES = ["push", "blend", "blend, decaying", "reweight"]
LAST_ROUND = 20
METRICS = {"L1": "l1", "L2": "l2", "cosine": "cosine"}


def frames(settings: Settings) -> Iterator[Frame]:
    saved = load_export("mean-digit")
    if settings.reset:
        settings.round = 0
    while True:
        now = (settings.round + settings.advancing) % (LAST_ROUND + 1)
        [path] = unpacked(f"{settings.rule} path", saved)
        prototypes = path[now]  # (10, 784)
        accuracy, digit = saved[f"{settings.rule} accuracy"], drawn_digit(settings)
        distances = DISTANCES[METRICS[settings.metric]](digit.reshape(1, -1), prototypes)[0]
        winner = int(distances.argmin()) if digit.any() else None

        bars = [Bars(range(10), distances)]
        text = "Draw a digit on the pad."
        if winner is not None:
            bars.append(Bars([winner], [distances[winner]], "prototype", "nearest"))
            text = f"Nearest prototype: {winner}, then {np.argsort(distances)[1]}."
        tiles = np.vstack([prototypes, digit.ravel()]).reshape(-1, 28, 28)
        gallery = Images(tiles, 4, [*range(10), "yours"], highlight=winner)
        curve = Lines(range(len(accuracy)), accuracy, "prototype")
        dot = Points([now, accuracy[now]])
        panels = [
            pad(settings),
            Panel(f"Prototypes after round {now}", [gallery], border=False),
            Panel("Distance to each prototype", bars, (-0.6, 9.6), (0, 1.3 * distances.max()),
                  "digit", "distance", xticks={k: k for k in range(10)}, aspect=1.5),
            Panel("Validation accuracy with L1", [curve, dot], (0, LAST_ROUND), (60, 92),
                  "round", "accuracy (%)", aspect=1.5),
        ]  # fmt: skip
        text += f" After round {now}, L1 gets {accuracy[now]:.1f}% of validation images right."
        yield Frame(panels, text, pause=now == LAST_ROUND, updates={"round": now})


LAB = Lab(
    "Draw a digit",
    [
        Choice("metric", "Distance", list(METRICS), live=True),
        Choice("rule", "Learning rule", RULES, live=True),
        Slider("round", "Round", range(LAST_ROUND + 1), live=True),
        DRAWING,
    ],
    frames,
    plays=True,
    seconds_per_frame=0.25,
    exports=["mean-digit"],
    note="The prototypes are the ones that this chapter learned with L1 from 50,000 images.",
)
