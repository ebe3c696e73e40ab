"""Power iteration with deflation, reconstruction by least squares, and answers worked by hand."""

import numpy as np

lagrangian_gradient = "(S + S^T) u - 2 λ u"
covariance = [[8.5, 3], [3, 4]]
first_component = [0.894, 0.447]
reconstruction = [4.998, 2.999]  # from the rounded component
lost_variance = 2.5


def pca(X, k):
    S, components = np.cov(X, rowvar=False), []
    for _ in range(k):
        u = np.random.default_rng(0).normal(size=len(S))
        for _ in range(50):
            u = S @ u
            u /= np.linalg.norm(u)
        components.append(u)
        S = S - (u @ S @ u) * np.outer(u, u)
    return np.array(components)


def reconstruct(X, T, k):
    basis, mean = pca(X, k).T, X.mean(axis=0)
    return mean + (basis @ np.linalg.lstsq(basis, (T - mean).T)[0]).T


def components_needed(X, share):
    total = np.sum((X - X.mean(axis=0)) ** 2)
    sizes = range(1, X.shape[1] + 1)
    return next(k for k in sizes if np.sum((X - reconstruct(X, X, k)) ** 2) <= (1 - share) * total)


before_classifying = "b"
