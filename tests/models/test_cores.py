"""Sharing networks among cores changes nothing but the time."""

import os
from functools import partial

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from helpers.models.network import (
    MLPClassifier,
    MLPRegressor,
    cores,
    fit_many,
    partial_fit_many,
    training,
)

X = np.random.default_rng(0).normal(size=(5, 70, 2))
LABELS = (X[..., 0] * X[..., 1] > 0).astype(int)


@pytest.fixture
def jobs_sent(monkeypatch):
    """Offer two workers for any job, and record how many parts each is cut into."""
    sent, run = [], cores.Workers.run
    monkeypatch.setattr(training, "LEAST_SECONDS", -1)
    monkeypatch.setattr(training, "spare_cores", lambda seconds: 2)
    monkeypatch.setattr(
        cores.Workers, "run", lambda s, jobs: sent.append(len(jobs)) or run(s, jobs)
    )
    return sent


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("data", [(X, LABELS), (X[0], LABELS[0])])
@pytest.mark.parametrize(
    "model",
    [
        MLPClassifier((10, 10), epochs=4, batch_size=None),
        MLPRegressor((7,), "tanh", "momentum", epochs=4, batch_size=16),
        MLPRegressor((300, 300), optimizer="sgd", learning_rate=0.001, epochs=2),
        MLPRegressor((4,), optimizer="sgd", learning_rate=2, epochs=9),  # it diverges
    ],
)
def test_every_bit_is_the_same_on_one_two_or_three_cores(model, data, dtype, jobs_sent):
    def outcome(threads):
        with threadpool_limits(threads):
            nets = fit_many(model.set_params(dtype=dtype), *data, range(5))
            partial_fit_many(nets, *data, 2)
        return [(n.coefs_, n.loss_curve_, n.diverged_) for n in nets]

    alone = outcome(1)
    assert not jobs_sent
    for threads in (2, 3):
        np.testing.assert_equal(outcome(threads), alone)
    assert set(jobs_sent) >= {2, 3}


def test_a_readers_own_function_stays_in_this_process(jobs_sent):
    with threadpool_limits(2):
        fit_many(MLPRegressor(activation=np.tanh, epochs=1), X, LABELS, range(5))
    assert not jobs_sent


def test_the_work_is_done_even_if_a_worker_dies_and_an_error_is_passed_on():
    here = os.getpid()

    def fatal_elsewhere():
        return "done" if os.getpid() == here else os._exit(1)

    assert cores.workers().run([fatal_elsewhere] * 2) == ["done"] * 2
    with pytest.raises(ValueError, match="invalid literal"):
        cores.workers().run([int, partial(int, "x")])
    first, second = cores.workers().run([os.getpid] * 2)
    assert first == here != second
