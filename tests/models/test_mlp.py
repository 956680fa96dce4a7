import tracemalloc
import warnings

import numpy as np
import pytest
import torch
from estimator_contract import EstimatorContract
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import neural_network
from sklearn.base import clone
from sklearn.linear_model import Ridge
from threadpoolctl import threadpool_limits

from helpers.models.network import (
    ACTIVATIONS,
    DivergedError,
    MLPClassifier,
    MLPRegressor,
    fit_many,
    partial_fit_many,
)
from helpers.models.network.activations import Activation

rng = np.random.default_rng(0)
X = rng.normal(size=(40, 3))
NUMBERS, LABELS = X[:, 0] * X[:, 1] + X[:, 2], np.arange(40) % 3
TORCH = {
    "linear": lambda z: z,
    "relu": torch.relu,
    "tanh": torch.tanh,
    "sigmoid": torch.sigmoid,
    "sine": torch.sin,
}


def flat(net):
    return np.concatenate([part.ravel() for part in net.coefs_ + net.intercepts_])


def in_torch(net):
    return [
        [torch.tensor(p, requires_grad=True) for p in ps] for ps in (net.coefs_, net.intercepts_)
    ]


def torch_loss(net, Ws, bs, y):
    h = torch.tensor(X)
    for W, b in zip(Ws[:-1], bs):
        h = TORCH[net.activation](h @ W + b)
    z, y = h @ Ws[-1] + bs[-1], torch.tensor(y)
    if isinstance(net, MLPRegressor):
        return 0.5 * ((z[:, 0] - y) ** 2).mean()
    if net.loss == "cross_entropy":
        return torch.nn.functional.cross_entropy(z, y)
    signs = 2 * (y[:, None] if z.shape[1] == 1 else torch.nn.functional.one_hot(y)) - 1
    return 0.5 * ((z.tanh() - signs) ** 2).sum(1).mean()


class TestClassifier(EstimatorContract):
    model = MLPClassifier((8,), epochs=60, learning_rate=0.05)
    search = "epochs", [1, 60]


class TestSquaredLossClassifier(EstimatorContract):
    model = MLPClassifier((8,), "tanh", epochs=60, learning_rate=0.05, loss="squared")
    search = "epochs", [1, 60]


class TestRegressor(EstimatorContract):
    model = MLPRegressor((8,), "tanh", epochs=100, learning_rate=0.05)
    search = "epochs", [1, 60]


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize(
    ("model", "y"),
    [
        (MLPRegressor(), NUMBERS),
        (MLPClassifier(), LABELS),
        (MLPClassifier(loss="squared"), LABELS),
        (MLPClassifier(loss="squared"), LABELS % 2),
    ],
)
def test_loss_and_gradients_match_torch(model, y, activation):
    net = clone(model).set_params(
        hidden_layer_sizes=(5, 4), activation=activation, alpha=0.1, l1=(0, 0, 0.2)
    )
    Ws, bs = in_torch(net.initialize(X, y))
    loss = torch_loss(net, Ws, bs, y)
    (loss + 0.05 * sum((W**2).sum() for W in Ws) + 0.2 * Ws[-1].abs().sum()).backward()
    assert net.mean_loss(X, y) == pytest.approx(loss.item(), abs=1e-12)
    dWs, dbs = net.gradients(X, y)
    for ours, theirs in zip(dWs + dbs, Ws + bs, strict=True):
        np.testing.assert_allclose(ours, theirs.grad, rtol=0, atol=1e-10)


@pytest.mark.parametrize("optimizer", ["sgd", "momentum", "adam"])
def test_training_follows_scikit_learn_from_the_same_start(optimizer):
    peer = neural_network.MLPClassifier(
        (6, 5),
        "tanh",
        solver="adam" if optimizer == "adam" else "sgd",
        alpha=0.4,
        learning_rate_init=0.05,
        momentum=0.9 * (optimizer == "momentum"),
        nesterovs_momentum=False,
        max_iter=1,
        warm_start=True,
        random_state=0,
    )
    net = MLPClassifier((6, 5), "tanh", optimizer, 0.05, alpha=0.4 / len(X)).initialize(X, LABELS)
    with warnings.catch_warnings(action="ignore"):
        peer.fit(X, LABELS)
        net.coefs_, net.intercepts_ = (
            [W.copy() for W in peer.coefs_],
            [b.copy() for b in peer.intercepts_],
        )
        peer.set_params(max_iter=20).fit(X, LABELS)
    net.partial_fit(X, LABELS, 20)
    # scikit-learn adds Adam's epsilon before the correction for early steps, and we add it after.
    tolerance = 1e-3 if optimizer == "adam" else 1e-10
    np.testing.assert_allclose(net.predict_proba(X), peer.predict_proba(X), atol=tolerance)


