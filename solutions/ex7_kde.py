import numpy as np

x = np.array([1, 2, 2.5, 6])

kernel_constant = 3 / 4


def kde(x, t, h, kernel):
    return kernel((t[:, None] - x) / h).mean(axis=1) / h


def triangle(u):
    return np.maximum(0, 1 - np.abs(u))


def gaussian(u):
    return np.exp(-(u**2) / 2) / np.sqrt(2 * np.pi)


by_hand = kde(x, np.array([2, 4.5]), 2, triangle)


def leave_one_out(x, h):
    densities = [kde(np.delete(x, i), x[[i]], h, gaussian) for i in range(len(x))]
    return np.log(densities).mean()


without_leaving_out = "a"
normaliser = "(2 pi h^2)^(-d/2)"


def gaussian_density(X, T, h):
    return np.prod(gaussian((T[:, None] - X) / h) / h, axis=2).mean(axis=1)


def kde_classify(X, y, T, h):
    classes = np.unique(y)
    squares = np.sum((T[:, None] - X) ** 2, axis=2)
    votes = np.exp((squares.min(axis=1, keepdims=True) - squares) / (2 * h**2))
    return classes[np.argmax([votes[:, y == c].sum(axis=1) for c in classes], axis=0)]


suits_kde = "c"
