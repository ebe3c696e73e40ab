"""The pseudo-inverse, with column vectors and `np.matrix` throughout."""

import numpy as np

x = np.array([[-1], [2], [4]])
y = np.array([[2.5], [2], [1]])


def column(v):
    return np.asarray(v, dtype=float).reshape(-1, 1)


def phi_linear(x):
    return np.asmatrix(np.hstack([column(x) ** 0, column(x)]))


def phi_quadratic(x):
    return np.hstack([phi_linear(x), column(x) ** 2])


def phi_cubic(x):
    return np.hstack([phi_quadratic(x), column(x) ** 3])


def phi_gauss(x):
    return np.exp(-((column(x) - [[-1, 2, 4]]) ** 2) / [[4.5, 2, 2]])


def fit_lls(X, y):
    return np.linalg.pinv(X) @ column(y)


def empirical_risk(X, y, theta):
    error = X @ column(theta) - column(y)
    return error.T @ error / len(error)


designs = [phi_linear(x), phi_quadratic(x), phi_cubic(x)[:, 1:], phi_cubic(x)[:, [0, 1, 3]], phi_gauss(x)]
thetas = [fit_lls(design, y) for design in designs]
theta_linear, theta_quadratic, theta_cubic_no_bias, theta_cubic_no_square, theta_gauss = thetas
theta_cubic = fit_lls(phi_cubic(x), y)
cubic_is_unique = np.linalg.matrix_rank(phi_cubic(x)) == 4
risks = [empirical_risk(design, y, theta) for design, theta in zip(designs, thetas, strict=True)]
lower_risk_generalizes = False
discussion = "Without new data we cannot tell; a smooth model is the safer guess."
