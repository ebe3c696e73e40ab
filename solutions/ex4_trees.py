import numpy as np


def shares(y):
    return np.unique(y, return_counts=True)[1] / len(y)


def gini(y):
    return 1 - np.sum(shares(y) ** 2)


def entropy(y):
    return -np.sum(shares(y) * np.log2(shares(y)))


largest_gini = "1 - 1/C"
root_impurity = [19 / 32, 1.405639]
root_split = [5.5, 11 / 30]


def thresholds(x):
    values = np.unique(x)
    return (values[:-1] + values[1:]) / 2


def score(impurity, y, left):
    return sum(side.mean() * impurity(y[side]) for side in (left, ~left))


def best_split(X, y):
    splits = [(j, t) for j, column in enumerate(X.T) for t in thresholds(column)]
    return splits[np.argmin([score(gini, y, X[:, j] <= t) for j, t in splits])]


def tree_regress(x_train, y_train, x, depth):
    if depth == 0 or len(y_train) == 1:
        return np.full(len(x), y_train.mean())
    t = min(thresholds(x_train), key=lambda t: score(np.var, y_train, x_train <= t))
    left = x_train <= t
    below = tree_regress(x_train[left], y_train[left], x, depth - 1)
    above = tree_regress(x_train[~left], y_train[~left], x, depth - 1)
    return np.where(x <= t, below, above)


pruned = [3, 9]
why_prune = "b"
true_of_trees = ["b", "c", "d"]
