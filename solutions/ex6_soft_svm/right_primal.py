"""The primal problem with its slacks, handed to a general solver; kernels from inner products."""

import numpy as np
from scipy.optimize import minimize


def slacks(X, y, w, b):
    return [1 - min(1, label * (x @ w + b)) for x, label in zip(X, y, strict=True)]


sample_objective = 12
gradient_w = "w - C * X.T @ (y * (y * (X @ w + b) <= 1))"
two_points = [0.2, 0.5]


def fit_soft_svm(X, y, C):
    N, d = X.shape
    v = minimize(
        lambda v: v[:d] @ v[:d] / 2 + C * v[d + 1 :].sum(),
        np.zeros(d + 1 + N),
        method="SLSQP",
        bounds=[(None, None)] * (d + 1) + [(0, None)] * N,
        constraints={"type": "ineq", "fun": lambda v: y * (X @ v[:d] + v[d]) - 1 + v[d + 1 :]},
    ).x
    return v[:d], v[d]


larger_c = "c"
feature_count = "1 + 2d + d(d-1)/2"


def phi_kernel(X):
    return np.array([np.kron([1, *x], [1, *x]) for x in X])


def gaussian_kernel(U, V, sigma):
    exponent = U @ V.T - (U * U).sum(axis=1)[:, None] / 2 - (V * V).sum(axis=1) / 2
    return np.exp(exponent / sigma**2)


def kernel_scores(K, y, alpha, b):
    return b + K[:, y > 0] @ alpha[y > 0] - K[:, y < 0] @ alpha[y < 0]
