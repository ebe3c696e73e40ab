import numpy as np

rides = np.genfromtxt("rides.csv", delimiter=",", names=True)
ENDS = ["pickup_easting", "pickup_northing", "dropoff_easting", "dropoff_northing"]
X = np.column_stack([rides[name] for name in ENDS])
y = rides["duration"]


def phi_dist(X):
    return np.linalg.norm(X[:, :2] - X[:, 2:], axis=1, keepdims=True)


def phi_poly(X):
    u, v = (X[:, :2] - X[:, :2].mean(axis=0)).T
    return np.column_stack([phi_dist(X), np.ones(len(X)), u, v, u * v, u**2, v**2])


def least_risk(features):
    theta = np.linalg.lstsq(features, y)[0]
    return np.mean((features @ theta - y) ** 2)


theta_dist = np.linalg.lstsq(phi_dist(X), y)[0][0]
risk_dist = least_risk(phi_dist(X))
risk_poly = least_risk(phi_poly(X))
