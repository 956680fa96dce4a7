"""The book's plot style, and the picture that a figure is saved as."""

import base64
import io
import textwrap
from typing import Any

import matplotlib
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from PIL import Image, ImageOps

from helpers.palette import BLUE, CLASSES, ORANGE

# Narrow figures with large type stay legible when a phone shrinks them.
WIDTH_INCHES, DOTS_PER_INCH = 6.2, 160
PIXELS_PER_INCH = 106  # on the page
MARGIN = 12  # pixels
#: The colour of text.
INK = "#24292f"
MARKERS = "o^sDv<>PX*"
#: Blue through white to orange, for signed values.
DIVERGING = LinearSegmentedColormap.from_list("diverging", [BLUE, "white", ORANGE])


def use_style() -> None:
    """Apply the book's style to every figure made from now on."""
    matplotlib.rc("font", size=11.5)
    matplotlib.rc("figure", titlesize=13, titleweight="bold", labelsize=11.5)
    matplotlib.rc("text", color=INK)
    matplotlib.rc("axes", titlesize=11.5, edgecolor="#8c959f", labelcolor=INK, axisbelow=True)
    matplotlib.rc("axes", prop_cycle=cycler(color=CLASSES))
    matplotlib.rc("axes.spines", top=False, right=False)
    matplotlib.rc("xtick", labelsize=10.5, color="#57606a")
    matplotlib.rc("ytick", labelsize=10.5, color="#57606a")
    matplotlib.rc("grid", color="#e6e9ed")
    matplotlib.rc("legend", frameon=False, fontsize=10.5)
    matplotlib.rc("lines", linewidth=2)


def figure(
    title: str, rows: int = 1, columns: int = 1, height: float = 3.6, **subplots: Any
) -> tuple[Figure, Any]:
    """Return a page-wide figure and its axes. The title states the figure's one point."""
    fig = Figure(figsize=(WIDTH_INCHES, height), layout="constrained")
    fig.suptitle(textwrap.fill(title, 54), x=0.01, ha="left")
    return fig, fig.subplots(rows, columns, **subplots)


def to_png(fig: Figure) -> bytes:
    """Render a figure with a 256-colour palette, which takes about a third of the bytes."""
    fig.set_dpi(DOTS_PER_INCH)
    pixels, size = FigureCanvasAgg(fig).print_to_buffer()
    picture = ImageOps.expand(Image.frombytes("RGBA", size, pixels).convert("RGB"), MARGIN, "white")
    file = io.BytesIO()
    picture.quantize(method=Image.Quantize.MAXCOVERAGE).save(file, "png", optimize=True)
    return file.getvalue()


def picture(fig: Figure, alt: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the data and metadata of an output that shows a figure."""
    if not alt.strip():
        raise ValueError("A figure needs alt text that says what it shows.")
    width, height = (round(inches * PIXELS_PER_INCH) for inches in fig.get_size_inches())
    data = {"image/png": base64.b64encode(to_png(fig)).decode(), "text/plain": alt}
    return data, {"image/png": {"alt": alt, "width": width}, "size": [width, height]}
