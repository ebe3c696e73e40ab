import numpy as np

distance = "y (w^T x + b) / norm(w)"


def margin_of(X, y, w, b):
    return np.min(y * (X @ w + b)) / np.linalg.norm(w)


hyperplane = np.array([0.5, 1, -2])
margin = 1 / np.linalg.norm(hyperplane[:2])
multipliers = np.array([0, 2, 3, 0, 5, 0]) / 8


def fit_hard_svm(X, y):
    beta = np.zeros(len(y))  # alpha * y
    low, high = np.where(y > 0, 0, -np.inf), np.where(y > 0, np.inf, 0)
    while True:
        w = beta @ X
        b = y - X @ w  # for each sample, the b that puts it on the margin
        i = np.where(beta < high, b, -np.inf).argmax()
        j = np.where(beta > low, b, np.inf).argmin()
        if b[i] - b[j] < 1e-4:
            return w, b[i]
        best = (b[i] - b[j]) / np.sum((X[i] - X[j]) ** 2)
        step = min(best, high[i] - beta[i], beta[j] - low[j])
        beta[i] += step
        beta[j] -= step


leaves_solution = "d"
with_outlier = "b"
