"""The lasso, by an active-set method: a weight outside the set is exactly zero."""

import numpy as np

from glmviz.models.data import Array
from glmviz.models.linalg import triangle
from glmviz.pause import checkpoint


def lasso(design: Array, t: Array, prices: Array, w: Array) -> Array:
    """Minimise ½‖design @ w − t‖² + Σ pricesⱼ |wⱼ|, starting from `w`."""
    free = prices == 0
    active, signs, w = (w != 0) | free, np.sign(w), w.copy()
    newest = -1
    for _ in range(100 + 20 * len(w)):
        checkpoint()
        best = np.zeros_like(w)
        best[active] = _with_fixed_signs(design[:, active], t, (prices * signs)[active])
        crossing = np.flatnonzero(active & ~free & (best * signs <= 0))
        if len(crossing):
            # Walk toward the best until a weight reaches zero, and drop that one.
            shares = w[crossing] / (w[crossing] - best[crossing] + 1e-300 * signs[crossing])
            first = crossing[shares.argmin()]
            if first == newest and not w[first]:
                break  # it was admitted on a rounding error
            w += shares.min() * (best - w)
            w[first], active[first] = 0.0, False
            continue
        # Admit the zero weight that the points pull on hardest, if the pull beats its price.
        w = best
        pull = (t - design @ w) @ design
        excess = np.where(active, 0.0, np.abs(pull) / np.where(free, 1.0, prices))
        newest = int(excess.argmax())
        if excess[newest] <= 1 + 1e-9:
            break
        active[newest], signs[newest] = True, np.sign(pull[newest])
    return w


def _with_fixed_signs(design: Array, t: Array, slopes: Array) -> Array:
    """While no sign changes, the penalty is linear: solve ΦᵀΦw = Φᵀt − slopes, by way of R."""
    upper = triangle(np.column_stack([design, t]))
    inverse = np.linalg.inv(upper[:-1, :-1])
    return np.linalg.solve(upper[:-1, :-1], upper[:-1, -1] - slopes @ inverse)
