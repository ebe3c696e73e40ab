"""The primal problem, handed to a general solver."""

import numpy as np
from scipy.optimize import minimize

distance = r"\frac{y (x^\top w + b)}{\sqrt{w^\top w}}"


def margin_of(X, y, w, b):
    foot = -b * w / (w @ w)
    return min(label * (x - foot) @ w / np.sqrt(w @ w) for x, label in zip(X, y, strict=True))


def fit_hard_svm(X, y):
    def objective(v):
        return v[:-1] @ v[:-1] / 2

    constraints = {"type": "ineq", "fun": lambda v: y * (X @ v[:-1] + v[-1]) - 1}
    v = minimize(objective, np.zeros(X.shape[1] + 1), method="SLSQP", constraints=constraints).x
    return v[:-1], v[-1]


hyperplane = np.append(
    *fit_hard_svm(np.array([[-1, -1], [0, 1], [2, 0], [1, 4], [2, 2], [4, 2]]), np.repeat([-1, 1], 3))
)
margin = 0.894
multipliers = [0, 0.25, 0.375, 0, 0.625, 0]
leaves_solution = "d"
with_outlier = "b"
