import numpy as np

X = np.array([[7.0, 4.0], [-1.0, 0.0], [2.0, 4.0], [4.0, 0.0]])

lagrangian_gradient = "2 S u - 2 lam u"

mean = X.mean(axis=0)
covariance = (X - mean).T @ (X - mean) / len(X)
first_component = np.array([2, 1]) / np.sqrt(5)
reconstruction = mean + first_component * (first_component @ ([3, 7] - mean))
spectrum = np.linalg.eigvalsh(covariance)[::-1]
lost_variance = spectrum[1]


def pca(X, k):
    return np.linalg.svd(X - X.mean(axis=0)).Vh[:k]


def reconstruct(X, T, k):
    mean, U = X.mean(axis=0), pca(X, k)
    return (T - mean) @ U.T @ U + mean


def components_needed(X, share):
    kept = np.cumsum(np.linalg.svdvals(X - X.mean(axis=0)) ** 2)
    return np.searchsorted(kept / kept[-1], share) + 1


before_classifying = "b"
