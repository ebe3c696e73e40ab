import numpy as np

X = np.array([[0, 0], [1, 1.5], [3, 2], [2, 2], [4, 3], [1, 1]])
y = np.array([-1, -1, -1, 1, 1, 1])


def slacks(X, y, w, b):
    return np.maximum(0, 1 - y * (X @ w + b))


sample_objective = 1 + 2 * slacks(X, y, np.ones(2), -3).sum()
gradient_w = "w - C sum_i [y_i (x_i^T w + b) < 1] y_i x_i"
two_points = [min(4 * C, 1 / 2) for C in (0.05, 1)]


def fit_soft_svm(X, y, C):
    beta = np.zeros(len(y))  # alpha * y
    low, high = np.minimum(0, C * y), np.maximum(0, C * y)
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


larger_c = "c"


def phi_kernel(X):
    appear_twice = np.column_stack([X, X[:, 0] * X[:, 1]])
    return np.column_stack([np.ones(len(X)), X**2, np.sqrt(2) * appear_twice])


feature_count = "(d + 1) (d + 2) / 2"


def gaussian_kernel(U, V, sigma):
    return np.exp(-np.sum((U[:, None] - V) ** 2, axis=2) / (2 * sigma**2))


def kernel_scores(K, y, alpha, b):
    return K @ (alpha * y) + b
