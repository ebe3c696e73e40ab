import numpy as np

gradient = "2/N X^T (X theta - y) + lam sign(theta)"
scalar_minimiser = "sign(z) max(abs(z) - lam/2, 0)"
theta_lasso = [2, -1.25, 0]
lam_max = 5


def soft_threshold(v, t):
    return np.sign(v) * np.maximum(np.abs(v) - t, 0)


def lasso_objective(X, y, theta, lam):
    return np.mean((X @ theta - y) ** 2) + lam * np.sum(np.abs(theta))


def proximal_step(X, y, theta, lam, eta):
    slope = 2 / len(y) * X.T @ (X @ theta - y)
    return soft_threshold(theta - eta * slope, eta * lam)


def fit_lasso(X, y, lam):
    eta = len(y) / (2 * np.linalg.norm(X, 2) ** 2)
    theta = np.zeros(X.shape[1])
    for _ in range(300):
        theta = proximal_step(X, y, theta, lam, eta)
    return theta


why_sparse = "a"
