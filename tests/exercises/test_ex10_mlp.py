"""The reference of ex10_mlp, against scikit-learn's network."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.neural_network import MLPRegressor

from tests.conftest import ROOT

reference = SimpleNamespace(**runpy.run_path(str(ROOT / "solutions/ex10_mlp.py")))


def parameters_of(network):
    return [W.T.copy() for W in network.coefs_], [b.copy() for b in network.intercepts_]


@pytest.mark.parametrize(("hidden", "batch_size"), [((), 11), ((5,), 1), ((4, 6), 4)])
def test_an_epoch_is_scikit_learns(hidden, batch_size):
    rng = np.random.default_rng(batch_size)
    X, Y = rng.normal(size=(11, 3)), rng.normal(size=(11, 2))
    plain = {"solver": "sgd", "momentum": 0, "alpha": 0, "shuffle": False, "random_state": 0}
    other = MLPRegressor(hidden_layer_sizes=hidden, batch_size=batch_size, learning_rate_init=0.1, **plain)
    start = parameters_of(other.partial_fit(X, Y))
    assert reference.mlp_forward(X, *start) == pytest.approx(other.predict(X))

    # scikit-learn halves the squared loss.
    weights, biases = reference.sgd_epoch(X, Y, *start, 0.1 / 2, batch_size)
    their_weights, their_biases = parameters_of(other.partial_fit(X, Y))
    assert weights + biases == [pytest.approx(part) for part in their_weights + their_biases]
