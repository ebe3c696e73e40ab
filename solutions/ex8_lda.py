import numpy as np

X = np.array([[0.0, 0], [0, 1], [2, 1], [2, 2], [4, 1], [4, 3]])
y = np.array([0, 0, 0, 0, 1, 1])

direction = "Sigma^-1 (mu_1 - mu_0)"
offset = "log(p_1 / p_0) - 1/2 (mu_1 + mu_0)^T Sigma^-1 (mu_1 - mu_0)"


def lda_estimates(X, y):
    classes, index = np.unique(y, return_inverse=True)
    means = np.array([X[y == c].mean(axis=0) for c in classes])
    centred = X - means[index]
    return np.bincount(index) / len(y), means, centred.T @ centred / len(y)


def lda_posterior(X, priors, means, Sigma):
    W = means @ np.linalg.inv(Sigma)
    scores = X @ W.T - np.sum(W * means, axis=1) / 2 + np.log(priors)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


class LDA:
    def fit(self, X, y):
        self.classes = np.unique(y)
        self.estimates = lda_estimates(X, y)

    def predict(self, X):
        return self.classes[lda_posterior(X, *self.estimates).argmax(axis=1)]


class_means = np.array([X[y == 0].mean(axis=0), X[y == 1].mean(axis=0)])
C = X - class_means[y]
shared_covariance = C.T @ C / len(y)
w = np.linalg.solve(shared_covariance, class_means[1] - class_means[0])
boundary = [*w, np.log(2 / 4) - w @ class_means.mean(axis=0)]

prior_grows = "c"
lda_properties = ["a", "b"]
