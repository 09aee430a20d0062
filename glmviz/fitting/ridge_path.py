"""When one SVD gives a model's weights at every λ."""

from glmviz.fitting import Model, Rect
from glmviz.numerics.arrays import Array


def svd_strength(model: Model, frame: Rect, X: Array) -> float | None:
    """The λ at which `RidgePath` gives this model's weights; None if it cannot, or not soundly."""
    if not model.is_quadratic or model.is_unpenalised:
        return None
    lam = model.lam
    if model.has_posterior:
        lam = model.alpha / model.beta if model.alpha and model.beta else 0.0
    # An SVD's error in the small singular values is a share of the largest. λ must exceed it.
    return lam if lam > 1e-12 and model.basis_on(frame).is_bounded_on(X) else None
