import numpy as np
import pandas as pd
import pytest

from helpers.contest import compare, reporting, rivals


def test_a_line_suits_a_linear_target(line_result):
    scores = line_result.scores
    assert list(scores.index) == [
        "baseline", "linear", "neighbours", "kernel", "boosted trees", "network",
    ]  # fmt: skip
    assert line_result.contenders[0] == "linear" and scores.loc["linear", "score"] > 0.95
    assert (scores["low"] < scores["score"]).all() and (scores["score"] < scores["high"]).all()
    assert str(line_result).startswith("Regression of “y”, on 60 rows")


def test_a_spoiled_file_in_parallel_gives_the_clean_result(line, line_result, tmp_path, capsys):
    spoiled = line.assign(id=range(60), leak=3 * line.y)
    spoiled.to_csv(tmp_path / "t.csv", sep=";", decimal=",", index=False)
    result = compare(tmp_path / "t.csv", "Y", repeats=1, n_jobs=2)
    assert result.folds["score"].tolist() == pytest.approx(line_result.folds["score"].tolist())
    assert len(result.notes) == 2
    assert capsys.readouterr().out == "5 folds: 1 2 3 4 5\n"


@pytest.mark.filterwarnings("error")
def test_a_rare_curved_class_is_found_and_sampling_is_reported(monkeypatch):
    for module in (rivals, reporting):
        monkeypatch.setattr(module, "KERNEL_ROWS", 100)
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(150, 2)), columns=["a", "b"])
    table["y"] = np.where(np.hypot(table.a, table.b) < 0.6, "rare", "common")
    result = compare(table, "y", repeats=1, n_jobs=1, progress=None)
    score = result.scores["score"]
    assert result.metric == "ROC AUC" and score["baseline"] == 0.5
    assert "linear" not in result.contenders and score["kernel"] > 0.95
    assert any("sample of 100 rows" in note for note in result.notes)


@pytest.mark.parametrize(
    "option", [{"task": "sorting"}, {"decimal": ";"}, {"repeats": 0}, {"seed": -1}]
)
def test_a_bad_option_is_named(line, option):
    with pytest.raises(ValueError, match=f"{next(iter(option))} must be"):
        compare(line, "y", **option)


@pytest.mark.filterwarnings("error")
def test_a_strong_column_stays_and_the_score_without_it_is_given(line):
    rng = np.random.default_rng(1)
    table = line.assign(weight=rng.uniform(0, 30, 60))
    table["y"] += 2 * table.weight
    result = compare(table, "y", repeats=1, n_jobs=1, progress=None)
    assert result.scores["score"].max() > 0.99 and result.scores_without.max() < 0.2
    [note] = result.notes
    assert f"Without it the best score is {result.scores_without.max():.2f}" in note


def test_dates_and_numbers_that_may_be_dates_get_a_note(line):
    days = np.random.default_rng(0).integers(600, size=60)
    table = line.assign(sold=pd.Timestamp("2023") + pd.to_timedelta(days, "D"), built=44_000 + days)
    forecast, serial = compare(table, "y", repeats=1, n_jobs=1, progress=None).notes
    assert "time='sold'" in forecast and "“built”" in serial and "day numbers" in serial
