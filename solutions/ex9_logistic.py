import numpy as np

X = np.array([[1.0, 2.0], [1.0, -1.0]])
y = np.array([0, 2])
Theta = np.array([[1.0, 0.0], [0.0, 1.0], [2.0, -1.0]])

binary_gradient = "1/N X^T (sigmoid(X theta) - y)"


def log_softmax(Z):
    shifted = Z - Z.max(axis=1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


def softmax(Z):
    return np.exp(log_softmax(Z))


def cross_entropy(Z, y):
    return -np.mean(log_softmax(Z)[np.arange(len(y)), y])


def score_gradient(Z, y):
    one_hot = np.eye(Z.shape[1])[y]
    return (softmax(Z) - one_hot) / len(y)


def logistic_gradient(X, y, Theta, lam):
    return score_gradient(X @ Theta.T, y).T @ X + 2 * lam * Theta


def fit_logistic(X, y, K, lam, eta, steps):
    Theta = np.zeros((K, X.shape[1]))
    for _ in range(steps):
        Theta -= eta * logistic_gradient(X, y, Theta, lam)
    return Theta


odds = np.exp(X @ Theta.T)
probabilities = odds / odds.sum(axis=1, keepdims=True)
sample_loss = -np.log(probabilities[[0, 1], y]).mean()

hyper_parameters = ["b", "c", "d"]
ring_scores = "c"
separable = "a"