def test_adam_follows_torch():
    net = MLPRegressor((5,), "tanh").initialize(X, NUMBERS)
    Ws, bs = in_torch(net)
    adam, curve = torch.optim.Adam(Ws + bs, net.learning_rate), []
    for _ in range(120):
        adam.zero_grad()
        curve.append(torch_loss(net, Ws, bs, NUMBERS))
        curve[-1].backward()
        adam.step()
    np.testing.assert_allclose(
        net.partial_fit(X, NUMBERS, 120).loss_curve_, [c.item() for c in curve], atol=1e-10
    )


def test_no_hidden_layer_is_ridge_regression():
    Y = np.column_stack([NUMBERS, X[:, 0] + 3])
    net = MLPRegressor((), optimizer="sgd", learning_rate=0.3, alpha=0.5).fit(X, Y)
    np.testing.assert_allclose(net.predict(X), Ridge(0.5 * len(X)).fit(X, Y).predict(X), atol=1e-9)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(
    model=st.builds(
        MLPClassifier,
        hidden_layer_sizes=st.lists(st.integers(1, 6), max_size=3),
        activation=st.sampled_from(list(ACTIVATIONS)),
        optimizer=st.sampled_from(["sgd", "momentum", "adam"]),
        epochs=st.just(5),
        batch_size=st.sampled_from([None, 1, 7, 100]),
        alpha=st.sampled_from([0, 0.01]),
        loss=st.sampled_from(["cross_entropy", "squared"]),
        dtype=st.sampled_from(["float32", "float64"]),
    ),
    own_data=st.booleans(),
)
def test_a_seed_gives_one_network_alone_in_a_stack_or_step_by_step(model, own_data):
    Xs, ys = np.stack([X, -X, 2 * X]), np.stack([LABELS, LABELS[::-1], LABELS])
    data, mine = ((Xs, ys), (Xs[1], ys[1])) if own_data else ((X, LABELS), (X, LABELS))
    alone = clone(model).set_params(random_state=8).fit(*mine)
    stacked = fit_many(model, *data, [7, 8, 9])
    stepped = fit_many(clone(model).set_params(epochs=0), *data, [7, 8, 9])
    partial_fit_many(stepped, *data, 2)
    stepped[1].partial_fit(*mine, 3)
    assert flat(alone).dtype == model.dtype and not np.allclose(flat(stacked[0]), flat(alone))
    for twin in (stacked[1], stepped[1]):
        np.testing.assert_allclose(flat(twin), flat(alone), atol=50 * np.finfo(model.dtype).eps)
        np.testing.assert_allclose(twin.loss_curve_, alone.loss_curve_, rtol=1e-5)
    np.testing.assert_allclose(alone.predict_proba(X).sum(axis=1), 1, rtol=1e-5)


@pytest.mark.filterwarnings("error")
def test_divergence_is_told_in_words_and_spares_the_other_seeds():
    model = MLPRegressor((8,), optimizer="sgd", epochs=30, batch_size=10)
    data = np.stack([1000 * X, X]), np.stack([NUMBERS, NUMBERS])
    wild, calm = nets = fit_many(model, *data, [1, 0])
    partial_fit_many(nets, *data, 5)
    assert "diverged in epoch" in wild.diverged_ and np.isfinite(wild.loss_curve_).all()
    np.testing.assert_allclose(flat(calm), flat(model.fit(X, NUMBERS).partial_fit(X, NUMBERS, 5)))
    for use in (lambda: wild.predict(X), lambda: model.fit(1000 * X, NUMBERS)):
        with pytest.raises(DivergedError, match="learning rate below 0.01"):
            use()
    assert model.fit(X, NUMBERS).diverged_ is None


def test_a_loss_that_is_huge_but_finite_has_diverged():
    with pytest.raises(DivergedError):
        MLPRegressor((), optimizer="sgd", learning_rate=5, epochs=15).fit(X, NUMBERS)


def test_a_last_step_that_runs_away_is_noticed():
    with pytest.raises(DivergedError):
        MLPRegressor((8,), optimizer="sgd", learning_rate=1e200, epochs=1).fit(X, NUMBERS)


def test_edited_weights_and_changed_settings_are_honoured():
    net = MLPRegressor((4,), "tanh").fit(X, NUMBERS)
    net.coefs_[0][1, 2] = 3.0
    net.intercepts_[1] = np.array([-1.0])
    hidden = np.tanh(X @ net.coefs_[0] + net.intercepts_[0])
    np.testing.assert_allclose(net.hidden_activations(X)[0], hidden)
    np.testing.assert_allclose(net.predict(X), hidden @ net.coefs_[1][:, 0] - 1)
    net.set_params(optimizer="momentum", learning_rate=0.2, alpha=0.3)
    before, slope = net.coefs_[0], net.gradients(X, NUMBERS)[0][0]
    np.testing.assert_allclose(net.partial_fit(X, NUMBERS).coefs_[0], before - 0.2 * slope)


