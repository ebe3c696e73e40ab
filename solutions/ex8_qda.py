import numpy as np

x = np.array([1.0, 3, 0, 2, 6, 8])
y = np.array([0, 0, 1, 1, 1, 1])

quadratic_term = "1/2 (Sigma_0^-1 - Sigma_1^-1)"
parameter_count = "K - 1 + K d + K d (d + 1) / 2"


def qda_estimates(X, y):
    groups = [X[y == c] for c in np.unique(y)]
    priors = np.array([len(group) / len(X) for group in groups])
    means = np.array([group.mean(axis=0) for group in groups])
    centred = [group - mean for group, mean in zip(groups, means, strict=True)]
    return priors, means, np.array([C.T @ C / len(C) for C in centred])


def qda_scores(X, priors, means, Sigmas):
    columns = []
    for prior, mean, Sigma in zip(priors, means, Sigmas, strict=True):
        distances = np.sum((X - mean) @ np.linalg.inv(Sigma) * (X - mean), axis=1)
        log_det = np.log(np.linalg.det(2 * np.pi * Sigma))
        columns.append(np.log(prior) - (distances + log_det) / 2)
    return np.column_stack(columns)


class QDA:
    def fit(self, X, y):
        self.classes = np.unique(y)
        self.estimates = qda_estimates(X, y)

    def predict(self, X):
        return self.classes[qda_scores(X, *self.estimates).argmax(axis=1)]


m0, v0 = x[y == 0].mean(), x[y == 0].var()
m1, v1 = x[y == 1].mean(), x[y == 1].var()
class_estimates = [[m0, v0], [m1, v1]]
log_ratio = [
    (1 / v0 - 1 / v1) / 2,
    m1 / v1 - m0 / v0,
    (m0**2 / v0 - m1**2 / v1 + np.log(v0 / v1)) / 2 + np.log(4 / 2),
]
crossings = np.sort(np.roots(log_ratio))

fewest_samples = "d + 1"
qda_properties = ["b", "c"]
