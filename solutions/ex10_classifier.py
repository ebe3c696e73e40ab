import numpy as np

first_loss = "log(K)"
output_gradient = np.outer(np.array([2, 1, 5]) / 8 - [0, 1, 0], [0.5, -0.8])


def softmax(Z):
    odds = np.exp(Z - Z.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def class_probabilities(X, W1, b1, W2, b2):
    return softmax(np.tanh(X @ W1.T + b1) @ W2.T + b2)


def network_gradients(X, y, W1, b1, W2, b2):
    A = np.tanh(X @ W1.T + b1)
    G2 = (softmax(A @ W2.T + b2) - np.eye(len(W2))[y]) / len(X)
    G1 = G2 @ W2 * (1 - A**2)
    return G1.T @ X, G1.sum(axis=0), G2.T @ A, G2.sum(axis=0)


def descend(X, y, parameters):
    for _ in range(200):
        gradients = network_gradients(X, y, *parameters)
        parameters = [parameters[n] - 0.5 * gradients[n] for n in range(4)]
    return parameters


def train_network(X, y, H, K):
    W1, b1 = np.random.normal(size=(H, X.shape[1])), np.random.normal(size=H)
    return descend(X, y, [W1, b1, np.zeros((K, H)), np.zeros(K)])


why_hidden = ["a", "c"]
