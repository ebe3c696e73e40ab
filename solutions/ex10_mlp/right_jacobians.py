"""One sample at a time, with the Jacobian from each layer to the output as a product of matrices."""

import numpy as np

predictions = [-2, 5]
first_gradient = [[4, -2], [1, 7]]
neuron_gradient = "2 * v * (v * np.tanh(w @ x + b) - y) / np.cosh(w @ x + b)**2 * x"
parameter_count = "d h + (L - 2) h^2 + h K + (L - 1) h + K"
no_activation = "b"
output_and_loss = "d"
mlp_properties = ["c", "a"]


def pass_through(x, weights, biases):
    inputs, gates = [], []
    for place, (W, b) in enumerate(zip(weights, biases, strict=True), start=1):
        z = W @ x + b
        inputs.append(x)
        gates.append(np.diag((z > 0) | (place == len(weights))).astype(float))
        x = gates[-1] @ z
    return x, inputs, gates


def mlp_forward(X, weights, biases):
    return np.array([pass_through(x, weights, biases)[0] for x in X])


def dense_backward(A, W, G):
    return np.einsum("no,oi->ni", G, W), sum(map(np.outer, G, A)), sum(G)


def mlp_gradients(X, Y, weights, biases):
    d_weights, d_biases = [0 * W for W in weights], [0 * b for b in biases]
    for x, y in zip(X, Y, strict=True):
        output, inputs, gates = pass_through(x, weights, biases)
        for layer, jacobian in enumerate(gates):
            for later in range(layer + 1, len(weights)):
                jacobian = gates[later] @ weights[later] @ jacobian
            slope = 2 / len(X) * (output - y) @ jacobian
            d_weights[layer] += np.outer(slope, inputs[layer])
            d_biases[layer] += slope
    return d_weights, d_biases


def sgd_epoch(X, Y, weights, biases, eta, batch_size):
    weights, biases = [W.copy() for W in weights], [b.copy() for b in biases]
    while len(X):
        d_weights, d_biases = mlp_gradients(X[:batch_size], Y[:batch_size], weights, biases)
        for parameter, slope in zip(weights + biases, d_weights + d_biases, strict=True):
            parameter -= eta * slope
        X, Y = X[batch_size:], Y[batch_size:]
    return weights, biases
