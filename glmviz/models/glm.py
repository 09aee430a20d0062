"""A generalised linear model: y is from an exponential family, with mean h = g⁻¹(θᵀφ).

CS229 lecture 4 and PRML 4.3.6. `newton.minimise` repeats the step below until it converges.
"""

from glmviz.models.families.weighted import RowFamily
from glmviz.numerics.arrays import Array
from glmviz.numerics.gram import weighted_gram
from glmviz.numerics.symmetric import Solver, solve_damped


def loss(family: RowFamily, z: Array, y: Array) -> float:
    """J = −Σ ln p(y | x) = Σ A(η) − ηy, less a constant. The scores are z = Φθ."""
    return float(family.loss(z, y).sum())


def gradient(family: RowFamily, Phi: Array, h: Array, y: Array) -> Array:
    """∇J = Φᵀ(h − y), under a canonical link. PRML (4.96) and (4.124)."""
    return family.loss_derivative(h, y) @ Phi  # (h − y) @ Φ


def hessian(family: RowFamily, Phi: Array, h: Array, y: Array) -> Array:
    """H = ΦᵀRΦ. R is diagonal, and holds the variances under a canonical link. PRML (4.97)."""
    return weighted_gram(Phi, family.curvature(h, y))


def newton_step(H: Array, gradient: Array, solve: Solver = solve_damped) -> Array:
    """H⁻¹∇J: Newton's method is θ ← θ − H⁻¹∇J. PRML (4.92).

    `solve` decides what happens where H is singular.
    """
    return solve(H, gradient)
