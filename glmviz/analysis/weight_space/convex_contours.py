"""A convex loss in two weights: its minimum, and its contours about that minimum."""

from collections.abc import Callable

import numpy as np

from glmviz.numerics.arrays import Array

Loss = Callable[[Array], Array]  # at each of some rows of (first weight, second weight)

_STENCIL = np.array([(a, b) for a in (-1.0, 0.0, 1.0) for b in (-1.0, 0.0, 1.0)])
_RADII = np.array([0, 0.25, 0.5, 0.75, 1, 1.4, 2.2, 4, 30])  # 1 passes through the fit
_LEVELS = np.array([[1.0], [2 / 3], [1 / 3]])  # as `heights_at` measures them: 1 is the fit's


def minimum_of(loss: Loss, at: Array, step: Array, steps: int) -> tuple[Array, Array, bool]:
    """Newton's method: its end, axes that whiten the Hessian, and whether it is the minimum."""
    lengths = 0.5 ** np.arange(12)[:, None]
    for _ in range(steps):
        # The gradient and the Hessian, by finite differences on a 3 × 3 stencil.
        f = np.fmin(loss(at + step * _STENCIL).reshape(3, 3), 1e300).clip(-1e300)
        gradient = np.array([f[2, 1] - f[0, 1], f[1, 2] - f[1, 0]]) / 2
        xy = (f[2, 2] - f[2, 0] - f[0, 2] + f[0, 0]) / 4
        xx, yy = f[2, 1] + f[0, 1] - 2 * f[1, 1], f[1, 2] + f[1, 0] - 2 * f[1, 1]
        curvatures, eigenvectors = np.linalg.eigh([[xx, xy], [xy, yy]])
        is_positive_definite = curvatures[0] > 1e-8 * curvatures[1] > 0
        axes = eigenvectors / np.sqrt(np.maximum(curvatures, 1e-8 * abs(curvatures[1]) + 1e-200))
        move = step * (axes @ (gradient @ axes))
        if (np.abs(move) < step).all():
            return at - move, step[:, None] * axes, bool(is_positive_definite)
        tried = np.vstack([at, at - lengths * move])
        at = tried[np.nan_to_num(loss(tried), nan=np.inf).argmin()]
    return at, step[:, None] * axes, False


def contours_of(loss: Loss, at: Array, centre: Array, axes: Array, rays: int) -> list[Array]:
    """The contour through `at`, and two inside it. Each ray from `centre` crosses each once."""
    first = complex(*np.linalg.solve(axes, at - centre))
    # The rays are densest near the fit, where the contour touches the constraint.
    share = np.linspace(0, 2 * np.pi, rays + 1)
    turned = first * np.exp(1j * (share - 0.6 * np.sin(share)))
    directions = np.column_stack([turned.real, turned.imag]) @ axes.T
    lowest, at_fit = loss(np.array([centre, at]))

    def heights_at(radii: Array) -> Array:
        """The square root of the loss above its minimum: linear in the radius for a quadratic."""
        values = loss((centre + radii[..., None] * directions).reshape(-1, 2)).reshape(radii.shape)
        return np.sqrt(np.fmin((values - lowest) / (at_fit - lowest), 1e300).clip(0))

    def crossings(radii: Array, heights: Array) -> Array:
        """The radius at which each ray crosses each level: a row a level, NaN if it never does."""
        order = radii.argsort(axis=0)
        radii, heights = (np.take_along_axis(each, order, 0) for each in (radii, heights))
        above = (heights < _LEVELS[:, None]).sum(axis=1).clip(1, len(radii) - 1)
        columns = np.arange(rays + 1)
        near, far = radii[above - 1, columns], radii[above, columns]
        low, high = heights[above - 1, columns], heights[above, columns]
        crossing = near + (far - near) * (_LEVELS - low) / (high - low)
        return np.where(high >= _LEVELS, crossing, np.nan)

    radii = np.outer(_RADII, np.ones(rays + 1))
    heights = heights_at(radii)
    for _ in range(3):  # close in on the contour that touches
        guess = np.nan_to_num(crossings(radii, heights)[:1], nan=_RADII[-1])
        radii, heights = np.vstack([radii, guess]), np.vstack([heights, heights_at(guess)])
    return list(centre + crossings(radii, heights)[..., None] * directions)
