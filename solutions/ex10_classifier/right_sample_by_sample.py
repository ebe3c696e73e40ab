"""Gradients one sample at a time, and SGD from small weights."""

import numpy as np

first_loss = "-ln(1/K)"
output_gradient = [[0.125, -0.2], [-0.438, 0.7], [0.312, -0.5]]


def class_probabilities(X, W1, b1, W2, b2):
    scores = [W2 @ np.tanh(W1 @ x + b1) + b2 for x in X]
    return [np.exp(z - np.logaddexp.reduce(z)) for z in scores]


def network_gradients(X, y, W1, b1, W2, b2):
    rows = []
    for x, label, g in zip(X, y, class_probabilities(X, W1, b1, W2, b2), strict=True):
        g[label] -= 1
        hidden = W1 @ x + b1
        h = W2.T @ g / np.cosh(hidden) ** 2
        rows.append((np.outer(h, x), h, np.outer(g, np.tanh(hidden)), g))
    return tuple(sum(parts) / len(X) for parts in zip(*rows, strict=True))


def train_network(X, y, H, K):
    rng = np.random.default_rng()
    parameters = [rng.normal(0, 0.5, (H, 2)), np.zeros(H), rng.normal(0, 0.3, (K, H)), np.zeros(K)]
    for i in rng.integers(len(X), size=1500):
        for value, gradient in zip(parameters, network_gradients(X[[i]], y[[i]], *parameters), strict=True):
            value -= 0.1 * gradient
    return tuple(parameters)


why_hidden = {"a", "c"}
