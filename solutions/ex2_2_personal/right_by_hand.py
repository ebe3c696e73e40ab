"""Covariance over variance for the line, and Lagrange's interpolation for the rest."""

import numpy as np
from numpy.polynomial.polynomial import polyfromroots

x, y = np.loadtxt("sample.csv", delimiter=",", skiprows=1).T


def through(xs, ys):
    others = [np.delete(xs, i) for i in range(len(xs))]
    return sum(ys[i] * polyfromroots(rest) / np.prod(xs[i] - rest) for i, rest in enumerate(others))


slope = np.mean((x - x.mean()) * y) / x.var()
theta_linear = [y.mean() - slope * x.mean(), slope]
risk_linear = y.var() - slope**2 * x.var()
theta_quadratic = through(x, y)
theta_cubic = [*theta_quadratic, 0]
theta_cubic_no_bias = through(np.append(x, 0), np.append(y, 0))
