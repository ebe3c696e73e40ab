import numpy as np

objective = "argmin_theta 1/N sum_i |x_i^T theta - y_i|^3"
gradient = "3/N sum_i (x_i^T theta - y_i) |x_i^T theta - y_i| x_i"
has_closed_form = False
update = "theta - 3 eta/N sum_i (x_i^T theta - y_i) |x_i^T theta - y_i| x_i"


def l3_risk(X, y, theta):
    return np.mean(np.abs(X @ theta - y) ** 3)


def l3_gradient(X, y, theta):
    r = X @ theta - y
    return 3 / len(y) * X.T @ (r * np.abs(r))


def gd_step(X, y, theta, eta):
    return theta - eta * l3_gradient(X, y, theta)


def gradient_descent(X, y, theta, eta, steps):
    for _ in range(steps):
        theta = gd_step(X, y, theta, eta)
    return theta
