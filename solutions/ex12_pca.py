import numpy as np

X = np.array([[7.0, 4.0], [-1.0, 0.0], [2.0, 4.0], [4.0, 0.0]])

lagrangian_gradient = "2 S u - 2 lam u"


def pca(X, k):
    return np.linalg.svd(X - X.mean(axis=0)).Vh[:k]


def reconstruct(X, T, k):
    mean, U = X.mean(axis=0), pca(X, k)
    return (T - mean) @ U.T @ U + mean


def variances(X):
    return np.var(X @ pca(X, X.shape[1]).T, axis=0)


def components_needed(X, share):
    kept = np.cumsum(variances(X))
    return np.searchsorted(kept / kept[-1], share) + 1


mean = X.mean(axis=0)
covariance = (X - mean).T @ (X - mean) / len(X)
spectrum = variances(X)
(direction,) = pca(X, 1)
first_component = direction * np.sign(direction[0])
(reconstruction,) = reconstruct(X, np.array([[3, 7]]), 1)
lost_variance = spectrum[1]
before_classifying = "b"
