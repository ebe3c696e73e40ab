"""Whitens the space, where LDA is the nearest mean with a handicap for rare classes."""

import numpy as np

class_means = [[1, 1], [4, 2]]
shared_covariance = [[0.667, 0.333], [0.333, 0.667]]
direction = "np.linalg.solve(Sigma, mu_1) - np.linalg.solve(Sigma, mu_0)"
offset = (
    r"\frac12 \mu_0^\top \Sigma^{-1} \mu_0 - \frac12 \mu_1^\top \Sigma^{-1} \mu_1 + \log(p_1) - \log(p_0)"
)
boundary = [5, -1, -11.693]
prior_grows = "c"
lda_properties = ["b", "a"]


def lda_estimates(X, y):
    members = (y[:, None] == sorted(set(y))).astype(float)
    means = np.linalg.lstsq(members, X)[0]
    priors = members.mean(axis=0)
    return priors, means, X.T @ X / len(X) - means.T @ np.diag(priors) @ means


def costs(X, priors, means, Sigma):
    variances, axes = np.linalg.eigh(Sigma)
    white = (X[:, None] - means) @ axes / np.sqrt(variances)
    return (white**2).sum(axis=2) / 2 - np.log(priors)


def lda_posterior(X, priors, means, Sigma):
    cost = costs(X, priors, means, Sigma)
    return np.exp(-cost - np.logaddexp.reduce(-cost, axis=1)[:, None])


class LDA:
    def fit(self, X, y):
        self.labels, self.model = sorted(set(y)), lda_estimates(X, y)
        return self

    def predict(self, X):
        return [self.labels[row.argmin()] for row in costs(X, *self.model)]
