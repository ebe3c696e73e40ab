import numpy as np

gradient = "2 * (X.T @ X @ theta - X.T @ y) / len(y)"

derivation = [
    "2 / N * X.T @ (X @ theta - y) == 0",
    "X.T @ X @ theta - X.T @ y == 0",
    "X.T @ X @ theta == X.T @ y",
    "theta = np.linalg.solve(X.T @ X, X.T @ y)",
]

theta_star = "np.linalg.pinv(X) @ y"


def lls_gradient(X, y, theta):
    X = np.asarray(X, dtype=float)
    return 2 * np.mean((X @ theta - y)[:, None] * X, axis=0)
