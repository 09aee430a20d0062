"""Bayesian GLMs by Laplace's approximation: a Gaussian at the posterior's mode. PRML 4.4.

It gives the evidence, and so chooses α and Gamma's shape. The shape multiplies the loss as β does
the Gaussian's, so the mode depends on λ = α / shape alone, and one scan of ln λ finds both.
"""

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from glmviz.checkpoints import relay
from glmviz.fitting import Fit, Problem, Reason, glm_fit, precisions
from glmviz.models.families.gamma import GAMMA, HELD_SHAPE, SHAPE_BOUNDS, ShapeLikelihood
from glmviz.models.families.weighted import weighted
from glmviz.models.penalties import Penalty
from glmviz.numerics.arrays import Array
from glmviz.numerics.normal import Normal, covariance_factor_of

ALPHAS = (1e-3, 1e6)  # the bounds of Auto. On separable classes the evidence has no lower one.
ALPHA_WITHOUT_POINTS = 1.0
SCAN_STEP = math.log(10)  # in ln λ


class Approximation(NamedTuple):
    """The approximation at one λ, with the best shape for it."""

    solution: glm_fit.Solution
    theta: Normal  # in the solution's coordinates
    alpha: float
    shape: float  # 1, for the families that have none
    log_evidence: float
    log_narrowing: float  # ln of the posterior's volume over the prior's
    upper_bound: float  # the most that the log evidence can be at any larger λ


class State(NamedTuple):
    best: Approximation
    modes: dict[float, Array]  # the coefficients at each ln λ scanned


def fit(problem: Problem, previous: Fit | None) -> Fit:
    scan = _Scan(problem, previous)
    with relay(glm_fit.solve_ridge, Fit, partial(Fit, problem, scan.features)):
        found = scan.best()
    return Fit(
        problem,
        scan.features,
        found.solution.coefficients,
        reasons=scan.reasons(found),
        solver_state=State(found, scan.modes),
        covariance_factor=found.solution.covariance_factor_for(found.theta.covariance_factor),
        alpha=found.alpha,
        shape=found.shape if problem.model.family is GAMMA else None,
        log_evidence=found.log_evidence,
    ).if_converged(found.solution.optimum.converged)


