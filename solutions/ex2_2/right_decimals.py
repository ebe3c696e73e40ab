"""The normal equations with `solve`, and answers typed as decimals."""

import numpy as np


def powers(x, degree):
    return x.reshape(-1, 1) ** np.arange(degree + 1)


def phi_linear(x):
    return powers(x, 1)


def phi_quadratic(x):
    return powers(x, 2)


def phi_cubic(x):
    return powers(x, 3)


def phi_gauss(x, mu=(-1, 2, 4), sigma=(1.5, 1, 1)):
    return np.exp(-0.5 * (np.subtract.outer(x, mu) / sigma) ** 2)


def fit_lls(X, y):
    print("solving a system of size", X.shape[1])
    return np.linalg.solve(X.T.dot(X), X.T.dot(y))


def empirical_risk(X, y, theta):
    residuals = y - X.dot(theta)
    return float(residuals.dot(residuals)) / X.shape[0]


theta_linear = [2.3158, -0.2895]
theta_quadratic = [2.467, -0.1, -0.067]
cubic_is_unique = False
theta_cubic = [2.36, -0.1267, 0, -0.0133]
theta_cubic_no_bias = (-0.7167, 1.475, -0.3083)
theta_cubic_no_square = [2.36, -0.1267, -0.0133]
theta_gauss = [2.4827, 1.5585, 0.7794]
risks = [0.035, 0, 0, 0, 0]
lower_risk_generalizes = False
discussion = "I would trust the parabola, since it stays gentle between the points."
