"""A surface z = f(x, y) in the cube, as bands between its contours.

The contours are traced in the scores and then raised through the link. Scores are smooth where a
probability is nearly a step, so the step has no teeth; and the surface ends exactly where it
leaves the cube.
"""

from functools import cache
from typing import NamedTuple, Protocol

import numpy as np

from glmviz.analysis.contours import Grid
from glmviz.fitting import Rect
from glmviz.models.bases.scale import Scale
from glmviz.numerics.arrays import Array

# The heights between bands. They are closer at each end, where a probability flattens out.
HEIGHTS = np.array([-1, -0.999, -0.97, *np.linspace(-1, 1, 25)[1:-1], 0.97, 0.999, 1])
_MIDDLES = ((HEIGHTS[1:] + HEIGHTS[:-1]) / 2).tolist()
MESH = 8  # squares along each side. A grid has a multiple of this many cells.
NO_PLACES = np.empty((3, 0))
HUGE = 1e300


class Link(Protocol):
    """An increasing map from scores to heights, and its inverse."""

    def mean(self, z: Array) -> Array: ...
    def score(self, h: Array) -> Array: ...


class Band(NamedTuple):
    height: float  # of its middle
    rings: list[slice]  # its closed outlines, in the sheet's `corners`


@cache
def floor_grid(cells: int) -> Grid:
    return Grid(Rect(), cells + 1, cells + 1)


class Sheet:
    """Lines are broken at a column of NaN."""

    def __init__(self, scores: Array, link: Link, vertical: Scale, is_plane: bool = False) -> None:
        """`scores` are on a square grid over the floor. `vertical` maps heights to the cube."""
        self.scores = np.fmin(np.fmax(scores, -HUGE), HUGE)
        self.link, self.vertical, self.is_plane = link, vertical, is_plane
        self.grid = floor_grid(len(scores) - 1)
        self._levels = levels = np.fmax(link.score(vertical.to_data(HEIGHTS)), -np.inf)
        self.bands, self.corners = self._bands()
        mesh = self._mesh()
        is_rim = np.abs(mesh[3]) == 1
        self.mesh, self.rim = mesh[:3, ~is_rim], mesh[:3, is_rim]
        self.is_cut = bool(self.scores.min() < levels[0] or self.scores.max() > levels[-1])
        self.cut = self.contours(levels[0], levels[-1]) if self.is_cut else NO_PLACES

    def height_at(self, x: Array, y: Array) -> Array:
        """Its height over these places on the floor, which may be outside the cube."""
        cells, flat = len(self.scores) - 1, self.scores.ravel()
        x, y = (x + 1) * (cells / 2), (y + 1) * (cells / 2)
        column, row = (np.fmin(np.fmax(each, 0), cells - 1).astype(np.intp) for each in (x, y))
        x, y, at = x - column, y - row, row * (cells + 1) + column
        near = flat[at] * (1 - x) + flat[at + 1] * x
        far = flat[at + cells + 1] * (1 - x) + flat[at + cells + 2] * x
        return self.vertical.normalise(self.link.mean(near * (1 - y) + far * y))

    def raised(self, line: Array) -> Array:
        """The places on it over these rows of (x, y)."""
        x, y = line.T
        return np.array([x, y, self.height_at(x, y).clip(-1, 1)])

    def contours(self, *scores: float) -> Array:
        return self.raised(self.grid.lines(self.scores, *filter(np.isfinite, scores)))

    def _bands(self) -> tuple[list[Band], Array]:
        bands, outlines, start = [], [NO_PLACES[:2].T], 0
        for number, points, offsets in self.grid.bands(self.scores, self._levels.tolist()):
            ends = [start + offset for offset in offsets]
            bands.append(Band(_MIDDLES[number], [*map(slice, ends, ends[1:])]))
            outlines.append(points)
            start = ends[-1]
        return bands, self.raised(np.concatenate(outlines))

    def _mesh(self) -> Array:
        """Lines along each axis. A fourth row says where on the other axis each one lies."""
        cells, levels = len(self.scores) - 1, self._levels
        if self.is_plane:
            levels = levels[[0, -1]]
        lines = np.concatenate([self.scores[:: cells // MESH], self.scores.T[:: cells // MESH]])
        scores = np.column_stack([lines, np.full(len(lines), np.nan)]).ravel()
        # Each line also has a corner wherever it passes a level.
        low, high = np.minimum(scores[:-1], scores[1:]), np.maximum(scores[:-1], scores[1:])
        step, level = ((low[:, None] < levels) & (levels < high[:, None])).nonzero()
        shares = (levels[level] - scores[step]) / (scores[step + 1] - scores[step])
        steps = np.concatenate([np.arange(len(scores)), step + shares])
        order = steps.argsort(kind="stable")
        scores = np.concatenate([scores, levels[level]])[order]
        line, along = np.divmod(steps[order], cells + 2)
        along, across = along * (2 / cells) - 1, line % (MESH + 1) * (2 / MESH) - 1
        z = self.vertical.normalise(self.link.mean(scores))
        z[~((levels[0] <= scores) & (scores <= levels[-1]))] = np.nan
        x, y = np.where(line <= MESH, [along, across], [across, along])
        return np.array([x, y, z, across])
