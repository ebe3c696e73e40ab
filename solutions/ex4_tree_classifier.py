import numpy as np

two_thresholds = [3, 3.5]
most_nodes = "2^(k + 1) - 1"


def leaf_label(y):
    labels, counts = np.unique(y, return_counts=True)
    return labels[counts.argmax()]


def label_of(node, x):
    while isinstance(node, dict):
        node = node["left"] if x[node["j"]] <= node["t"] else node["right"]
    return node


def predict_tree(tree, X):
    return np.array([label_of(tree, x) for x in X])


def gini(y):
    return 1 - np.sum((np.unique(y, return_counts=True)[1] / len(y)) ** 2)


def score(y, left):
    return sum(side.mean() * gini(y[side]) for side in (left, ~left))


def splits_of(X):
    columns = enumerate(map(np.unique, X.T))
    return [(j, t) for j, values in columns for t in (values[:-1] + values[1:]) / 2]


def grow(X, y, depth):
    splits = splits_of(X)
    if depth == 0 or len(set(y)) == 1 or not splits:
        return leaf_label(y)
    j, t = splits[np.argmin([score(y, X[:, j] <= t) for j, t in splits])]
    sides = X[:, j] <= t, X[:, j] > t
    left, right = (grow(X[side], y[side], depth - 1) for side in sides)
    return {"j": j, "t": t, "left": left, "right": right}


class TreeClassifier:
    def __init__(self, depth):
        self.depth = depth

    def fit(self, X, y):
        self.tree = grow(X, y, self.depth)

    def predict(self, X):
        return predict_tree(self.tree, X)


deeper = ["a", "c"]
