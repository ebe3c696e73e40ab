import numpy as np

gradient = (
    r"\nabla_{\theta}\hat{R} = \frac{2}{N}\sum_{i=1}^{N}\left(x^{(i)\top}\theta - y^{(i)}\right)x^{(i)}"
)

derivation = r"""
\begin{aligned}
\nabla_\theta \frac{1}{N} (X\theta - y)^\top (X\theta - y) &= 0 \\
\iff \nabla_\theta \left(\theta^\top X^\top X \theta - 2 \theta^\top X^\top y + y^\top y\right) &= 0 \\
\iff 2 X^\top X \theta &= 2 X^\top y \\
\iff \theta^* &= \left(X^\top X\right)^{-1} X^\top y
\end{aligned}
"""

theta_star = r"\theta^* = \left(\sum_i x_i x_i^\top\right)^{-1} \sum_i y_i x_i"


def lls_gradient(X, y, theta):
    total = np.zeros(len(theta))
    for row, label in zip(X, y, strict=True):
        total += 2 * (row @ theta - label) * row
    return total / len(y)
