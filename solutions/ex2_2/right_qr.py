"""A QR factorisation, numpy's polynomials, and the held zeros written in place."""

import numpy as np
from numpy.polynomial.polynomial import polyvander

x, y = np.array([-1, 2, 4]), np.array([2.5, 2, 1])


def phi_linear(x):
    return polyvander(x, 1)


def phi_quadratic(x):
    return polyvander(x, 2)


def phi_cubic(x):
    return polyvander(x, 3)


def phi_gauss(x):
    features = np.zeros((len(x), 3))
    for m, (mu, sigma) in enumerate([(-1, 1.5), (2, 1), (4, 1)]):
        features[:, m] = np.e ** (-np.square((x - mu) / sigma) / 2)
    return features


def fit_lls(X, y):
    Q, R = np.linalg.qr(X)
    return np.linalg.solve(R, Q.T @ y)


def empirical_risk(X, y, theta):
    return np.square(np.einsum("nd,d->n", X, theta) - y).mean()


def cubic_without(power):
    return np.insert(fit_lls(np.delete(phi_cubic(x), power, axis=1), y), power, 0)


theta_linear = fit_lls(phi_linear(x), y)
theta_quadratic = fit_lls(phi_quadratic(x), y)
theta_cubic, theta_cubic_no_bias, theta_cubic_no_square = map(cubic_without, (1, 0, 2))
theta_gauss = fit_lls(phi_gauss(x), y)
cubic_is_unique = lower_risk_generalizes = False
risks = np.zeros(5)
risks[0] = empirical_risk(phi_linear(x), y, theta_linear)
discussion = "The Gaussian model falls to 0 away from the data, so I would not extrapolate with it."
