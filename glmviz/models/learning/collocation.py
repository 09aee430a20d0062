"""Very many steps of batch descent, found as one curve.

Late in a run, θ is a smooth function of the step number s. Over thousands of steps it is then a
polynomial, to rounding error, which is fixed by asking that θ(s + 1) = θ(s) − rate · ∇J / N at a
few values of s: collocation. J is convex, so at a stable rate no error grows, and a curve that
obeys the rule to rounding error stays as close to the true run as single steps do.
"""

from collections.abc import Iterator

import numpy as np
from numpy.polynomial.chebyshev import chebpts2, chebvander

from glmviz.checkpoints import checkpoint
from glmviz.models.learning.objective import Objective
from glmviz.numerics.arrays import Array

DEGREE = 16
TOLERANCE = 1e-14  # by which a step of the curve may differ from the rule's, as a share of θ
STABLE = 1.9  # rate × curvature; at 2, the steps would start to oscillate
MIN_STEPS = 500  # for which a curve is quicker than single steps
MAX_ITERATIONS = 60


def batch_steps(
    J: Objective, rate: float, theta: Array, taken: int, wanted: Array
) -> Iterator[tuple[int, Array]]:
    """(step, θ) for the rising steps `wanted` of `descent.batch`, given θ after `taken`.

    J must have a Hessian. It stops where the run is not smooth, or single steps would be quicker.
    """
    size, last, rate = len(theta), int(wanted[-1]), rate / J.points
    # A curve costs an eigendecomposition, and a step costs a product with Φ and Python's overhead.
    shortest, length = max(MIN_STEPS, 4 * size**3 / (J.points * size + 30_000)), last
    spectrum = _spectrum(J, rate, theta) if last - taken >= shortest else None
    while spectrum and (length := min(length, last - taken)) >= shortest:
        if (coefficients := _curve(J, rate, theta, length, *spectrum)) is None:
            length //= 2
            continue
        steps = wanted[(taken < wanted) & (wanted <= taken + length)]
        thetas = theta + _polynomials(np.append(steps - taken, length), length) @ coefficients
        if spectrum := _spectrum(J, rate, theta := thetas[-1]):
            yield from zip(steps.tolist(), thetas[:-1], strict=True)
        taken, length = taken + length, 2 * length


def _spectrum(J: Objective, rate: float, theta: Array) -> tuple[Array, Array] | None:
    """The eigenvalues and eigenvectors of rate × the Hessian; None if the steps are unstable."""
    if not np.isfinite(hessian := rate * J.hessian(theta)).all():
        return None
    curvatures, axes = np.linalg.eigh(hessian)
    return (curvatures, axes) if curvatures[-1] <= STABLE else None


def _polynomials(s: Array, length: int) -> Array:
    """Chebyshev's polynomials on 0 to `length`, each less its value at 0. A row for each s."""
    return (chebvander(2 * s / length - 1, DEGREE) - chebvander(-1.0, DEGREE))[:, 1:]


def _curve(
    J: Objective, rate: float, theta: Array, length: int, curvatures: Array, axes: Array
) -> Array | None:
    """The coefficients of θ(s) − θ(0), or None if no such curve obeys the rule."""
    # The curve is fitted at every other one of these, and checked at those between and at 0.
    s = (chebpts2(2 * DEGREE + 1) + 1) / 2 * (length - 1)
    P = _polynomials(s, length)
    D, fitted = _polynomials(s + 1, length) - P, slice(2, None, 2)
    # A small weight matters as much as a large one, if what it multiplies is large.
    units = np.array([np.ones(J.likelihood.design.shape[1]), np.abs(J.likelihood.design).max(0)])
    units = np.tile(units, J.likelihood.rows)[:, None]

    def residuals(c: Array, at: slice) -> tuple[Array, float]:
        """By how much the curve breaks the rule; and the worst of that, as a share of θ."""
        checkpoint()
        thetas = theta + P[at] @ c
        r = D[at] @ c + rate * np.array([J.gradient(each) for each in thetas])
        return r, (np.abs(r * units).max((1, 2)) / np.abs(thetas * units).max((1, 2))).max()

    # Newton's method with the first Hessian, along each of whose axes the equations are separate.
    inverses = np.linalg.inv(D[fitted] + curvatures[:, None, None] * P[fitted])
    c, best, least = np.zeros((DEGREE, len(theta))), None, np.inf
    for iteration in range(MAX_ITERATIONS):
        r, error = residuals(c, fitted)
        if error < least:
            best, least = c, error
        elif iteration > 4 or least < TOLERANCE:
            break
        c = c - np.einsum("akn,na->ka", inverses, r @ axes) @ axes.T
    return best if best is not None and residuals(best, slice(None))[1] < TOLERANCE else None
