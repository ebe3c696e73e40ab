"""No recursion: the tree is a list of boxes, grown from a queue with running counts of the classes."""

import numpy as np

two_thresholds = np.array([3.0, 3.5])
most_nodes = r"2^{k+1}-1"


def leaf_label(y):
    return np.bincount(y - y.min()).argmax() + y.min()


def predict_tree(tree, X):
    labels, waiting = np.zeros(len(X), int), [(tree, np.arange(len(X)))]
    for node, rows in waiting:
        if isinstance(node, dict):
            goes_left = X[rows, node["j"]] <= node["t"]
            waiting += [(node["left"], rows[goes_left]), (node["right"], rows[~goes_left])]
        else:
            labels[rows] = node
    return labels


def best_split(X, y):
    best = None
    for j in reversed(range(X.shape[1])):
        order = X[:, j].argsort()
        values, counts = X[order, j], (y[order, None] == np.unique(y)).cumsum(axis=0)
        for n in np.flatnonzero(np.diff(values)):
            purity = sum(side @ side / side.sum() for side in (counts[n], counts[-1] - counts[n]))
            if best is None or purity > best[0]:
                best = purity, j, values[n : n + 2].mean()
    return best


class TreeClassifier:
    def __init__(self, depth):
        self.depth = depth

    def fit(self, X, y):
        self.leaves, waiting = [], [[]]
        for path in waiting:
            inside = self.inside(path, X)
            split = len(path) < self.depth and np.ptp(y[inside]) and best_split(X[inside], y[inside])
            if split:
                waiting += [[*path, (*split[1:], is_left)] for is_left in (True, False)]
            else:
                self.leaves.append((path, leaf_label(y[inside])))

    def inside(self, path, X):
        return np.all([np.ones(len(X)), *((X[:, j] <= t) == is_left for j, t, is_left in path)], axis=0)

    def predict(self, X):
        return sum(label * self.inside(path, X) for path, label in self.leaves)


deeper = ["a", "c"]
