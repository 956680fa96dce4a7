"""Sets up nbval, from whichever folder pytest is started."""

from pathlib import Path

import pytest

from tools.drift import changes


def pytest_configure(config):
    config.option.nbval_sanitize_with = str(Path(__file__).parent / "tests" / "nbval_masks.cfg")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """nbval compares a cell's text. Its cards and figures are then compared here."""
    yield
    if getattr(item, "test_outputs", None) and item.options["check"]:
        found = "\n".join(changes(item.cell.outputs, item.test_outputs))
        if found:
            item.raise_cell_error("A result has changed", found)
