import numpy as np

X = np.array([[1.0, 2.0], [2.0, -1.0]])
Y = np.array([[1.0], [4.0]])
weights = [np.array([[1.0, -1.0], [2.0, 1.0]]), np.array([[2.0, -1.0]])]
biases = [np.array([0.0, -1.0]), np.array([1.0])]

neuron_gradient = "2 (v tanh(w^T x + b) - y) v (1 - tanh(w^T x + b)^2) x"
parameter_count = "(d + 1) h + (L - 2) (h + 1) h + (h + 1) K"


def layer_inputs(X, weights, biases):
    inputs = [X]
    for W, b in zip(weights[:-1], biases[:-1], strict=True):
        inputs.append(np.maximum(inputs[-1] @ W.T + b, 0))
    return inputs


def mlp_forward(X, weights, biases):
    return layer_inputs(X, weights, biases)[-1] @ weights[-1].T + biases[-1]


def dense_backward(A, W, G):
    return G @ W, G.T @ A, G.sum(axis=0)


def mlp_gradients(X, Y, weights, biases):
    G = 2 * (mlp_forward(X, weights, biases) - Y) / len(X)
    d_weights, d_biases = [], []
    inputs = layer_inputs(X, weights, biases)
    for W in reversed(weights):
        A = inputs.pop()
        dA, dW, db = dense_backward(A, W, G)
        d_weights, d_biases = [dW, *d_weights], [db, *d_biases]
        G = dA * (A > 0)
    return d_weights, d_biases


def sgd_epoch(X, Y, weights, biases, eta, batch_size):
    for start in range(0, len(X), batch_size):
        batch = slice(start, start + batch_size)
        d_weights, d_biases = mlp_gradients(X[batch], Y[batch], weights, biases)
        weights = [W - eta * dW for W, dW in zip(weights, d_weights, strict=True)]
        biases = [b - eta * db for b, db in zip(biases, d_biases, strict=True)]
    return weights, biases


Z1 = X @ weights[0].T + biases[0]
Z2 = np.maximum(Z1, 0) @ weights[1].T + biases[1]
predictions = Z2.ravel()
G1 = 2 / len(X) * (Z2 - Y) @ weights[1] * (Z1 > 0)
first_gradient = G1.T @ X

no_activation = "b"
output_and_loss = "d"
mlp_properties = ["a", "c"]
