"""Each node is a classifier of its own, scores are exact, and every tie goes the other way."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise

import numpy as np

two_thresholds = "[3, 7/2]"
most_nodes = "2 * 2^k - 1"


def leaf_label(y):
    return max((count, label) for label, count in Counter(y.tolist()).items())[1]


def predict_tree(tree, X):
    if not isinstance(tree, dict):
        return np.full(len(X), tree)
    below, above = predict_tree(tree["left"], X), predict_tree(tree["right"], X)
    return np.where(X[:, tree["j"]] > tree["t"], above, below)


def purity(y):
    return Fraction(sum(count**2 for count in Counter(y.tolist()).values()), len(y))


class TreeClassifier:
    def __init__(self, depth):
        self.depth, self.split = depth, None

    def fit(self, X, y):
        self.label = leaf_label(y)
        options = [
            (purity(y[column <= a]) + purity(y[column > a]), j, (a + b) / 2)
            for j, column in enumerate(X.T)
            for a, b in pairwise(sorted(set(column)))
        ]
        if self.depth and options and np.ptp(y):
            _, j, t = self.split = max(options)
            sides = X[:, j] <= t, X[:, j] > t
            self.children = [TreeClassifier(self.depth - 1).fit(X[side], y[side]) for side in sides]
        return self

    def predict(self, X):
        if self.split is None:
            return [self.label] * len(X)
        _, j, t = self.split
        return [self.children[int(x[j] > t)].predict([x])[0] for x in X]


deeper = {"c", "a"}
