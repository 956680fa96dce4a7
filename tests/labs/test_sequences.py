import numpy as np
import pytest

from helpers.labs.chapters.sequences import LAB, flattened, read
from helpers.labs.exported import load_export
from helpers.labs.session import Session

STRINGS = ["".join(bits) for bits in np.random.default_rng(0).choice(["0", "1"], (40, 100))]


def accuracy_at_100(network):
    """The GRU's and the MLP's, in percent."""
    beliefs = [[belief[-1] for belief in read(text, network)[2:]] for text in STRINGS]
    return 100 * (np.array(beliefs) > 0.5).mean(axis=0)


@pytest.mark.parametrize("run", range(4))
def test_the_exported_grus_score_as_they_did_in_the_chapter(run):
    in_chapter = load_export("sequences")["accuracy at 100"][run]
    assert accuracy_at_100(f"run {run + 1}")[0] == pytest.approx(in_chapter, abs=10)  # 40 strings


def test_the_untrained_gru_and_the_mlp_guess():
    assert accuracy_at_100("untrained").max() < 75


def test_the_mlp_copes_when_only_zeros_follow_the_tenth_bit():
    mlp = read("1011001000" + "0" * 50, "run 1")[3]
    assert mlp[9:] == pytest.approx(mlp[9]) and mlp[9] > 0.5


def test_a_long_run_of_zeros_makes_a_trained_gru_lose_count():
    assert any(read("1" + "0" * 99, f"run {run}")[2].min() < 0.5 for run in range(1, 5))


@pytest.mark.parametrize("signs", [[-1], [1, -1], [-1, 1]])
def test_the_flattened_view_ignores_the_signs_of_the_eigenvectors(signs, monkeypatch):
    states, eigh = read(STRINGS[0], "run 1")[1], np.linalg.eigh
    expected = flattened(states)

    def mirrored(matrix):
        found = eigh(matrix)
        return found._replace(eigenvectors=found.eigenvectors * np.resize(signs, len(matrix)))

    monkeypatch.setattr(np.linalg, "eigh", mirrored)
    assert flattened(states) == pytest.approx(expected)


def test_playing_reads_one_bit_at_a_time_and_stops_at_the_end():
    session, values = Session(LAB), {"bits": "110"}
    replies = [session.answer({"event": e, "values": values}) for e in ["start", *["play"] * 3]]
    said = [reply["text"].split(".")[0].split()[-1] for reply in replies[1:]]
    assert said == ["odd", "even", "even"]
    assert [reply["pause"] for reply in replies[1:]] == [False, False, True]


@pytest.mark.parametrize("bits", ["", "102", "1" * 101])
def test_other_text_is_refused_with_a_reason(bits):
    reply = Session(LAB).answer({"event": "start", "values": {"bits": bits}})
    assert "1 to 100 zeros and ones" in reply["notice"]
