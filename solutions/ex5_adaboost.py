import numpy as np

first_error = 1 / 6
second_weights = np.array([1, 1, 1, 1, 1, 5]) / 10
first_alphas = np.log([5, 4]) / 2


def stump_predict(X, stump):
    j, t, s = stump
    return np.where(X[:, j] > t, s, -s)


def best_stump(X, y, w):
    stumps = [(j, t, s) for j, x in enumerate(X.T) for t in x for s in (1, -1)]
    return min(stumps, key=lambda stump: w @ (stump_predict(X, stump) != y))


def reweight(w, y, predicted):
    error = w @ (predicted != y)
    alpha = np.log((1 - error) / error) / 2
    new_w = w * np.exp(-alpha * y * predicted)
    return alpha, new_w / new_w.sum()


def adaboost(X, y, rounds):
    w = np.ones(len(y)) / len(y)
    stumps, alphas = [], []
    for _ in range(rounds):
        stump = best_stump(X, y, w)
        alpha, w = reweight(w, y, stump_predict(X, stump))
        stumps.append(stump)
        alphas.append(alpha)
    return stumps, alphas


def boosted_predict(X, stumps, alphas):
    return np.sign(np.array(alphas) @ [stump_predict(X, stump) for stump in stumps])


normaliser = "(1 - epsilon) exp(-alpha) + epsilon exp(alpha)"
least_normaliser = "2 sqrt(epsilon (1 - epsilon))"
what_boosting_does = "a"
