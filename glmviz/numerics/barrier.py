"""Whether classes can be separated, for any number of weights.

The directions d with Ad > −1 form a bounded region exactly when the likelihood has a maximum.
Newton's method on Σ ln(1 + Ad) either nears the centre of that region, or diverges along a
direction that shrinks no margin.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.numerics.arrays import Array
from glmviz.numerics.margins import Margins, Verdict
from glmviz.numerics.qr import qr_r
from glmviz.numerics.symmetric import conjugate_gradients
from glmviz.numerics.triangular import cholesky, cholesky_solve

INFINITE_MARGIN = 1e11  # a margin this large, while none is below −1, is as good as infinite
MAX_STEPS = 500


def search(margins: Margins, reuses: int = 0) -> tuple[Verdict, Array]:
    """The verdict, and the direction d that the search ended on.

    Each factor of the Hessian guides conjugate gradients for so many further steps.
    """
    d, slack = np.zeros(margins.width), np.ones(len(margins.points))  # slack = 1 + Ad
    age = 0
    for _ in range(MAX_STEPS):
        gradient = margins.transposed_times(1 / slack)
        if not age:
            solve = partial(cholesky_solve, _hessian_factor(margins, slack))
            step = solve(gradient)
        else:
            hessian_times = partial(_hessian_times, margins, slack)
            step = conjugate_gradients(hessian_times, gradient, 1e-3, 10, solve)
        growth = margins.times(step) / slack
        if growth.max() < 0.9 and not age:
            # Then c = (1 − growth) / slack is positive, and Newton's equation says that Aᵀc = 0.
            return "overlapping", d
        if not growth.max() >= 0.9 and age:  # only an exact step can prove that
            age = 0
            continue
        age = (age + 1) % (reuses + 1)
        length = _best_length(growth)
        d, slack = d + length * step, slack * (1 + length * growth)
        if slack.min() > 2:
            return "separable", d
        if slack.max() > INFINITE_MARGIN:
            break
    return "touching", d


def _best_length(growth: Array) -> float:
    """The length that maximises Σ ln(1 + length · growth), short of the region's boundary."""
    from scipy.optimize import minimize_scalar

    longest = 0.8 / max(-growth.min(), 0.01)
    search = partial(minimize_scalar, bounds=(0, longest), options={"xatol": longest / 1000})
    return float(search(lambda length: -np.log1p(length * growth).sum()).x)


def _hessian_times(margins: Margins, slack: Array, direction: Array) -> Array:
    return margins.transposed_times(margins.times(direction) / slack**2)


def _hessian_factor(margins: Margins, slack: Array) -> Array:
    """R of A, with each row divided by its slack."""
    unit = np.eye(margins.classes)[:, 1:]
    signs = [unit[j] - unit[k] for j, k in margins.pairs]

    def parts() -> Iterator[Array]:
        for rows in margins.pairs.values():
            checkpoint()
            yield margins.design[margins.points[rows]] / slack[rows, None]

    if slack.max() < 5e6:  # the Hessian itself is much quicker, while it has digits to spare
        couplings = np.einsum("pj,pk->jkp", signs, signs)
        blocks = np.tensordot(couplings, [part.T @ part for part in parts()], 1)
        with suppress(np.linalg.LinAlgError):
            return cholesky(blocks.swapaxes(1, 2).reshape(margins.width, -1))
    rows = [np.kron(sign, qr_r(part)) for sign, part in zip(signs, parts(), strict=True)]
    return qr_r(np.vstack(rows))
