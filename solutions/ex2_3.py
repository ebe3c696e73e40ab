from itertools import combinations_with_replacement

import numpy as np


def phi_poly2(X):
    x1, x2 = X.T
    return np.column_stack([np.ones(len(X)), x1, x2, x1**2, x1 * x2, x2**2])


def phi_poly(X, degree):
    variables = range(X.shape[1])
    products = [pick for n in range(degree + 1) for pick in combinations_with_replacement(variables, n)]
    return np.column_stack([np.prod(X[:, list(pick)], axis=1) for pick in products])
