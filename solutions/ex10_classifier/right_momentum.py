"""Samples as columns, and steps with momentum."""

import numpy as np
from scipy.special import softmax

first_loss = r"\log K"
output_gradient = "1/80·[[10, -16], [-35, 56], [25, -40]]"


def class_probabilities(X, W1, b1, W2, b2):
    return softmax(W2 @ np.tanh(W1 @ X.T + b1[:, None]) + b2[:, None], axis=0).T


def network_gradients(X, y, W1, b1, W2, b2):
    A = np.tanh(W1 @ X.T + b1[:, None])
    G = class_probabilities(X, W1, b1, W2, b2).T - (np.arange(len(b2))[:, None] == y)
    back = (W2.T @ G) * (1 + A) * (1 - A)
    return back @ X / len(y), back.mean(axis=1), G @ A.T / len(y), G.mean(axis=1)


def train_network(X, y, H, K):
    np.random.seed(0)
    parameters = [np.random.uniform(-0.7, 0.7, shape) for shape in ((H, 2), H, (K, H), K)]
    speeds = [0, 0, 0, 0]
    for _ in range(200):
        for n, gradient in enumerate(network_gradients(X, y, *parameters)):
            speeds[n] = 0.9 * speeds[n] - 0.1 * gradient
            parameters[n] = parameters[n] + speeds[n]
    return parameters


why_hidden = ["c", "a"]
