import numpy as np

x = np.array([0.5, 1, 1.2, 1.5, 1.9, 2, 2.5, 3.5, 5, 8])
EDGES = np.array([0, 1, 2, 4, 8])


def bin_of(x, edges):
    return np.searchsorted(edges[1:-1], x, side="right")


def fit_histogram(x, edges):
    widths = np.diff(edges)
    return np.bincount(bin_of(x, edges), minlength=len(widths)) / (len(x) * widths)


def histogram_density(t, edges, heights):
    return np.where((edges[0] <= t) & (t <= edges[-1]), heights[bin_of(t, edges)], 0)


sample_heights = fit_histogram(x, EDGES)
probability = sample_heights @ np.diff(EDGES.clip(1.5, 5))
height_variance = "q (1 - q) / (N h^2)"
narrower_bins = "b"


def histogram_posterior(x, y, edges, t):
    heights = [fit_histogram(x[y == c], edges) * np.mean(y == c) for c in (0, 1)]
    joint = np.transpose([histogram_density(t, edges, h) for h in heights])
    return np.array([p1 / (p0 + p1) if p0 or p1 else y.mean() for p0, p1 in joint])


samples_needed = "m B^d"
best_use = "d"
