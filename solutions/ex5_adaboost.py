import numpy as np

x = np.array([1.0, 2.0, 3.0, 4.0, 5.0, 6.0])
y = np.array([1, 1, -1, -1, -1, 1])


def stump_predict(X, stump):
    j, t, s = stump
    return np.where(X[:, j] > t, s, -s)


def best_stump(X, y, w):
    stumps = [(j, t, s) for j, column in enumerate(X.T) for t in np.unique(column) for s in (1, -1)]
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


first_stumps, first_alphas = adaboost(x[:, None], y, 2)
first_predictions = stump_predict(x[:, None], first_stumps[0])
first_error = np.mean(first_predictions != y)
second_weights = reweight(np.ones(6) / 6, y, first_predictions)[1]

normaliser = "(1 - epsilon) exp(-alpha) + epsilon exp(alpha)"
least_normaliser = "2 sqrt(epsilon (1 - epsilon))"
what_boosting_does = "a"
