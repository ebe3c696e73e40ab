"""A convolution as a product with matrices that pick rows and columns, and pooling by reshaping."""

import numpy as np

convolved = [[-1, 4, 3], [3, -2, 4]]
kernel_gradient = [[17, 8], [23, 28]]
output_size = r"\lceil (n + 2p - k + 1) / s \rceil"
final_shape = (16, 6, 6)
parameter_counts = [608, 1168, 5770]
shuffled_pixels = "a"
cnn_properties = ["d", "b"]


def pickers(X, kernels, stride, padding):
    k = kernels.shape[-1]
    for n in X.shape[1:]:
        starts = np.arange(-padding, n + padding - k + 1, stride)
        yield (starts[:, None, None] + np.arange(k)[:, None] == np.arange(n)).astype(float)


def patches(X, rows, columns):
    return np.einsum("ciuw,jvw->cuvij", np.einsum("iuh,chw->ciuw", rows, X), columns)


def conv2d(X, kernels, biases, stride, padding):
    return np.tensordot(kernels, patches(X, *pickers(X, kernels, stride, padding)), 3) + biases[:, None, None]


def conv_backward(X, kernels, G, stride, padding):
    rows, columns = pickers(X, kernels, stride, padding)
    d_patches = np.tensordot(kernels, G, (0, 0))
    dX = np.einsum("iuh,ciuw->chw", rows, np.einsum("cuvij,jvw->ciuw", d_patches, columns))
    return dX, np.einsum("fij,cuvij->fcuv", G, patches(X, rows, columns)), np.einsum("fij->f", G)


def max_pool(X, size):
    C, H, W = X.shape
    return X[:, : H - H % size, : W - W % size].reshape(C, H // size, size, W // size, size).max(axis=(2, 4))


def max_pool_backward(X, G, size):
    def spread(Z):
        return np.pad(np.kron(Z, np.ones((size, size))), [(0, 0), *((0, n % size) for n in X.shape[1:])])

    return np.where(spread(max_pool(X, size)) == X, spread(G), 0)
