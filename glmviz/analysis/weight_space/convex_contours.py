"""A convex loss in two weights: where it is lowest, and its contours round that place."""

from collections.abc import Callable

import numpy as np

from glmviz.numerics.arrays import Array

Loss = Callable[[Array], Array]  # at each of some rows of (first weight, second weight)

_STENCIL = np.array([(a, b) for a in (-1.0, 0.0, 1.0) for b in (-1.0, 0.0, 1.0)])
_RADII = np.array([0, 0.25, 0.5, 0.75, 1, 1.4, 2.2, 4, 30])  # 1 passes through the fit
_LEVELS = np.array([[1.0], [2 / 3], [1 / 3]])  # roots of shares of the fit's height in the bowl


def floor_of(loss: Loss, at: Array, step: Array, steps: int) -> tuple[Array, Array, bool]:
    """Newton's method on the slice: a low place, axes that round the bowl, and if it is lowest."""
    lengths = 0.5 ** np.arange(12)[:, None]
    for _ in range(steps):
        # The slope and the curvature, by differences on a 3 × 3 stencil.
        f = np.fmin(loss(at + step * _STENCIL).reshape(3, 3), 1e300).clip(-1e300)
        slope = np.array([f[2, 1] - f[0, 1], f[1, 2] - f[1, 0]]) / 2
        twist = (f[2, 2] - f[2, 0] - f[0, 2] + f[0, 0]) / 4
        hessian_diagonal = f[2, 1] + f[0, 1] - 2 * f[1, 1], f[1, 2] + f[1, 0] - 2 * f[1, 1]
        curvatures, turn = np.linalg.eigh(
            np.array([[hessian_diagonal[0], twist], [twist, hessian_diagonal[1]]])
        )
        is_bowl = curvatures[0] > 1e-8 * curvatures[1] > 0
        axes = turn / np.sqrt(np.maximum(curvatures, 1e-8 * abs(curvatures[1]) + 1e-200))
        move = step * (axes @ (slope @ axes))
        if (np.abs(move) < step).all():
            return at - move, step[:, None] * axes, bool(is_bowl)
        tried = np.vstack([at, at - lengths * move])
        at = tried[np.nan_to_num(loss(tried), nan=np.inf).argmin()]
    return at, step[:, None] * axes, False


def contours_of(loss: Loss, at: Array, centre: Array, axes: Array, rays: int) -> list[Array]:
    """The loss is convex, so each ray from a low place crosses each contour once."""
    first = complex(*np.linalg.solve(axes, at - centre))
    # The rays crowd toward the fit, where the touch must be seen.
    share = np.linspace(0, 2 * np.pi, rays + 1)
    turned = first * np.exp(1j * (share - 0.6 * np.sin(share)))
    ways = np.column_stack([turned.real, turned.imag]) @ axes.T
    floor, top = loss(np.array([centre, at]))

    def heights_at(radii: Array) -> Array:
        """The root of the height: against it a bowl's side is straight, and easy to interpolate."""
        values = loss((centre + radii[..., None] * ways).reshape(-1, 2)).reshape(radii.shape)
        return np.sqrt(np.fmin((values - floor) / (top - floor), 1e300).clip(0))

    def crossings(radii: Array, heights: Array) -> Array:
        """A row a level; NaN where a ray never climbs to it."""
        order = radii.argsort(axis=0)
        radii, heights = (np.take_along_axis(each, order, 0) for each in (radii, heights))
        above = (heights < _LEVELS[:, None]).sum(axis=1).clip(1, len(radii) - 1)
        near, far, low, high = (
            np.take_along_axis(each, rows, 0)
            for each in (radii, heights)
            for rows in (above - 1, above)
        )
        return np.where(
            high >= _LEVELS, near + (far - near) * (_LEVELS - low) / (high - low), np.nan
        )

    radii = np.outer(_RADII, np.ones(rays + 1))
    heights = heights_at(radii)
    for _ in range(3):  # close in on the contour that touches
        guess = np.nan_to_num(crossings(radii, heights)[:1], nan=_RADII[-1])
        radii, heights = np.vstack([radii, guess]), np.vstack([heights, heights_at(guess)])
    return list(centre + crossings(radii, heights)[..., None] * ways)
