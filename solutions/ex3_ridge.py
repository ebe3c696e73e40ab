import numpy as np

gradient = "2/N X^T (X theta - y) + 2 lam theta"
theta_star = "(X^T X + N lam I)^-1 X^T y"
theta_ridge = np.array([13, 30]) / 31


def ridge_objective(X, y, theta, lam):
    return np.mean((X @ theta - y) ** 2) + lam * np.sum(theta**2)


def fit_ridge(X, y, lam):
    N, d = X.shape
    return np.linalg.solve(X.T @ X + N * lam * np.eye(d), X.T @ y)


def ridge_gradient(X, y, theta, lam):
    return 2 / len(y) * X.T @ (X @ theta - y) + 2 * lam * theta


def ridge_descent(X, y, lam, eta, steps):
    theta = np.zeros(X.shape[1])
    for _ in range(steps):
        theta = theta - eta * ridge_gradient(X, y, theta, lam)
    return theta


larger_lambda = "c"
motivation = ["a", "d"]
