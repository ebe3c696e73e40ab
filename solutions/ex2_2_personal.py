import numpy as np

x, y = np.loadtxt("sample.csv", delimiter=",", skiprows=1, unpack=True)


def powers(count):
    return np.vander(x, count, increasing=True)


theta_linear = np.linalg.lstsq(powers(2), y)[0]
risk_linear = np.mean((powers(2) @ theta_linear - y) ** 2)
theta_quadratic = np.linalg.solve(powers(3), y)
theta_cubic = np.linalg.lstsq(powers(4), y)[0]
theta_cubic_no_bias = np.linalg.solve(powers(4)[:, 1:], y)
