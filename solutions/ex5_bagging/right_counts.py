"""Bags as multinomial counts, plain loops, and answers worked by hand."""

from collections import Counter

import numpy as np

left_out = r"\left(\frac{N-1}{N}\right)^N"


def bootstrap(N):
    return np.repeat(np.arange(N), np.random.default_rng().multinomial(N, np.ones(N) / N))


def bagged_predict(learn, X, y, bags, T):
    mean = np.zeros(len(T))
    for seen, bag in enumerate(np.sort(bags), 1):
        mean += (learn(X[bag], y[bag])(T) - mean) / seen
    return mean


by_hand = [(2 + 5 + 5) / 3, (9 + 6 + 9) / 3]


def majority_vote(votes):
    return [Counter(column[::-1]).most_common(1)[0][0] for column in zip(*votes, strict=True)]


def oob_error(predictions, bags, y):
    masked = np.ma.array(predictions, mask=False, copy=True)
    for m, bag in enumerate(bags):
        masked[m, bag] = np.ma.masked
    return float(((masked.mean(axis=0) - y) ** 2).mean())


ensemble_variance = "sigma**2 * (1 + (M - 1) * rho) / M"
vote_error = 0.163
gains_most = "C"
