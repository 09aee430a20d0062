"""The columns that an active-set method has in use, and least squares on those alone."""

import numpy as np

from glmviz.numerics.arrays import Array
from glmviz.numerics.qr import qr_r


class ActiveSet:
    """Factorises afresh each time, which is quickest for a few dozen columns."""

    def __init__(self, A: Array, b: Array, used: Array) -> None:
        self.A, self.b, self.used = A, b, used

    def admit(self, column: int) -> None:
        self.used = np.append(self.used, column)

    def drop(self, position: int) -> None:
        """`position` counts along `used`."""
        self.used = np.delete(self.used, position)

    def best(self, slopes: Array) -> Array:
        """Minimise ½‖Aw − b‖² + slopes · w: solve AᵀAw = Aᵀb − slopes, by way of R."""
        upper = qr_r(np.column_stack([self.A[:, self.used], self.b]))
        inverse = np.linalg.inv(upper[:-1, :-1])
        return np.linalg.solve(upper[:-1, :-1], upper[:-1, -1] - slopes @ inverse)

    def negative_gradient(self, w: Array) -> Array:
        """Aᵀ(b − Aw). `w` is the last `best`, with its zeros."""
        return (self.b - self.A @ w) @ self.A

    def step_toward(self, best: Array, w: Array, signs: Array) -> int | None:
        """Move `w` to `best`, or until a weight that must keep its sign is zero: say which."""
        now = w[self.used]
        crossing = np.flatnonzero((signs != 0) & (best * signs <= 0))
        if not len(crossing):
            w[self.used] = best
            return None
        shares = now[crossing] / (now[crossing] - best[crossing] + 1e-300 * signs[crossing])
        first = int(crossing[shares.argmin()])
        w[self.used] = now + shares.min() * (best - now)
        w[self.used[first]] = 0.0
        return first


class LargeActiveSet(ActiveSet):
    """Keeps the QR factors current as each column comes or goes."""

    def __init__(self, A: Array, b: Array, used: Array) -> None:
        import scipy.linalg

        super().__init__(A, b, used)
        self._linalg = scipy.linalg
        self.Q, self.R = map(np.asfortranarray, np.linalg.qr(A[:, used], mode="complete"))

    def admit(self, column: int) -> None:
        new, position = self.A[:, column].copy(), len(self.used)
        self.Q, self.R = self._linalg.qr_insert(
            self.Q, self.R, new, position, "col", overwrite_qru=True, check_finite=False
        )
        super().admit(column)

    def drop(self, position: int) -> None:
        self.Q, self.R = self._linalg.qr_delete(
            self.Q, self.R, position, which="col", overwrite_qr=True, check_finite=False
        )
        super().drop(position)

    def best(self, slopes: Array) -> Array:
        count, solve = len(self.used), self._linalg.solve_triangular
        upper, projection = np.asfortranarray(self.R[:count]), self.b @ self.Q[:, :count]
        projection -= solve(upper, slopes, "T", check_finite=False)
        return solve(upper, projection, check_finite=False)
