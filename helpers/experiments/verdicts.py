"""From intervals to a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from helpers.experiments.intervals import Estimate


@dataclass(frozen=True)
class Condition:
    """One setting in which a claim is tried, and where the estimate must lie if it is true.

    `above` and `below` mark the smallest effect that would matter. Give both to claim
    that two things are about equal. Runs that are all identical usually mean that the seed was
    never used, and are refused unless you `expect_identical` ones.
    """

    label: str
    estimate: Estimate
    above: float = -np.inf
    below: float = np.inf
    expect_identical: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.label, str):
            raise TypeError('A Condition starts with its label: Condition("10 points", estimate).')
        if not isinstance(self.estimate, Estimate):
            raise TypeError(
                f"“{self.label}” needs an Estimate, not a {type(self.estimate).__name__}. Make one "
                "from the runs with mean_interval(runs), paired_difference(a, b) or "
                "success_rate(trials)."
            )
        if not (self.estimate.varied or self.expect_identical):
            raise ValueError(
                f"Every run of “{self.label}” gave the same result, so they are one run counted "
                "many times. Does each seed reach the model and the data? If it does, and you "
                "know why they agree, as at a ceiling of 100%, pass expect_identical=True."
            )
        if not self.estimate.low <= self.estimate.value <= self.estimate.high:
            raise ValueError(f"“{self.label}” needs low ≤ value ≤ high, not {self.estimate}.")
        if not self.above < self.below or not np.isfinite([self.above, self.below]).any():
            raise ValueError("A condition needs `above`, `below`, or both with above < below.")

    @property
    def outcome(self) -> str:
        """Is the interval where the claim needs it: wholly (yes), not at all (no), or unclear?"""
        if self.above < self.estimate.low and self.estimate.high < self.below:
            return "yes"
        if self.estimate.high <= self.above or self.estimate.low >= self.below:
            return "no"
        return "unclear"


def verdict(conditions: Sequence[Condition]) -> str:
    """Return "holds", "holds with conditions", "does not hold" or "not settled"."""
    outcomes = {condition.outcome for condition in conditions}
    if {"yes", "no"} <= outcomes:
        return "holds with conditions"
    if outcomes == {"yes"}:
        return "holds"
    return "does not hold" if outcomes == {"no"} else "not settled"
