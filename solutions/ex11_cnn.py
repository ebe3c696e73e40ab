import numpy as np

image = np.array([[1.0, 2, 0, 3], [0, 1, 3, 1], [2, 0, 1, 4]])
kernel = np.array([[1.0, -1], [2, 0]])

output_size = "floor((n + 2 p - k) / s) + 1"


def windows(X, k, stride):
    """Each window's place in the output, and its slice of the input."""
    for i, top in enumerate(range(0, X.shape[1] - k + 1, stride)):
        for j, left in enumerate(range(0, X.shape[2] - k + 1, stride)):
            yield np.s_[:, i, j], np.s_[:, top : top + k, left : left + k]


def conv2d(X, kernels, biases, stride, padding):
    X = np.pad(X, [(0, 0), (padding, padding), (padding, padding)])
    k = kernels.shape[2]
    Z = np.zeros((len(kernels), *((n - k) // stride + 1 for n in X.shape[1:])))
    for place, window in windows(X, k, stride):
        Z[place] = np.sum(kernels * X[window], axis=(1, 2, 3)) + biases
    return Z


def conv_backward(X, kernels, G, stride, padding):
    padded = np.pad(X, [(0, 0), (padding, padding), (padding, padding)])
    d_padded, d_kernels = np.zeros(padded.shape), np.zeros(kernels.shape)
    for place, window in windows(padded, kernels.shape[2], stride):
        d_padded[window] += np.tensordot(G[place], kernels, axes=1)
        d_kernels += np.multiply.outer(G[place], padded[window])
    _, H, W = X.shape
    dX = d_padded[:, padding : padding + H, padding : padding + W]
    return dX, d_kernels, G.sum(axis=(1, 2))


def max_pool(X, size):
    Z = np.zeros((len(X), X.shape[1] // size, X.shape[2] // size))
    for place, window in windows(X, size, size):
        Z[place] = X[window].max(axis=(1, 2))
    return Z


def max_pool_backward(X, G, size):
    dX = np.zeros(X.shape)
    for place, window in windows(X, size, size):
        is_largest = X[window] == X[window].max(axis=(1, 2), keepdims=True)
        dX[window] = is_largest * G[place][:, None, None]
    return dX


patches = np.lib.stride_tricks.sliding_window_view(image, kernel.shape)
convolved = np.einsum("ijuv,uv->ij", patches, kernel)
kernel_gradient = np.einsum("ijuv,ij->uv", patches, convolved)

final_shape = [16, 6, 6]
parameter_counts = [8 * (3 * 5 * 5 + 1), 16 * (8 * 3 * 3 + 1), 10 * (16 * 6 * 6 + 1)]

shuffled_pixels = "a"
cnn_properties = ["b", "d"]
