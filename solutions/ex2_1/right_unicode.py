gradient = "−(2/N)·Xᵀ(y − Xθ)"

derivation = [
    "R(θ) = (θᵀXᵀXθ − 2yᵀXθ + ‖y‖²)/N",
    "∇R(θ) = (2XᵀXθ − 2Xᵀy)/N = 0",
    "⇔ XᵀXθ = Xᵀy",
    "⇔ (XᵀX)⁻¹XᵀXθ = (XᵀX)⁻¹Xᵀy",
    "⇔ θ* = (XᵀX)⁻¹Xᵀy",
]

theta_star = "(XᵀX/N)⁻¹(Xᵀy/N)"


def lls_gradient(X, y, theta):
    residuals = y - X.dot(theta)
    return [-2 * column.dot(residuals) / len(y) for column in X.T]
