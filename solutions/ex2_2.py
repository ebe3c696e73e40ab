import numpy as np

x = np.array([-1.0, 2.0, 4.0])
y = np.array([2.5, 2.0, 1.0])

MU = np.array([-1.0, 2.0, 4.0])
SIGMA = np.array([1.5, 1.0, 1.0])


def phi_linear(x):
    return np.vander(x, 2, increasing=True)


def phi_quadratic(x):
    return np.vander(x, 3, increasing=True)


def phi_cubic(x):
    return np.vander(x, 4, increasing=True)


def phi_gauss(x):
    return np.exp(-((x[:, None] - MU) ** 2) / (2 * SIGMA**2))


def fit_lls(X, y):
    return np.linalg.lstsq(X, y)[0]


def empirical_risk(X, y, theta):
    return np.mean((X @ theta - y) ** 2)


theta_linear = fit_lls(phi_linear(x), y)
theta_quadratic = fit_lls(phi_quadratic(x), y)
cubic_is_unique = False
theta_cubic = fit_lls(phi_cubic(x), y)
theta_cubic_no_bias = fit_lls(phi_cubic(x)[:, 1:], y)
theta_cubic_no_square = fit_lls(phi_cubic(x)[:, [0, 1, 3]], y)
theta_gauss = fit_lls(phi_gauss(x), y)
risks = [
    empirical_risk(phi_linear(x), y, theta_linear),
    empirical_risk(phi_quadratic(x), y, theta_quadratic),
    empirical_risk(phi_cubic(x)[:, 1:], y, theta_cubic_no_bias),
    empirical_risk(phi_cubic(x)[:, [0, 1, 3]], y, theta_cubic_no_square),
    empirical_risk(phi_gauss(x), y, theta_gauss),
]
lower_risk_generalizes = False
discussion = """
Four of the models have as many parameters as there are points, so their zero risk proves nothing.
I would trust the line, which is smooth, and distrust the cubic with no bias, which swings between the points.
"""
