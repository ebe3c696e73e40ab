import numpy as np


def length(x):
    return np.sqrt(np.sum(x**2))


diagonal = length(np.array([1, 2, 3]))
