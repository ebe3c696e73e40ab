import numpy as np

x = np.array([2.0, 3.0, 7.0, 4.0, 9.0])

log_likelihood = "N log(lam) - lam sum_i x_i"
rate_mle = "N / (sum_i x_i)"
rate_map = "(N + 1) / (beta + sum_i x_i)"

sample_mle = [x.mean(), x.var()]
mean_map = "(tau^2 sum(x) + sigma^2 m) / (N tau^2 + sigma^2)"
sample_map = (x.sum() + 4 * 1) / (len(x) + 4)


def gaussian_mle(X):
    mu = X.mean(axis=0)
    return mu, (X - mu).T @ (X - mu) / len(X)


def gaussian_log_likelihood(X, mu, Sigma):
    distances = np.sum((X - mu) @ np.linalg.inv(Sigma) * (X - mu), axis=1)
    return -np.sum(distances + np.log(np.linalg.det(2 * np.pi * Sigma))) / 2


def categorical_map(y, K, alpha):
    counts = np.bincount(y, minlength=K) + alpha - 1
    return counts / counts.sum()


map_meets_mle = ["a", "d"]
prior_as_penalty = "b"
