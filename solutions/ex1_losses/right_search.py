"""No numpy: every minimiser is found by trying the candidates, and ties go to the last."""

LOSSES = {
    "zero_one": lambda a, b: int(a != b),
    "l1": lambda a, b: abs(a - b),
    "l2": lambda a, b: (a - b) ** 2,
}


def risk(y_hat, y, loss):
    return sum(map(LOSSES[loss], y_hat, y)) / len(y)


def empirical_risks(y_hat, y):
    return [risk(y_hat, y, loss) for loss in LOSSES]


def best_constant(y, loss):
    candidates = [sum(y) / len(y), *sorted(y, reverse=True)]
    return min(candidates, key=lambda c: risk([c] * len(y), y, loss))


days = [4, 1, 16, 1, 3]
constants = [best_constant(days, loss) for loss in LOSSES]
least_risks = [risk([c] * 5, days, loss) for c, loss in zip(constants, LOSSES, strict=True)]
l1_predictor = r"-x \ln(1/2)"
threshold = "1 / (1 + b/a)"


def decide(P, cost):
    classes = range(len(cost))
    return [min(reversed(classes), key=lambda j: sum(p[k] * cost[j][k] for k in classes)) for p in P]


def multilabel_risks(Y_hat, Y):
    shares = [risk(guess, truth, "zero_one") for guess, truth in zip(Y_hat, Y, strict=True)]
    return 1 - shares.count(0) / len(shares), sum(shares) / len(shares)


hamming_prediction = "B"
risk_estimate = "d"
