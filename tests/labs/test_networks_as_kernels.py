import re

from helpers.labs.chapters.networks_as_kernels import LAB
from helpers.labs.session import Session


def trained(**values):
    """The gap to the limit and the change in training, in percent, and the gain in alignment."""
    session = Session(LAB)
    reply = session.answer({"event": "start", "values": values})
    while not reply["pause"]:
        reply = session.answer({"event": "step", "values": values})
    _, gap, moved, before, after = map(float, re.findall(r"\d+(?:\.\d+)?", reply["text"]))
    return gap, moved, after - before


def test_a_wide_network_starts_near_the_limit_and_stays_there():
    gap, moved, gain = trained(width=16)
    wide_gap, wide_moved, _ = trained(width=1024)
    assert wide_gap < gap / 2 and wide_moved < moved / 10 and gain > 0.05


def test_a_smaller_output_makes_a_wide_network_learn_its_kernel():
    _, moved, gain = trained(width=1024, scaling="1/width")
    assert moved > 50 and gain > 0.15
