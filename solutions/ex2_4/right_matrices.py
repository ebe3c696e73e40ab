"""Formulas in numpy's style, residuals taken the other way round, and recursion."""

from numpy import einsum, where
from numpy.linalg import norm

objective = "np.mean(np.abs(y - X @ theta) ** 3)"
gradient = "-3 / N * X.T @ ((y - X @ theta) * np.abs(y - X @ theta))"
has_closed_form = False
update = "theta + 3 * eta / N * X.T @ ((y - X @ theta) * np.abs(y - X @ theta))"


def l3_risk(X, y, theta):
    return norm(y - X.dot(theta), 3) ** 3 / y.size


def l3_gradient(X, y, theta):
    e = y - X.dot(theta)
    return einsum("i,ij->j", where(e > 0, -3, 3) * e * e, X) / y.size


def gd_step(X, y, theta, eta):
    return theta - l3_gradient(X, y, theta) * eta


def gradient_descent(X, y, theta, eta, steps):
    return gradient_descent(X, y, gd_step(X, y, theta, eta), eta, steps - 1) if steps else theta