def test_biases_can_be_left_out_of_some_layers():
    net = MLPRegressor((4,), biases=(False, True), epochs=5).fit(X, NUMBERS)
    assert not net.intercepts_[0].any() and net.intercepts_[1].all()


def test_a_readers_own_activation_and_start():
    def wide(rng, layer, n_in, n_out):
        return rng.normal(0, 3 if layer == 0 else 0.1, (n_in, n_out)), np.zeros(n_out)

    choices = ["sine", np.sin, Activation(np.sin, lambda z, h: np.cos(z))]
    nets = [MLPRegressor(50, a, init=wide, epochs=5).fit(X, NUMBERS) for a in choices]
    assert nets[0].coefs_[0].std() > 2
    for net in nets[1:]:
        np.testing.assert_allclose(flat(net), flat(nets[0]), atol=1e-6)


def test_an_activation_may_hand_back_its_output_as_its_slope():
    nets = [MLPRegressor((3, 3), a) for a in (np.exp, Activation(np.exp, lambda z, h: h))]
    measured, given = (net.initialize(X / 9, NUMBERS).gradients(X / 9, NUMBERS)[0] for net in nets)
    np.testing.assert_allclose(given[0], measured[0], rtol=1e-6)


@pytest.mark.parametrize("activation", ["relu", "tanh"])
def test_a_readers_optimiser_sees_nothing_but_the_gradient(activation):
    def of_length_one(gradient, *_):
        return gradient / np.linalg.norm(gradient)

    net = MLPRegressor((5, 2), activation, of_length_one, 0.1).initialize(X, NUMBERS)
    before = flat(net)
    assert np.linalg.norm(flat(net.partial_fit(X, NUMBERS)) - before) == pytest.approx(0.1)


def test_a_later_batch_may_hold_one_class_but_not_a_new_one():
    net = MLPClassifier().initialize(X, LABELS)
    assert (net.partial_fit(X, np.full(40, 2), 50).predict(X) == 2).all()
    with pytest.raises(ValueError, match="labels other than"):
        net.partial_fit(X, LABELS + 1)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        (dict(hidden_layer_sizes=(4, 0)), "hidden_layer_sizes"),
        (dict(activation="ReLu6"), "activation must be one of"),
        (dict(optimizer="lbfgs"), "optimizer must be one of"),
        (dict(learning_rate=-1), "learning_rate"),
        (dict(epochs=1.5), "epochs"),
        (dict(batch_size=0), "batch_size"),
        (dict(l1=(0, 0, 1)), "one for each of 2 layers"),
        (dict(loss="hinge"), "loss must be"),
        (dict(dtype="int8"), "dtype must be"),
        (
            dict(init=lambda rng, layer, n_in, n_out: (np.ones((n_out, n_in)), 0)),
            "init must return",
        ),
    ],
)
def test_bad_settings_are_named(setting, message):
    with pytest.raises(ValueError, match=message):
        MLPClassifier(**setting).fit(X, LABELS)


def test_bad_stacks_are_named():
    with pytest.raises(ValueError, match="at least one seed"):
        fit_many(MLPRegressor(), X, NUMBERS, [])
    with pytest.raises(ValueError, match="each of 3 seeds"):
        fit_many(MLPRegressor(), np.stack([X, X]), np.stack([NUMBERS, NUMBERS]), range(3))
    nets = fit_many(MLPRegressor(epochs=0), X, NUMBERS, range(2))
    nets[1].learning_rate = 0.5
    with pytest.raises(ValueError, match="agree on learning_rate"):
        partial_fit_many(nets, X, NUMBERS)


@pytest.mark.parametrize("batch_size", [None, 500])
def test_memory_does_not_grow_with_the_number_of_seeds(batch_size):
    rows = np.random.default_rng(0).normal(size=(10_000, 10))

    def peak(seeds):
        tracemalloc.start()
        fit_many(MLPRegressor(epochs=1, batch_size=batch_size), rows, rows[:, 0], range(seeds))
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    with threadpool_limits(1):  # or another process would hold a share
        assert peak(120) < 1.5 * peak(30)


def test_a_rare_huge_target_is_not_mistaken_for_divergence():
    y = np.where(np.arange(40) == 1, 1e9, 0.0)
    assert MLPRegressor(epochs=3).fit(X, y).diverged_ is None


@pytest.mark.parametrize("change", [dict(loss="squared"), dict(hidden_layer_sizes=(3,))])
def test_a_change_of_architecture_needs_a_fresh_start(change):
    net = MLPClassifier().initialize(X, LABELS).set_params(**change)
    with pytest.raises(ValueError, match="has changed"):
        net.partial_fit(X, LABELS)
    assert len(net.fit(X, LABELS).loss_curve_) == net.epochs
