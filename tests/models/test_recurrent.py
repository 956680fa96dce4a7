import numpy as np
import torch
from hypothesis import given
from hypothesis import strategies as st

from helpers.models.network import gru_states


@given(st.integers(1, 4), st.integers(1, 6), st.integers(1, 30), st.integers(0, 99))
def test_the_states_are_those_of_torch(inputs, units, steps, seed):
    torch.manual_seed(seed)
    gru = torch.nn.GRU(inputs, units).double().requires_grad_(False)
    sequence = 3 * torch.randn(steps, inputs, dtype=torch.float64)
    ours = gru_states(sequence.numpy(), [weights.numpy() for weights in gru.parameters()])
    np.testing.assert_allclose(ours, gru(sequence)[0], atol=1e-12)
