"""Ridge as plain least squares on a sample with d more rows, and descent as a geometric series."""

import numpy as np

gradient = r"2\lambda\theta + \frac{2}{N}\sum_{i=1}^N (x_i^\top\theta - y_i) x_i"
theta_star = "inv(X.T @ X / N + lam * I) @ X.T @ y / N"


def augmented(X, y, lam):
    N, d = X.shape
    return np.vstack([X / N**0.5, lam**0.5 * np.eye(d)]), np.append(y / N**0.5, np.zeros(d))


def ridge_objective(X, y, theta, lam):
    A, b = augmented(X, y, lam)
    return np.linalg.norm(A @ theta - b) ** 2


def fit_ridge(X, y, lam):
    return np.linalg.lstsq(*augmented(X, y, lam))[0]


def ridge_gradient(X, y, theta, lam):
    A, b = augmented(X, y, lam)
    return 2 * (A @ theta - b) @ A


def ridge_descent(X, y, lam, eta, steps):
    A, _ = augmented(X, y, lam)
    best = fit_ridge(X, y, lam)
    return best - np.linalg.matrix_power(np.eye(len(best)) - 2 * eta * A.T @ A, steps) @ best


theta_ridge = [0.419, 0.968]
larger_lambda = "c"
motivation = "d, a"
