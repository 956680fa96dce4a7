"""Tells harmless drift from a changed result, in the cards and figures of a rerun."""

from collections.abc import Iterator, Sequence
from typing import Any

from helpers.plots.summary import DRIFT, differences

Outputs = Sequence[Any]
SIDES = {"yes": "supported it", "no": "went against it"}


def changed_rows(saved: dict[str, Any], fresh: dict[str, Any]) -> Iterator[str]:
    """A row may move into or out of "too close to call". It may not change sides, come or go."""
    before, after = ([label for label, _ in card["rows"]] for card in (saved, fresh))
    if (before, saved["needs"]) != (after, fresh["needs"]):
        yield f"{saved['id']}: the rows {before}, or what they need, became {after}."
        return
    for (label, old), (_, new), evidence in zip(saved["rows"], fresh["rows"], fresh["evidence"]):
        if {old, new} == set(SIDES):
            yield f"{saved['id']}: “{label}” {SIDES[old]}, and has changed sides. {evidence}"


def changed_marks(saved: dict[str, Any], fresh: dict[str, Any]) -> Iterator[str]:
    """Name what a figure plots differently, beyond what another processor could explain."""
    for name, moved in sorted(differences(saved["plotted"], fresh["plotted"]).items()):
        if moved > DRIFT:
            yield f"The figure differs from the saved one in {name}, by {moved:.2f}."


def changes(saved: Outputs, fresh: Outputs) -> Iterator[str]:
    """Compare the outputs of one cell."""
    for old, new in _pairs("claim", saved, fresh):
        yield from changed_rows(old["claim"], new["claim"])
    for old, new in _pairs("plotted", saved, fresh):
        yield from changed_marks(old, new)


def _pairs(kind: str, *runs: Outputs) -> Iterator[tuple[Any, ...]]:
    records = ([out["metadata"] for out in run if kind in out.get("metadata", {})] for run in runs)
    return zip(*records, strict=True)
