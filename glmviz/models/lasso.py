"""The lasso, by an active-set method: a weight outside the set is exactly zero. PRML 3.1.4."""

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.numerics.active_set import ActiveSet
from glmviz.numerics.arrays import Array


def lasso(active: ActiveSet, l1_weights: Array, w: Array) -> Array:
    """Minimise ½‖Aw − b‖² + Σ l1_weightsⱼ |wⱼ|, from a `w` that is zero outside `active`."""
    free = l1_weights == 0
    signs, w = np.where(free, 0.0, np.sign(w)), w.copy()
    newest = -1
    for _ in range(min(100 + 20 * len(w), 1000 + 2 * len(w))):
        checkpoint()
        used = active.used
        is_new = (used == newest) & (w[used] == 0)
        # While no sign changes, the penalty is linear.
        first = active.step_toward(active.best((l1_weights * signs)[used]), w, signs[used])
        if first is not None:
            if is_new[first]:
                break  # it was admitted on a rounding error
            active.drop(first)
            continue
        # Admit the zero weight whose gradient most exceeds its penalty's slope, if any does.
        descent = active.negative_gradient(w)
        excess = np.abs(descent) / np.where(free, 1.0, l1_weights)
        excess[used] = 0.0
        newest = int(excess.argmax())
        if excess[newest] <= 1 + 1e-9:
            break
        signs[newest] = np.sign(descent[newest])
        active.admit(newest)
    return w
