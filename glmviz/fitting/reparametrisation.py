"""The functions that a penalised fit works with: the basis, or a better conditioned equivalent."""

from glmviz.fitting.problem import Problem
from glmviz.models.bases import Features
from glmviz.models.bases.polynomial import NewtonBasis
from glmviz.models.bases.preconditioned import needs_preconditioning, nonzero_columns, precondition


def features_for(problem: Problem) -> Features:
    """A quadratic penalty keeps a fit well conditioned, unless the powers of x are huge."""
    model, X = problem.model, problem.near_inputs
    basis = model.basis_on(problem.frame)
    if basis.is_bounded_on(X):
        return basis
    conditioned = basis.conditioned(X)
    if isinstance(conditioned, NewtonBasis) and needs_preconditioning(conditioned):
        return precondition(
            conditioned,
            nonzero_columns(conditioned, X),
            not (model.textbook or model.has_posterior),
        )
    return conditioned
