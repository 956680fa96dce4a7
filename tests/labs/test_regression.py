import re

from helpers.labs.chapters.regression import LAB
from helpers.labs.session import Session


def errors(**values):
    """The line's test MSE, and the network's test and training MSE, once training ends."""
    session = Session(LAB)
    reply = session.answer({"event": "start", "values": values})
    while reply["busy"]:
        reply = session.answer({"event": "step", "values": values})
    assert "after 2,000 epochs" in reply["text"]
    return [float(number) for number in re.findall(r"\d+\.\d\d", reply["text"])]


def test_the_network_wins_only_when_there_is_a_twist():
    line, network, _ = errors()
    assert network < line - 0.2
    line, network, _ = errors(twist=0)
    assert line < network


def test_a_wide_network_overfits_and_a_moderate_penalty_mends_it():
    free, restrained, crushed = (errors(units=64, points=30, penalty=p) for p in (0, 0.01, 1))
    assert free[2] < 0.1 and free[1] > 2 * restrained[1]
    assert restrained[1] < restrained[0] < crushed[1]
