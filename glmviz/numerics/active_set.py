"""The columns that an active-set method has in use, and least squares on those alone."""

import numpy as np

from glmviz.numerics.arrays import Array
from glmviz.numerics.qr import qr_r
from glmviz.numerics.symmetric import damped_cholesky
from glmviz.numerics.triangular import back_substitute, cholesky_solve, forward_substitute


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
        count = len(self.used)
        upper, projection = np.asfortranarray(self.R[:count]), self.b @ self.Q[:, :count]
        return back_substitute(upper, projection - forward_substitute(upper, slopes))


class CholeskyActiveSet(ActiveSet):
    """For a quadratic given by its Hessian H = AᵀA, and its gradient at `centre`.

    It keeps the Cholesky factor current, which is several times as quick as keeping Q and R.
    """

    def __init__(self, H: Array, gradient: Array, centre: Array, used: Array) -> None:
        self.H, self.centre, self.used = H, centre, used
        self.R = damped_cholesky(H[used][:, used])
        # The gradient with every unused weight at 0. Steps from there keep a large centre's digits.
        unused = centre.copy()
        unused[used] = 0.0
        self.gradient_at_centre, self.gradient = gradient, gradient - H @ unused

    def admit(self, column: int) -> None:
        row, count = self.H[column], len(self.used)
        R = np.zeros((count + 1, count + 1), order="F")
        R[:-1, :-1] = self.R
        R[:-1, -1] = above = forward_substitute(self.R, row[self.used])
        R[-1, -1] = np.sqrt(max(row[column] - above @ above, 1e-15 * row[column]))
        self.R, self.gradient = R, self.gradient + self.centre[column] * row
        super().admit(column)

    def drop(self, position: int) -> None:
        from scipy.linalg.lapack import dtpqrt

        column, old, at = self.used[position], self.R, position
        R = np.zeros((len(old) - 1, len(old) - 1), order="F")
        R[:at, :at], R[:at, at:] = old[:at, :at], old[:at, at + 1 :]
        if after := len(R) - at:  # fold the dropped row into the triangle below it
            R[at:, at:] = dtpqrt(
                0, min(after, 8), old[at + 1 :, at + 1 :], old[at, None, at + 1 :]
            )[0]
        self.R, self.gradient = R, self.gradient - self.centre[column] * self.H[column]
        super().drop(position)

    def best(self, slopes: Array) -> Array:
        return self.centre[self.used] - cholesky_solve(self.R, self.gradient[self.used] + slopes)

    def negative_gradient(self, w: Array) -> Array:
        return self.H @ (self.centre - w) - self.gradient_at_centre
