"""The lasso, by an active-set method: a weight outside the set is exactly zero."""

import numpy as np

from glmviz.models.active_set import ActiveSet
from glmviz.models.data import Array
from glmviz.pause import checkpoint


def lasso(active: ActiveSet, prices: Array, w: Array) -> Array:
    """Minimise ½‖Aw − b‖² + Σ pricesⱼ |wⱼ| from `w`, whose free and non-zero weights are active."""
    free = prices == 0
    signs, w = np.where(free, 0.0, np.sign(w)), w.copy()
    newest = -1
    for _ in range(100 + 20 * len(w)):
        checkpoint()
        used = active.used
        is_new = (used == newest) & (w[used] == 0)
        # While no sign changes, the penalty is linear.
        first = active.walk_toward(active.best((prices * signs)[used]), w, signs[used])
        if first is not None:
            if is_new[first]:
                break  # it was admitted on a rounding error
            active.drop(first)
            continue
        # Admit the zero weight that the points pull on hardest, if the pull beats its price.
        pull = active.pulls(w)
        excess = np.abs(pull) / np.where(free, 1.0, prices)
        excess[used] = 0.0
        newest = int(excess.argmax())
        if excess[newest] <= 1 + 1e-9:
            break
        signs[newest] = np.sign(pull[newest])
        active.admit(newest)
    return w
