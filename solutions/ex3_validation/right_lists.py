"""Lists of indices and the statistics module, with shuffled folds."""

import random
from statistics import fmean, pstdev

import numpy as np


def normalise(X_train, X):
    scales = [(fmean(column), pstdev(column) or 1) for column in X_train.T.tolist()]
    return np.array([[(x - mu) / s for x, (mu, s) in zip(row, scales, strict=True)] for row in X])


z_test = normalise(np.array([[3], [9], [1], [3]]), [[10], [1], [5.5]])
raw_intercept = r"\frac{b s - \mu w}{s}"
fold_errors = (1 + 25) / 2, (16 + 0) / 2


def assign_folds(N, K):
    return random.sample([i * K // N for i in range(N)], N)


def cross_validate(learn, X, y, fold):
    squares = [[] for _ in set(fold)]
    for i, k in enumerate(fold):
        others = [j for j in range(len(y)) if fold[j] != k]
        (guess,) = learn(normalise(X[others], X[others]), y[others], normalise(X[others], [X[i]]))
        squares[k].append((guess - y[i]) ** 2)
    return [fmean(values) for values in squares]


def choose(candidates, errors):
    return min(zip(map(sum, errors), candidates, strict=True))[1]


final_report = "c"
leaks = ("c", "b")
