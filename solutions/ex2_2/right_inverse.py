"""The closed form with `inv`, and exact answers typed as text."""

import numpy as np


def phi_linear(x):
    return np.stack([np.ones_like(x), x], axis=1)


def phi_quadratic(x):
    return np.c_[phi_linear(x), x**2]


def phi_cubic(x):
    return np.c_[phi_quadratic(x), x**3]


def phi_gauss(x):
    return np.array([np.exp(-((x - m) ** 2) / (2 * s**2)) for m, s in [(-1, 1.5), (2, 1), (4, 1)]]).T


def fit_lls(X, y):
    return np.linalg.inv(X.T @ X) @ X.T @ y


def empirical_risk(X, y, theta):
    return np.linalg.norm(X @ theta - y) ** 2 / len(y)


theta_linear = "1/38·[88,−11]"
theta_quadratic = "1/30 * [74, -3, -2]"
cubic_is_unique = False
theta_cubic = "1/30·[74, −3, −2, 0] + 2·[8, 2, −5, 1]"
theta_cubic_no_bias = r"\frac{1}{120}[-86,177,-37]^{\top}"
theta_cubic_no_square = ["354/150", "-19/150", 0, "-2/150"]
theta_gauss = fit_lls(phi_gauss(np.array([-1, 2, 4])), np.array([2.5, 2, 1]))
risks = "[2/57, 0, 0, 0, 0]"
lower_risk_generalizes = "no"
discussion = "The line: it is the only one that does not simply memorise the sample."
