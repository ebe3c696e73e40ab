"""One bump at a time, Gaussians in logarithms, and classification as a weighted vote."""

import numpy as np

kernel_constant = "3/4"


def kde(x, t, h, kernel):
    return [sum(kernel((point - sample) / h) for sample in x) / (len(x) * h) for point in t]


by_hand = [0.281, 0.031]


def log_bumps(X, T, h):
    squares = (T * T).sum(axis=1)[:, None] - 2 * T @ X.T + (X * X).sum(axis=1)
    return -squares / (2 * h * h) - X.shape[1] / 2 * np.log(2 * np.pi * h * h)


def leave_one_out(x, h):
    logs = log_bumps(x[:, None], x[:, None], h)
    np.fill_diagonal(logs, -np.inf)
    return np.logaddexp.reduce(logs).mean() - np.log(len(x) - 1)


without_leaving_out = "a"
normaliser = r"\frac{1}{(\sqrt{2\pi} h)^d}"


def gaussian_density(X, T, h):
    return np.exp(np.logaddexp.reduce(log_bumps(X, T, h), axis=1)) / len(X)


def kde_classify(X, y, T, h):
    logs = log_bumps(X, T, h)
    return y[np.argmax([np.logaddexp.reduce(logs[:, y == label], axis=1) for label in y], axis=0)]


suits_kde = "c"
