"""A branch on the residual's sign, which cannot be traced, and formulas in Unicode."""

import numpy as np

objective = "‖Xθ − y‖_3^3 / N"
gradient = "3/N Σ_i x_i (θᵀx_i − y_i)² sign(θᵀx_i − y_i)"
has_closed_form = False
update = "θ − 3η/N Σ_i x_i (θᵀx_i − y_i)² sign(θᵀx_i − y_i)"


def l3_risk(X, y, theta):
    return sum(r**3 if r > 0 else -(r**3) for r in X @ theta - y) / len(y)


def l3_gradient(X, y, theta):
    r = X @ theta - y
    slopes = 3 * r**2
    slopes[r < 0] *= -1
    return (X * slopes[:, None]).mean(axis=0)


def gd_step(X, y, theta, eta):
    return np.subtract(theta, eta * l3_gradient(X, y, theta))


def gradient_descent(X, y, theta, eta, steps):
    path = [theta]
    while len(path) <= steps:
        path.append(gd_step(X, y, path[-1], eta))
    return path[-1]
