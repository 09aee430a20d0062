"""Which functions a penalised fit works with: the basis, or a stand-in that keeps more digits."""

from glmviz.fitting.fit import Problem
from glmviz.models.bases import Features
from glmviz.models.bases.polynomial import NewtonBasis
from glmviz.models.bases.preconditioned import blend, needs_preconditioning, seen_by


def features_for(problem: Problem) -> Features:
    """A quadratic penalty keeps a fit steady by itself, unless the powers of x are huge."""
    model, X = problem.model, problem.near
    basis = model.basis_on(problem.frame)
    if basis.is_bounded_on(X):
        return basis
    conditioned = basis.conditioned(X)
    if isinstance(conditioned, NewtonBasis) and needs_preconditioning(conditioned):
        return blend(
            conditioned, seen_by(conditioned, X), not (model.textbook or model.has_posterior)
        )
    return conditioned
