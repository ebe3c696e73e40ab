"""Raw coordinates and the closed form: badly conditioned, and still honest work."""

import csv

import numpy as np

with open("rides.csv") as file:
    rides = list(csv.DictReader(file))
ENDS = ["pickup_easting", "pickup_northing", "dropoff_easting", "dropoff_northing"]
X = np.array([[float(ride[name]) for name in ENDS] for ride in rides])
y = np.array([float(ride["duration"]) for ride in rides])


def phi_dist(X):
    return np.sqrt((X[:, 0] - X[:, 2]) ** 2 + (X[:, 1] - X[:, 3]) ** 2).reshape(-1, 1)


def phi_poly(X):
    east, north = X[:, 0], X[:, 1]
    return np.c_[np.ones(len(X)), east, north, east**2, east * north, north**2, phi_dist(X)]


def fit(features):
    return np.linalg.inv(features.T @ features) @ features.T @ y


theta_dist = fit(phi_dist(X))
risk_dist = np.mean((phi_dist(X) @ theta_dist - y) ** 2)
risk_poly = np.mean((phi_poly(X) @ np.linalg.lstsq(phi_poly(X), y)[0] - y) ** 2)
