import numpy as np


def empirical_risks(y_hat, y):
    return np.mean(y_hat != y), np.mean(np.abs(y_hat - y)), np.mean((y_hat - y) ** 2)


constants = [1, 3, 5]
least_risks = [3 / 5, 18 / 5, 158 / 5]


def best_constant(y, loss):
    if loss == "l2":
        return np.mean(y)
    if loss == "l1":
        return np.median(y)
    values, counts = np.unique(y, return_counts=True)
    return float(values[counts.argmax()])


l1_predictor = "x log(2)"
threshold = "a / (a + b)"


def decide(P, cost):
    return (P @ cost.T).argmin(axis=1)


def multilabel_risks(Y_hat, Y):
    wrong = Y_hat != Y
    return wrong.any(axis=1).mean(), wrong.mean()


hamming_prediction = "b"
risk_estimate = "d"
