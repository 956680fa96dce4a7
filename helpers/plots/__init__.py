"""Figures in the book's one style. Nothing here fits a model."""

from helpers.plots.charts import (
    boundary,
    confusion,
    curves,
    dots,
    image_grid,
    log_axis,
    reference_line,
    scatter_classes,
)
from helpers.plots.style import figure, use_style
from helpers.plots.summary import may_drift

__all__ = [
    "boundary",
    "confusion",
    "curves",
    "dots",
    "figure",
    "image_grid",
    "log_axis",
    "may_drift",
    "reference_line",
    "scatter_classes",
    "use_style",
]
