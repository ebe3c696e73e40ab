"""The dual handed to SLSQP as it is written, with b from one sample."""

import numpy as np
from scipy.optimize import minimize
from scipy.spatial.distance import cdist

equal_weights = "4a(1 - 4a)"
best_weights = [0.125, 0.05]
new_score = 2 * 3


def dual_objective(K, y, alpha):
    return sum(alpha) - np.sum(np.outer(alpha, alpha) * np.outer(y, y) * K) / 2


def solve_dual(K, y, C):
    return minimize(
        lambda alpha: -dual_objective(K, y, alpha),
        np.zeros(len(y)),
        method="SLSQP",
        bounds=[(0, C)] * len(y),
        constraints={"type": "eq", "fun": lambda alpha: alpha @ y},
    ).x


def intercept(K, y, alpha, C):
    i = np.abs(alpha - C / 2).argmin()
    return y[i] - sum(alpha * y * K[i])


def kernel_svm(X, y, T, C, sigma):
    K, new = (np.exp(-cdist(U, X, "sqeuclidean") / 2 / sigma**2) for U in (X, T))
    alpha = solve_dual(K, y, C)
    return np.where(new @ (alpha * y) + intercept(K, y, alpha, C) > 0, 1, -1)


zero_weight = ("b", "a")