class _Scan:
    """The evidence along ln λ. An α or a shape that is held has both its bounds at that value."""

    def __init__(self, problem: Problem, previous: Fit | None) -> None:
        model, points = problem.model, len(problem.data)
        self.problem, self.features = problem, problem.penalised_features()
        self.likelihood = glm_fit.solver_likelihood(problem, problem.design(self.features))
        alpha = model.alpha or (None if points else ALPHA_WITHOUT_POINTS)
        shape = problem.shape if model.family is GAMMA and not model.exponential else 1.0
        self.lacks_points = shape is None and precisions.lacks_points(points, self.features.size)
        if self.lacks_points:
            shape = HELD_SHAPE
        self.alphas = (alpha, alpha) if alpha else ALPHAS
        self.shapes = (shape, shape) if shape else SHAPE_BOUNDS
        y, weights = self.likelihood.y, problem.data.weights
        self.log_base = 0.0  # Σ ln b(y), at shape 1
        if problem.family and not model.is_classifier:
            self.log_base = float(weighted(problem.family, weights).log_base(y).sum())
        self.shape_likelihood = ShapeLikelihood.of(y, weights) if model.family is GAMMA else None
        self.approximations: dict[float, Approximation] = {}
        self.modes: dict[float, Array] = {}
        self.starts: dict[float, Array] = {}  # coefficients to start from, by the ln λ they suit
        if previous and (warm := glm_fit.warm_start(problem, self.features, previous)) is not None:
            state = previous.state(State) if previous.features == self.features else None
            self.starts = state.modes if state else {math.inf: warm}

    def best(self) -> Approximation:
        """Scan outward, as far as a higher peak could lie, and close in on the best."""
        (least_alpha, most_alpha), (least_shape, most_shape) = self.alphas, self.shapes
        low, high = math.log(least_alpha / most_shape), math.log(most_alpha / least_shape)
        log_lam = start = min(max(math.log(self.problem.model.alpha or 1.0), low), high)
        last = self._visit(start)
        while log_lam > low:
            above, last = last, self._visit(log_lam := _stepped(log_lam, low))
            if last.log_evidence < above.log_evidence and self._prior_share(last) < 0.1:
                break  # the points fix every weight, so a weaker prior only lowers the evidence
        log_lam, last = start, self.approximations[start]
        while log_lam < high and last.upper_bound >= max(self._evidences().values()):
            last = self._visit(log_lam := _stepped(log_lam, high))
        for _ in range(12):
            if (between := _next_log_lam(self._evidences())) is None:
                break
            self._visit(between)
        return max(self.approximations.values(), key=lambda found: found.log_evidence)

    def reasons(self, found: Approximation) -> tuple[Reason, ...]:
        """Why, if α or the shape was left to the evidence and that could not set it."""
        if self.lacks_points:
            return (Reason.SHAPE_HELD,)
        if self.shapes[0] < self.shapes[1] < 1.01 * found.shape:
            return (Reason.SHAPE_HIGH,)
        if self.alphas[0] < self.alphas[1] < 1.01 * found.alpha:
            return (Reason.ALPHA_HIGH,)
        return (Reason.ALPHA_LOW,) if found.alpha / 1.01 < self.alphas[0] < self.alphas[1] else ()

    def _evidences(self) -> dict[float, float]:
        return {log_lam: found.log_evidence for log_lam, found in self.approximations.items()}

    def _visit(self, log_lam: float) -> Approximation:
        known = self.starts | self.modes
        nearest = min(known, key=lambda tried: abs(tried - log_lam), default=None)
        found = self._approximation(math.exp(log_lam), None if nearest is None else known[nearest])
        self.approximations[log_lam], self.modes[log_lam] = found, found.solution.coefficients
        return found

    def _approximation(self, lam: float, warm: Array | None) -> Approximation:
        features, penalty = self.features, Penalty(lam, free_intercept=False)
        solution = glm_fit.solve_ridge(self.likelihood, features, penalty, warm)
        (likelihood, penalty_hessian), mode = solution.J, solution.optimum.theta
        z = likelihood.scores(mode)
        U = covariance_factor_of(likelihood.hessian(likelihood.mean(z)) + penalty_hessian)
        objective = solution.J.value(mode, z)
        log_prior = features.size * math.log(lam) / 2 + features.log_volume()  # of each row
        if solution.axes is not None:
            log_prior += np.log(solution.axes.diagonal()).sum()
        # PRML (4.137): the joint density at the mode, times the posterior's volume.
        log_volume = float(likelihood.rows * log_prior + np.log(U.diagonal()).sum())
        least, most = self.shapes
        of_shape = self.shape_likelihood
        best = of_shape.best(objective) if of_shape and least < most else least
        allowed = min(max(best, least), most, self.alphas[1] / lam)  # here, or at any larger λ
        shape = max(allowed, self.alphas[0] / lam) if least < most else least
        log_joint, upper_bound = (self._log_base(k) - k * objective for k in (shape, allowed))
        alpha = min(max(lam * shape, self.alphas[0]), self.alphas[1])
        theta = Normal(mode, U / math.sqrt(shape))
        return Approximation(
            solution, theta, alpha, shape, log_joint + log_volume, log_volume, upper_bound
        )

    def _log_base(self, shape: float) -> float:
        """Σ ln b(y)."""
        return self.shape_likelihood.log_base(shape) if self.shape_likelihood else self.log_base

    def _prior_share(self, found: Approximation) -> float:
        """α tr S: how many of the weights the prior determines, rather than the points."""
        U = found.theta.covariance_factor
        return found.shape * float(np.vdot(U, found.solution.J.penalty_hessian @ U))


def _stepped(log_lam: float, end: float) -> float:
    """One step from `log_lam` toward `end`, or `end` itself if that is hardly further."""
    distance = end - log_lam
    return end if abs(distance) < 1.01 * SCAN_STEP else log_lam + math.copysign(SCAN_STEP, distance)


def _next_log_lam(evidences: dict[float, float]) -> float | None:
    """The top of the parabola through the three best values of ln λ, or None once that is the best.

    SciPy's Brent search needs more fits than this, and takes up to 30% longer.
    """
    best = max(evidences, key=evidences.__getitem__)
    left = max((log_lam for log_lam in evidences if log_lam < best), default=None)
    right = min((log_lam for log_lam in evidences if log_lam > best), default=None)
    if left is None or right is None:
        return None
    a, b = sorted(evidences, key=lambda log_lam: abs(log_lam - best))[1:3]
    slope_a, slope_b = ((evidences[x] - evidences[best]) / (x - best) for x in (a, b))
    curvature = (slope_a - slope_b) / (a - b)
    top = (best + a - slope_a / curvature) / 2 if curvature < 0 else math.inf
    if abs(top - best) < 1e-3 and abs(a - best) < 0.1:
        return None
    if not left < top < right or abs(top - best) < 1e-3:
        top = (2 * best + (left if best - left > right - best else right)) / 3
    return top
