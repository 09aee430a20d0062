"""The equivalent kernel: a prediction as a weighted sum of the targets. PRML 3.3.3."""

from glmviz.numerics.arrays import Array


def equivalent_kernel(Phi: Array, Phi_prime: Array, F: Array) -> Array:
    """k(x, x′) = β φ(x)ᵀSφ(x′): a row for each row φ(x), and a column for each φ(x′). PRML (3.62).

    FFᵀ is βS = (λI + ΦᵀΦ)⁻¹ at λ = α/β, so this is also the kernel of ridge and of least squares.
    Then y(x) = Σ k(x, xₙ) tₙ, and under Bayes cov[y(x), y(x′)] = k(x, x′)/β. PRML (3.61), (3.63).
    """
    # From left to right, since FFᵀ itself would have the square of F's condition number.
    return Phi @ F @ F.T @ Phi_prime.T
