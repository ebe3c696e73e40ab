"""Gradient steps with momentum, each projected on the constraints."""

import numpy as np

equal_weights = r"4a-\frac{32}{2}a^2"
best_weights = "[1/8, 1/20]"
new_score = 6.0


def dual_objective(K, y, alpha):
    return alpha @ (1 - y * (K @ (y * alpha)) / 2)


def projected(v, y, C):
    """clip(v + shift * y) @ y is piecewise linear in the shift, and must be 0."""
    kinks = np.sort(np.concatenate([-v * y, (C - v) * y]))
    sums = np.clip(v + kinks[:, None] * y, 0, C) @ y
    return np.clip(v + np.interp(0, sums, kinks) * y, 0, C)


def solve_dual(K, y, C):
    Q = K * np.outer(y, y)
    eta, alpha = 1 / np.linalg.norm(Q, 2), np.zeros(len(y))
    ahead = alpha
    for step in range(400):
        before, alpha = alpha, projected(ahead + eta * (1 - Q @ ahead), y, C)
        ahead = alpha + step / (step + 3) * (alpha - before)
    return alpha


def intercept(K, y, alpha, C):
    return np.median([y[i] - K[i] @ (alpha * y) for i in range(len(y)) if 1e-4 < alpha[i] < C - 1e-4])


def kernel_svm(X, y, T, C, sigma):
    def kernel(point):
        return np.exp(-(np.linalg.norm(X - point, axis=1) ** 2) / (2 * sigma**2))

    K = np.array([kernel(x) for x in X])
    alpha = solve_dual(K, y, C)
    b = intercept(K, y, alpha, C)
    return [1 if kernel(point) @ (alpha * y) + b > 0 else -1 for point in T]


zero_weight = ["a", "b"]
