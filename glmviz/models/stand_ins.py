"""Which functions a penalised fit works with: the basis, or a stand-in that keeps more digits."""

from glmviz.models.bases import Features
from glmviz.models.bases.blend import blend, needs_blend, seen_by
from glmviz.models.bases.polynomial import Products
from glmviz.models.fit import Problem


def features_for(problem: Problem) -> Features:
    """A quadratic penalty keeps a fit steady by itself, unless the powers of x are huge."""
    model, x = problem.model, problem.near
    basis = model.basis_on(problem.frame)
    if basis.is_bounded_on(x):
        return basis
    steady = basis.steady(x)
    if isinstance(steady, Products) and needs_blend(steady):
        return blend(steady, seen_by(steady, x), not (model.textbook or model.has_posterior))
    return steady
