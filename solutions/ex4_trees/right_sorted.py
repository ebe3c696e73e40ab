"""No numpy: Gini by counting unequal pairs, thresholds on the samples, and a tree as a list of intervals."""

import math
from bisect import bisect_left
from collections import Counter
from itertools import pairwise


def gini(y):
    return sum(a != b for a in y for b in y) / len(y) ** 2


def entropy(y):
    return math.log2(len(y)) - sum(n * math.log2(n) for n in Counter(y).values()) / len(y)


def scored_splits(x, y):
    x, y = zip(*sorted(zip(x, y, strict=True)), strict=True)
    cuts = [n for n in range(1, len(x)) if x[n - 1] < x[n]]
    return [((n * gini(y[:n]) + (len(y) - n) * gini(y[n:])) / len(y), x[n - 1]) for n in cuts]


def best_split(X, y):
    _, j, t = max((-score, j, t) for j, x in enumerate(X.T) for score, t in scored_splits(x, y))
    return j, t


def best_cut(y, start, end):
    def explained(cut):
        return sum(y[start:cut]) ** 2 / (cut - start) + sum(y[cut:end]) ** 2 / (end - cut)

    return max(range(start + 1, end), key=explained)


def tree_regress(x_train, y_train, x, depth):
    u, v = zip(*sorted(zip(x_train, y_train, strict=True)), strict=True)
    cuts = [0, len(u)]
    for _ in range(depth):
        cuts = sorted(cuts + [best_cut(v, start, end) for start, end in pairwise(cuts) if end - start > 1])
    means = [sum(v[start:end]) / (end - start) for start, end in pairwise(cuts)]
    borders = [(u[cut - 1] + u[cut]) / 2 for cut in cuts[1:-1]]
    return [means[bisect_left(borders, point)] for point in x]


labels = [0, 1, 0, 0, 0, 1, 2, 1]
largest_gini = "(C - 1) / C"
root_impurity = [gini(labels), entropy(labels)]
least, last_left = min(scored_splits(range(1, 9), labels))
root_split = [last_left + 0.5, least]
pruned = (3, 4 + 5)
why_prune = "b"
true_of_trees = "b, c, d"
