"""Running estimates, a Cholesky factor, and formulas in terms of the sample's mean."""

import numpy as np

log_likelihood = r"\sum_{i=1}^N \log(\lambda e^{-\lambda x^{(i)}})"
rate_mle = "1 / np.mean(x)"
rate_map = "(1 + 1/N) / (mean(x) + beta/N)"
sample_mle = [5, 6.8]
mean_map = "m + N / (N + sigma^2/tau^2) * (mean(x) - m)"
sample_map = 3.222
map_meets_mle = "d, a"
prior_as_penalty = "b"


def gaussian_mle(X):
    mu, scatter = np.zeros(X.shape[1]), 0
    for seen, row in enumerate(X, start=1):
        before = row - mu
        mu = mu + before / seen
        scatter = scatter + np.outer(before, row - mu)
    return mu, scatter / len(X)


def gaussian_log_likelihood(X, mu, Sigma):
    root = np.linalg.cholesky(Sigma)
    total = 0.0
    for row in X:
        for z, scale in zip(np.linalg.solve(root, row - mu), np.diag(root), strict=True):
            total -= z * z / 2 + np.log(scale * np.sqrt(2 * np.pi))
    return total


def categorical_map(y, K, alpha):
    return [(list(y).count(k) + alpha - 1) / (len(y) + K * (alpha - 1)) for k in range(K)]
