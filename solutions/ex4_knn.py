import numpy as np

classes = [1, 2, 2]
predicted_price = 27 / 4


def distances(X_train, X):
    return np.linalg.norm(X[:, None] - X_train, axis=2)


def neighbours(X_train, X, k):
    return distances(X_train, X).argsort(axis=1)[:, :k]


def knn_predict(X_train, y_train, X, k):
    votes = y_train[neighbours(X_train, X, k)]
    return np.array([np.bincount(row).argmax() for row in votes])


def knn_regress(X_train, y_train, X, k):
    return y_train[neighbours(X_train, X, k)].mean(axis=1)


samples_needed = "k / r^d"
training = "d"
true_of_knn = ["a", "c"]
