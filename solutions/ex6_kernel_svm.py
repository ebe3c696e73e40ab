import numpy as np

equal_weights = "4 a - 16 a^2"
best_weights = [min(1 / 8, C) for C in (1, 0.05)]
new_score = (36 + 16 - 0 - 4) / 8


def dual_objective(K, y, alpha):
    beta = alpha * y
    return alpha.sum() - beta @ K @ beta / 2


def solve_dual(K, y, C):
    beta = np.zeros(len(y))  # alpha * y
    low, high = np.minimum(0, C * y), np.maximum(0, C * y)
    while True:
        slopes = y - K @ beta
        i = np.where(beta < high, slopes, -np.inf).argmax()
        j = np.where(beta > low, slopes, np.inf).argmin()
        gap = slopes[i] - slopes[j]
        if gap < 1e-6:
            return np.abs(beta)
        # Without the floor, it is 0 if the two samples coincide.
        curvature = max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12)
        step = min(gap / curvature, high[i] - beta[i], beta[j] - low[j])
        beta[i] += step
        beta[j] -= step


def intercept(K, y, alpha, C):
    on_margin = np.minimum(alpha, C - alpha) > 1e-4
    return np.mean((y - K @ (alpha * y))[on_margin])


def gaussian_kernel(U, V, sigma):
    return np.exp(-np.sum((U[:, None] - V) ** 2, axis=2) / (2 * sigma**2))


def scores(X, y, T, C, sigma):
    K = gaussian_kernel(X, X, sigma)
    alpha = solve_dual(K, y, C)
    return gaussian_kernel(T, X, sigma) @ (alpha * y) + intercept(K, y, alpha, C)


def kernel_svm(X, y, T, C, sigma):
    return np.sign(scores(X, y, T, C, sigma))


zero_weight = ["a", "b"]
