"""Never inverts a covariance: each class is whitened along its principal axes."""

import numpy as np

class_estimates = [[2, 1], [4, 10]]
log_ratio = [0.45, -1.6, 0.742]
crossings = [0.548, 3.007]
quadratic_term = "0.5 * inv(Sigma_1) @ (Sigma_1 - Sigma_0) @ inv(Sigma_0)"
parameter_count = "K (d + 1) (d + 2) / 2 - 1"
fewest_samples = "1 + d"
qda_properties = ["c", "b"]


def qda_estimates(X, y):
    members = (y[:, None] == sorted(set(y))).astype(float)
    shares = members / members.sum(axis=0)
    means = shares.T @ X
    moments = np.einsum("nk,ni,nj->kij", shares, X, X)
    return members.mean(axis=0), means, moments - np.einsum("ki,kj->kij", means, means)


def qda_scores(X, priors, means, Sigmas):
    axes, variances, _ = np.linalg.svd(Sigmas)
    along = np.einsum("nki,kij->nkj", X[:, None] - means, axes)
    return np.log(priors) - (along**2 / variances + np.log(2 * np.pi * variances)).sum(axis=2) / 2


class QDA:
    def fit(self, X, y):
        self.labels, self.model = sorted(set(y)), qda_estimates(X, y)
        return self

    def predict(self, X):
        return [max(zip(row, self.labels, strict=True))[1] for row in qda_scores(X, *self.model)]
