import numpy as np

z_test = [2, -1, 0.5]


def normalise(X_train, X):
    sigma = X_train.std(axis=0)
    return (X - X_train.mean(axis=0)) / np.where(sigma == 0, 1, sigma)


raw_intercept = "b - w mu / s"
fold_errors = [13, 8]


def assign_folds(N, K):
    return np.arange(N) % K


def cross_validate(learn, X, y, fold):
    errors = []
    for k in np.unique(fold):
        held = fold == k
        Z = normalise(X[~held], X)
        errors.append(np.mean((learn(Z[~held], y[~held], Z[held]) - y[held]) ** 2))
    return np.array(errors)


def choose(candidates, errors):
    return candidates[errors.mean(axis=1).argmin()]


final_report = "c"
leaks = ["b", "c"]
