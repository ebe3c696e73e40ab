"""No numpy: plain loops, Gaussian elimination and fractions."""

import math
from fractions import Fraction


def phi_linear(x):
    return [[1, value] for value in x]


def phi_quadratic(x):
    return [[1, value, value * value] for value in x]


def phi_cubic(x):
    return [[value**power for power in range(4)] for value in x]


def phi_gauss(x):
    return [[math.exp(-((v - m) ** 2) / (2 * s * s)) for m, s in [(-1, 1.5), (2, 1), (4, 1)]] for v in x]


def fit_lls(X, y):
    d = len(X[0])
    rows = [[*row, label] for row, label in zip(X, y, strict=True)]
    system = [[sum(row[i] * row[j] for row in rows) for j in range(d + 1)] for i in range(d)]
    for i in range(d):
        system[i] = [entry / system[i][i] for entry in system[i]]
        for k in range(d):
            if k != i:
                system[k] = [a - system[k][i] * b for a, b in zip(system[k], system[i], strict=True)]
    return [row[d] for row in system]


def empirical_risk(X, y, theta):
    total = 0
    for row, label in zip(X, y, strict=True):
        total += (sum(a * b for a, b in zip(row, theta, strict=True)) - label) ** 2
    return total / len(y)


x = [Fraction(-1), Fraction(2), Fraction(4)]
y = [Fraction(5, 2), Fraction(2), Fraction(1)]
theta_linear = fit_lls(phi_linear(x), y)
theta_quadratic = fit_lls(phi_quadratic(x), y)
cubic_is_unique = False
theta_cubic = [*theta_quadratic, 0]
theta_cubic_no_bias = fit_lls([row[1:] for row in phi_cubic(x)], y)
theta_cubic_no_square = fit_lls([[row[0], row[1], row[3]] for row in phi_cubic(x)], y)
theta_gauss = fit_lls(phi_gauss(x), y)
risks = [Fraction(2, 57), 0, 0, 0, 0]
lower_risk_generalizes = False
discussion = "The line, because two parameters are all that three points can support."
