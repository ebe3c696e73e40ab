"""Heights as slopes of the empirical distribution function, and the posterior as a share of the bin."""

import numpy as np


def fit_histogram(x, edges):
    below = [np.mean(x < edge) for edge in edges[:-1]] + [1]
    return np.diff(below) / np.diff(edges)


def membership(t, edges):
    inside = (t[:, None] >= edges[:-1]) & (t[:, None] < edges[1:])
    inside[t == edges[-1], -1] = True
    return inside


def histogram_density(t, edges, heights):
    return membership(t, edges) @ heights


sample_heights = [1 / 10, 4 / 10, 3 / 20, 2 / 40]
probability = 0.55
height_variance = "N q (1 - q) / (N h)^2"
narrower_bins = "b"


def histogram_posterior(x, y, edges, t):
    together = membership(t, edges) @ membership(x, edges).T
    return [y[near].mean() if near.any() else y.mean() for near in together]


samples_needed = r"B^{d} \cdot m"
best_use = "d"
