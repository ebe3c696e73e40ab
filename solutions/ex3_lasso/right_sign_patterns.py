"""No iteration: once the signs of the weights are fixed the problem is quadratic, so try every pattern."""

from itertools import product

import numpy as np

gradient = "lam * sign(theta) - 2 * X.T @ (y - X @ theta) / N"
scalar_minimiser = "max(z - lam/2, 0) + min(z + lam/2, 0)"
theta_lasso = "[2, -5/4, 0]"
lam_max = 2 * 2.5


def soft_threshold(v, t):
    return v - np.clip(v, -t, t)


def lasso_objective(X, y, theta, lam):
    return np.linalg.norm(y - X @ theta) ** 2 / len(X) + lam * np.linalg.norm(theta, 1)


def proximal_step(X, y, theta, lam, eta):
    pulls = [2 * (label - row @ theta) * row for row, label in zip(X, y, strict=True)]
    return soft_threshold(theta + eta * np.mean(pulls, axis=0), lam * eta)


def with_signs(X, y, lam, signs):
    kept = X[:, signs != 0]
    theta = np.zeros(len(signs))
    theta[signs != 0] = np.linalg.solve(kept.T @ kept, kept.T @ y - len(y) * lam / 2 * signs[signs != 0])
    return theta


def fit_lasso(X, y, lam):
    candidates = [with_signs(X, y, lam, np.array(signs)) for signs in product([-1, 0, 1], repeat=X.shape[1])]
    return min(candidates, key=lambda theta: lasso_objective(X, y, theta, lam))


why_sparse = "a"
