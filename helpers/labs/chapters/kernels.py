"""Place points, build a kernel, and watch one linear solve fit them."""

from collections.abc import Iterator

import numpy as np

from helpers.arrays import Array
from helpers.labs.controls import Choice, Pointer, Slider
from helpers.labs.lab import Frame, Lab, Panel, Settings
from helpers.labs.marks import Field, Lines, Mark, Points
from helpers.models.kernel_features import fourier_features
from helpers.models.kernels import (
    RBF,
    Constant,
    Custom,
    Kernel,
    KernelRidgeRegressor,
    Linear,
    Periodic,
    Polynomial,
)
from helpers.models.least_squares import numpy_solver
from helpers.palette import GREY, ORANGE

XS = np.linspace(-5, 5, 161)[:, None]
MOST_POINTS = 60
KERNELS = ["Gaussian", "periodic", "linear", "cubic", "constant"]
START = [
    {"points": [[x, round(0.35 * x + np.sin(np.pi * x), 2)]]}
    for x in (-2.9, -2.5, -2.1, -1.6, -1.2, -0.6, -0.3, 0.2, 0.5, 1.0, 1.4, 1.9, 2.4, 2.8)
]


def build_kernel(settings: Settings, waves: int | str) -> Kernel:
    """Return the reader's kernel, with its Gaussian made of random waves unless "exact"."""
    kernels = {
        "Gaussian": RBF(settings.gamma),
        "periodic": Periodic(period=2, gamma=settings.gamma / 4),
        "linear": Linear(),
        "cubic": Polynomial(degree=3, gamma=0.2),
        "constant": Constant(),
    }
    if isinstance(waves, int):
        psi = fourier_features(RBF(settings.gamma), XS, waves, seed=0)
        kernels["Gaussian"] = Custom(lambda X, Z: psi(X) @ psi(Z).T)
    first, second = kernels[settings.kernel], kernels[settings.second]
    return {"nothing": first, "+": first + second, "×": first * second}[settings.combine]


def fit_marks(settings: Settings, X: Array, y: Array, waves: int | str) -> tuple[list[Mark], str]:
    def fit(waves: int | str) -> KernelRidgeRegressor:
        kernel = build_kernel(settings, waves)
        return KernelRidgeRegressor(kernel, settings.alpha, solver=numpy_solver).fit(X, y)

    model = fit(waves)
    terms = model.contributions(XS).T  # (points, positions)
    marks: list[Mark] = [Lines(XS[:, 0], terms, GREY, "one point's term", width=1, opacity=0.5)]
    text = f"The fit misses a point by {np.abs(model.predict(X) - y).mean():.2f} on average."
    if waves != "exact":
        exact = fit("exact").predict(XS)
        marks.append(Lines(XS[:, 0], exact, ORANGE, "exact", dashed=True))
        text += (
            f" It strays up to {np.abs(terms.sum(axis=0) - exact).max():.2f} from the exact fit."
        )
    marks.append(Lines(XS[:, 0], terms.sum(axis=0), "kernel", "their sum", width=3))
    return [*marks, Points(np.column_stack([X, y]), size=5)], text


def frames(settings: Settings) -> Iterator[Frame]:
    placed = np.reshape([entry["points"][0] for entry in settings.points], (-1, 2))
    X, y = placed[-MOST_POINTS:, :1].clip(-5, 5), placed[-MOST_POINTS:, 1]
    waves = settings.waves if settings.kernel == "Gaussian" else "exact"
    marks, text = fit_marks(settings, X, y, waves) if len(X) else ([], "Place some points.")
    if len(placed) > MOST_POINTS:
        text += f" Only your last {MOST_POINTS} points are used."

    kernel = build_kernel(settings, waves)
    profile, K = kernel(XS, [[1.0]])[:, 0], kernel(XS[::2])
    top, reach = max(profile.max(), 1e-9), float(np.abs(K).max())
    panels = [
        Panel("Touch to add a point", marks, (-5, 5), (-4, 4), "x", "y",
              aspect=1.9, wide=True, pointer="points"),
        Panel("Similarity to the point x′ = 1", [Lines(XS[:, 0], profile, "kernel")], (-5, 5),
              (min(profile.min(), 0) - 0.1 * top, 1.1 * top), "x", "k(x, 1)", aspect=1.2),
        Panel("Every pair (orange is positive)", [Field(K, limits=(-reach, reach))],
              (-5, 5), (-5, 5), "x", "x′", aspect=1.2),
    ]  # fmt: skip
    yield Frame(panels, text)


LAB = Lab(
    "Build a kernel",
    [
        Choice("kernel", "Kernel", KERNELS),
        Choice("combine", "Combine with", ["nothing", "+", "×"]),
        Choice("second", "Second kernel", KERNELS, default="linear",
               shown_if=("combine", ["+", "×"])),
        Slider("gamma", "Narrowness γ", [0.03, 0.1, 0.3, 1, 3, 10, 30, 100], default=3),
        Slider("alpha", "Penalty λ", [1e-6, 1e-4, 0.01, 0.1, 1, 10], default=0.1),
        Slider("waves", "Random features", [2, 5, 10, 30, 100, 300, "exact"], default="exact",
               shown_if=("kernel", ["Gaussian"])),
        Pointer("points", "Points", "place", default=START),
    ],
    frames,
    note="The periodic kernel repeats every 2 units. Only it and the Gaussian depend on γ.",
)  # fmt: skip
