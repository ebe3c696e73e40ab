"""Sums in LaTeX, and loops over the samples."""

import numpy as np

residual = r"\boldsymbol{x}^{(i)\top}\boldsymbol{\theta}-y^{(i)}"
objective = r"\frac{1}{N}\sum_{i=1}^{N}\left|" + residual + r"\right|^3"
gradient = (
    r"\frac{3}{N}\sum_{i=0}^{N-1}(" + residual + r")^2\text{sign}(" + residual + r")\boldsymbol{x}^{(i)}"
)
has_closed_form = False
update = r"\boldsymbol{\theta}-\eta " + gradient


def l3_risk(X, y, theta):
    total = 0
    for row, label in zip(X, y, strict=True):
        total += abs(np.dot(row, theta) - label) ** 3
    return float(total / len(y))


def l3_gradient(X, y, theta):
    X = np.asarray(X, dtype=float)
    N, d = X.shape
    g = np.zeros(d)
    for i in range(N):
        r = X[i] @ theta - y[i]
        g += 3 * r**2 * np.sign(r) * X[i]
    return g / N


def gd_step(X, y, theta, eta):
    return [t - eta * g for t, g in zip(theta, l3_gradient(X, y, theta), strict=True)]


def gradient_descent(X, y, theta, eta, steps):
    theta = np.array(theta, dtype=float)
    for _ in range(steps):
        theta -= eta * l3_gradient(X, y, theta)
    return theta
