"""Stumps from running sums, with midpoints and the last of any tie; weights with no exponential."""

import math

import numpy as np

first_error = "1/6"
second_weights = [0.1, 0.1, 0.1, 0.1, 0.1, 0.5]
first_alphas = [0.805, 0.693]


def best_stump(X, y, w):
    best, found = -1, None
    for j in range(X.shape[1]):
        values, places = np.unique(X[:, j], return_inverse=True)
        below = np.append(0, np.cumsum(np.bincount(places, w * y)))
        thresholds = [values[0] - 1, *(values[:-1] + values[1:]) / 2, values[-1] + 1]
        for t, lead in zip(thresholds, below[-1] - 2 * below, strict=True):
            if abs(lead) >= best - 1e-12:
                best, found = abs(lead), [j, t, math.copysign(1, lead)]
    return found


def reweight(w, y, predicted):
    wrong = predicted != y
    error = w[wrong].sum()
    return math.atanh(1 - 2 * error), np.where(wrong, w / error, w / (1 - error)) / 2


def adaboost(X, y, rounds):
    stumps, alphas, vote = [], np.zeros(rounds), np.zeros(len(y))
    for n in range(rounds):
        loss = np.exp(-y * vote)
        j, t, s = best_stump(X, y, loss / loss.sum())
        predicted = s * (2 * (X[:, j] > t) - 1)
        alphas[n] = math.log(loss[predicted == y].sum() / loss[predicted != y].sum()) / 2
        vote += alphas[n] * predicted
        stumps.append((j, t, s))
    return stumps, alphas


def boosted_predict(X, stumps, alphas):
    votes = [sum(a * (s if x[j] > t else -s) for (j, t, s), a in zip(stumps, alphas, strict=True)) for x in X]
    return [1 if vote > 0 else -1 for vote in votes]


normaliser = r"e^{-\alpha} + \varepsilon (e^{\alpha} - e^{-\alpha})"
least_normaliser = "sqrt(1 - (1 - 2 epsilon)^2)"
what_boosting_does = "a"
