import nbformat
import numpy as np
import pytest
from nbclient.exceptions import CellExecutionError

from helpers.labs import exported
from helpers.notebook import check_numbers, exports, numbers, outputs, quiz, table
from tools.refresh import refresh
from tools.reseed import changed_sides


@pytest.fixture
def shown(monkeypatch):
    displayed = []
    for module in (numbers, outputs, exports):
        monkeypatch.setattr(module, "display", lambda data, **_: displayed.append(data))
    return lambda kind="text/plain": displayed[-1][kind]


def saved(tmp_path, source):
    cell = nbformat.v4.new_code_cell(source, metadata={"tags": ["parameters", "hide-input"]})
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "a.ipynb")
    return tmp_path / "a.ipynb"


@pytest.mark.parametrize(
    ("binding", "agrees"),
    [
        (("66.85%", 66.854), True),
        (("66.85%", 66.86), False),
        (("about 1,200 of them", 1230, 50), True),
        (("−0.5", 0.5), False),
        (("8e-7", 8.4e-7), True),
        (("78%", float("nan"), 5), False),
    ],
)
def test_numbers_are_compared_at_the_precision_typed(shown, binding, agrees):
    check_numbers(binding)
    assert shown().startswith("All 1") == agrees


def test_text_stays_text(shown):
    table({"<i>": ["<i>"]}, ["<i>"], "<i>")
    assert "<i>" not in shown("text/html")
    quiz("<i>", {"<i>": "<i>"}, {"b<i>": "<i>"})
    assert "<i>" not in shown("text/html")


def test_only_a_refresh_rewrites_an_export(shown, tmp_path, monkeypatch):
    for module in (exports, exported):
        monkeypatch.setattr(module, "EXPORTS", tmp_path)
    monkeypatch.setenv(exports.WRITE_EXPORTS, "1")
    exports.export_for_lab("scratch", {"score": 90.0})
    monkeypatch.delenv(exports.WRITE_EXPORTS)
    exports.export_for_lab("scratch", {"score": 90.5}, {"score": 1})
    assert "agree" in shown()
    exports.export_for_lab("scratch", {"score": 87.0}, {"score": 1})
    assert "differs in: score" in shown()
    assert np.load(tmp_path / "scratch.npz")["score"] == 90


def test_a_failed_refresh_leaves_the_notebook_as_it_was(tmp_path):
    path = saved(tmp_path, "print('half'); 1 / 0")
    before = path.read_bytes()
    with pytest.raises(CellExecutionError):
        refresh(path)
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


def test_reseeding_reports_a_row_that_changes_sides(tmp_path):
    path = saved(
        tmp_path,
        "SEED = 0\nfrom helpers.experiments import *\nfrom helpers.notebook import claim\n"
        "claim('a', 'A', Condition('c', Estimate(SEED, SEED - .5, SEED + .5), below=1), "
        "measure='m')",
    )
    refresh(path)
    assert nbformat.read(path, 4).cells[0].metadata.jupyter.source_hidden
    assert changed_sides(path, 1) == []  # too close to call
    assert "“c” supported it, and has changed sides" in changed_sides(path, 2)[0]


def test_only_a_hedged_number_may_differ_from_the_saved_run(monkeypatch):
    records = []
    monkeypatch.setattr(numbers, "display", lambda _, metadata, raw: records.append(metadata))
    check_numbers(("to 75.35%", 75.36, 0.02), ("about 75.3%", 75.36, 0.1))
    [off] = records[0]["numbers"]["inexact"]
    assert "to 75.35%" in off and not records[0]["numbers"]["differing"]
