from math import comb

import numpy as np

x = np.array([1.0, 2.0, 4.0, 7.0, 8.0])
y = np.array([2.0, 5.0, 3.0, 9.0, 6.0])
BAGS = np.array([[0, 0, 2, 3, 3], [1, 1, 1, 2, 4], [0, 1, 3, 4, 4]])

left_out = "(1 - 1/N)^N"


def bootstrap(N):
    return np.random.randint(N, size=N)


def bagged_predict(learn, X, y, bags, T):
    return np.mean([learn(X[bag], y[bag])(T) for bag in bags], axis=0)


def nearest_neighbour(x, y):
    return lambda t: y[np.abs(t[:, None] - x).argmin(axis=1)]


by_hand = bagged_predict(nearest_neighbour, x, y, BAGS, np.array([2.2, 6.5]))


def majority_vote(votes):
    tallies = [np.unique(column, return_counts=True) for column in votes.T]
    return np.array([labels[counts.argmax()] for labels, counts in tallies])


def oob_error(predictions, bags, y):
    out = np.array([~np.isin(np.arange(len(y)), bag) for bag in bags])
    tested = np.flatnonzero(out.any(axis=0))
    return np.mean([(predictions[out[:, i], i].mean() - y[i]) ** 2 for i in tested])


ensemble_variance = "rho sigma^2 + (1 - rho) sigma^2 / M"
vote_error = sum(comb(5, k) * 0.3**k * 0.7 ** (5 - k) for k in (3, 4, 5))
gains_most = "c"
