"""Run an experiment many times, put intervals on its results, and turn those into a verdict."""

from helpers.experiments.intervals import (
    Estimate,
    mcnemar,
    mean_interval,
    paired_difference,
    success_rate,
)
from helpers.experiments.running import Pick, pick_on_validation, repeat, seeds_from, timed
from helpers.experiments.verdicts import Condition, verdict

__all__ = [
    "Condition",
    "Estimate",
    "Pick",
    "mcnemar",
    "mean_interval",
    "paired_difference",
    "pick_on_validation",
    "repeat",
    "seeds_from",
    "success_rate",
    "timed",
    "verdict",
]
