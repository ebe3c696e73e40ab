"""Works from the differences between scores, one sample at a time."""

import numpy as np

probabilities = [[0.245, 0.665, 0.090], [0.117, 0.016, 0.867]]
sample_loss = 0.775
binary_gradient = r"\frac{1}{N}\sum_{i=1}^N \left(\frac{1}{1 + e^{-x_i^\top\theta}} - y_i\right) x_i"
hyper_parameters = "b, c, d"
ring_scores = "c"
separable = "a"


def surprise(scores, label):
    return np.logaddexp.reduce(scores - scores[label])


def softmax(Z):
    return np.exp([[-surprise(row, label) for label in range(len(row))] for row in Z])


def cross_entropy(Z, y):
    return sum(map(surprise, Z, y)) / len(y)


def score_gradient(Z, y):
    slopes = softmax(Z)
    for row, label in zip(slopes, y, strict=True):
        row[label] -= row.sum()
    return slopes / len(y)


def logistic_gradient(X, y, Theta, lam):
    return 2 * lam * Theta + sum(map(np.outer, score_gradient(np.inner(X, Theta), y), X))


def fit_logistic(X, y, K, lam, eta, steps):
    # From zero, every iterate is a combination of the samples: learn its coefficients.
    coefficients = np.zeros((len(X), K))
    for _ in range(steps):
        coefficients = (1 - 2 * eta * lam) * coefficients - eta * score_gradient(X @ X.T @ coefficients, y)
    return coefficients.T @ X
