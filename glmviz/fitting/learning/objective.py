"""The objective J of a problem, on the basis as it is defined, powers of x and all."""

from glmviz.fitting import Fit, Problem, glm_fit
from glmviz.models.families.gamma import GAMMA
from glmviz.models.families.gamma_shape import ShapeLikelihood
from glmviz.models.learning.objective import Objective
from glmviz.models.penalties import Penalty


def objective_of(problem: Problem, optimum: Fit) -> Objective:
    """`optimum` supplies α, β and the shape, which the evidence may have chosen."""
    design = problem.basis.design(problem.data.X)
    likelihood = glm_fit.likelihood_of(problem, design, centred=False)
    penalty, family, beta = problem.model.penalty, problem.family, optimum.precision
    if optimum.alpha is not None:
        penalty = Penalty(optimum.alpha, free_intercept=False)
    constant = 0.0
    if family is GAMMA:
        constant = -ShapeLikelihood.of(likelihood.y).log_base(beta) / beta
    elif family and family.is_count:
        constant = -float(family.log_base(likelihood.y).sum())
    return Objective(likelihood, penalty, beta, constant)
