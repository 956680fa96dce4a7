from functools import partial

import numpy as np
import pytest
import torch
from estimator_contract import EstimatorContract
from torch import nn

from helpers.torch_classifier import TorchClassifier

LINEAR = partial(nn.Linear, 4, 3)


class TestTorchClassifier(EstimatorContract):
    model = TorchClassifier(LINEAR, epochs=30, learning_rate=0.3)
    search = "epochs", [1, 30]

    def test_only_random_state_decides_the_weights(self, data):
        def weights(seed):
            return TorchClassifier(LINEAR, epochs=2, random_state=seed).fit(*data).network_.weight

        before = torch.get_rng_state()
        first = weights(1)
        assert torch.equal(before, torch.get_rng_state())
        torch.rand(3)
        assert torch.equal(first, weights(1)) and not torch.equal(first, weights(2))

    def test_a_network_with_the_wrong_number_of_outputs(self, data):
        with pytest.raises(ValueError, match="y has 3 classes"):
            TorchClassifier(partial(nn.Linear, 4, 5)).fit(*data)

    def test_dropout_is_off_when_predicting(self, data):
        model = TorchClassifier(lambda: nn.Sequential(nn.Dropout(), LINEAR())).fit(*data)
        assert np.array_equal(model.predict(data[0]), model.predict(data[0]))
