"""Non-negative least squares: min ‖Ac − b‖ over c ≥ 0, by Lawson and Hanson's active set."""

import numpy as np

from glmviz.models.data import Array
from glmviz.pause import checkpoint

SMALL = 128  # rows. SciPy is quickest, but every other thread waits until it has finished


def nnls(A: Array, b: Array, start: Array) -> Array:
    """`start` is zeros, or the answer to an earlier problem on some of the same columns."""
    if len(b) > SMALL:
        return step_by_step(A, b, start)
    import scipy.optimize

    return scipy.optimize.nnls(A, b, maxiter=50 * len(start) + 100)[0]


def step_by_step(A: Array, b: Array, start: Array) -> Array:
    """Columns come into use one at a time, and the QR factors of those in use are kept current."""
    from scipy.linalg import qr_delete, qr_insert, solve_triangular

    c, used = start.copy(), np.flatnonzero(start)
    Q, R = map(np.asfortranarray, np.linalg.qr(A[:, used], mode="complete"))
    for _ in range(50 * len(c) + 100):
        checkpoint()
        count, turned = len(used), b @ Q
        best = solve_triangular(R[:count], turned[:count], check_finite=False)
        if len(crossing := np.flatnonzero(best <= 0)):
            # Walk toward the best until a weight reaches zero, and drop that one.
            now = c[used]
            shares = now[crossing] / (now[crossing] - best[crossing] + 1e-300)
            first = crossing[shares.argmin()]
            if first == count - 1 and not now[first]:
                break  # it was admitted on a rounding error
            c[used] = np.maximum(now + shares.min() * (best - now), 0.0)
            c[used[first]], used = 0.0, np.delete(used, first)
            Q, R = qr_delete(Q, R, first, which="col", overwrite_qr=True, check_finite=False)
            continue
        # Admit the column that the residual pulls on hardest.
        c[used] = best
        residual = Q[:, count:] @ turned[count:]
        pulls, size = residual @ A, np.linalg.norm(residual)
        pulls[used] = 0.0
        if size <= 1e-15 * np.linalg.norm(b) or pulls.max() <= 1e-14 * size:
            break
        used = np.append(used, pulls.argmax())
        column = A[:, used[-1]].copy()
        Q, R = qr_insert(Q, R, column, count, "col", overwrite_qru=True, check_finite=False)
    return c
