"""The reference of ex11_cnn, against scipy's filters and finite differences."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.ndimage import maximum_filter
from scipy.optimize import approx_fprime
from scipy.signal import correlate

from tests.conftest import ROOT

reference = SimpleNamespace(**runpy.run_path(str(ROOT / "solutions/ex11_cnn.py")))
rng = np.random.default_rng(0)
X, kernels, biases = rng.normal(size=(2, 4, 7)), rng.normal(size=(3, 2, 3, 3)), rng.normal(size=3)


def slope(layer, point, G):
    flat = approx_fprime(point.ravel(), lambda moved: np.sum(G * layer(moved.reshape(point.shape))))
    return pytest.approx(flat.reshape(point.shape), abs=1e-4)


@pytest.mark.parametrize(("stride", "padding"), [(1, 0), (2, 1), (3, 2)])
def test_convolution_and_its_gradients(stride, padding):
    padded = np.array([np.pad(channel, padding) for channel in X])
    maps = [correlate(padded, kernel, "valid")[0, ::stride, ::stride] for kernel in kernels]
    Z = reference.conv2d(X, kernels, biases, stride, padding)
    assert pytest.approx(maps + biases[:, None, None]) == Z
    assert reference.conv_backward(X, kernels, np.sin(Z), stride, padding) == (
        slope(lambda moved: reference.conv2d(moved, kernels, biases, stride, padding), X, np.sin(Z)),
        slope(lambda moved: reference.conv2d(X, moved, biases, stride, padding), kernels, np.sin(Z)),
        slope(lambda moved: reference.conv2d(X, kernels, moved, stride, padding), biases, np.sin(Z)),
    )


def test_pooling_and_its_gradient():
    G = maximum_filter(X, (1, 3, 3))[:, 1:-1:3, 1:-1:3]
    assert reference.max_pool(X, 3) == pytest.approx(G)
    assert reference.max_pool_backward(X, G, 3) == slope(lambda moved: reference.max_pool(moved, 3), X, G)


def test_the_stated_network_has_the_stated_sizes():
    image, counts = np.zeros((3, 28, 28)), []
    for filters, k, padding in [(8, 5, 2), (16, 3, 0)]:
        weights = np.zeros((filters, len(image), k, k))
        image = reference.max_pool(reference.conv2d(image, weights, np.zeros(filters), 1, padding), 2)
        counts.append(weights.size + filters)
    assert list(image.shape) == reference.final_shape
    assert [*counts, 10 * image.size + 10] == reference.parameter_counts
