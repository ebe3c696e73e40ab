gradient = "2/N X^T (X theta - y)"

derivation = [
    "grad R(theta) = 0",
    "2/N X^T (X theta - y) = 0",
    "X^T X theta = X^T y",
    "theta = (X^T X)^-1 X^T y",
]

theta_star = "(X^T X)^-1 X^T y"


def lls_gradient(X, y, theta):
    return 2 / len(y) * X.T @ (X @ theta - y)
