"""No numpy: a heap finds the neighbours. Equal distances go to the later sample, and tied votes to the nearer."""

import heapq
import math
from collections import Counter


def distances(X_train, X):
    return [[math.dist(x, sample) for sample in X_train] for x in X]


def nearest_labels(X_train, y_train, x, k):
    nearest = heapq.nsmallest(k, range(len(X_train)), key=lambda n: (math.dist(x, X_train[n]), -n))
    return [y_train[n] for n in nearest]


def knn_predict(X_train, y_train, X, k):
    return [Counter(nearest_labels(X_train, y_train, x, k)).most_common(1)[0][0] for x in X]


def knn_regress(X_train, y_train, X, k):
    return [sum(nearest_labels(X_train, y_train, x, k)) / k for x in X]


points = [[1, 5], [5, 5], [3, 6], [4, 3], [1, 2], [7, 4], [6, 0]]
classes = [knn_predict(points, [2, 2, 1, 1, 2, 1, 0], [[3, 3]], k)[0] for k in (1, 3, 5)]
predicted_price = knn_regress(points, [10, 6, 14, 3, 8, 9, 20], [[3, 3]], 4)[0]
samples_needed = "k (1/r)^d"
training = "d"
true_of_knn = "a c"
