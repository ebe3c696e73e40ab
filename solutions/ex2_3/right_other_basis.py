"""Other bases, in another order: Legendre polynomials, and squares in place of the product."""

from itertools import product

import numpy as np
from numpy.polynomial.legendre import legvander


def phi_poly2(X):
    a, b = X[:, 0], X[:, 1]
    return np.array([(a + b) ** 2, (a - b) ** 2, a * a - 1, a + b, a - b, 2 + 0 * a]).T


def phi_poly(X, degree):
    tables = [legvander(column, degree) for column in X.T]
    orders = [p for p in product(range(degree + 1), repeat=X.shape[1]) if sum(p) <= degree]
    return np.array([np.prod([tables[j][:, n] for j, n in enumerate(p)], axis=0) for p in orders[::-1]]).T
