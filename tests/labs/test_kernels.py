import re
from types import SimpleNamespace

import numpy as np

from helpers.labs.chapters.kernels import LAB, START, XS, fit_marks
from helpers.labs.session import Session


def text(**values):
    return Session(LAB).answer({"event": "start", "values": values})["text"]


def error_beyond_the_points(**values):
    settings = SimpleNamespace(**{c.name: c.default for c in LAB.controls} | values)
    points = np.array([entry["points"][0] for entry in START])
    marks, _ = fit_marks(settings, points[:, :1], points[:, 1], "exact")
    x = XS[:, 0]
    return np.abs(marks[-2].y - 0.35 * x - np.sin(np.pi * x))[np.abs(x) > 3].max()


def test_only_the_matching_kernel_carries_the_pattern_on():
    assert error_beyond_the_points(kernel="periodic", combine="+", second="linear") < 0.25
    assert error_beyond_the_points(kernel="Gaussian") > 1


def test_more_random_features_come_closer_to_the_exact_fit():
    few, many = (float(re.search(r"up to (\S+)", text(waves=m))[1]) for m in (5, 300))
    assert many < few / 3


def test_repeated_points_and_the_smallest_penalty_still_solve():
    crowd = [{"points": [[5, y]]} for y in np.linspace(-4, 4, 70).tolist()]
    values = dict(kernel="cubic", combine="×", second="cubic", alpha=1e-6)
    assert "last 60 points" in text(points=crowd, **values)
