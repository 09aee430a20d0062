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

# Bands. Where a surface folds out of sight its outline shows them, so a curved one needs more.
FEW_BANDS, MANY_BANDS = 24, 64
MESH = 8  # squares along each side. A grid has a multiple of this many cells.
NO_PLACES = np.empty((3, 0))
HUGE = 1e300
SECTION_STEPS = 192


class Link(Protocol):
    """An increasing map from scores to heights, and its inverse."""

    def mean(self, z: Array) -> Array: ...
    def score(self, h: Array) -> Array: ...


class Band(NamedTuple):
    height: float  # of its middle
    rings: list[slice]  # its closed outlines, in the height field's `corners`


@cache
def floor_grid(cells: int) -> Grid:
    return Grid(Rect(), cells + 1, cells + 1)


def inside(line: Array) -> Array:
    """The line, broken where it is outside the cube."""
    return np.where((np.abs(line) <= 1 + 1e-9).all(axis=0), line, np.nan)


def _heights(bands: int) -> Array:
    """Those between the bands. There is one more near each end, where a probability flattens."""
    return np.array([-1, -0.999, -0.98, *np.linspace(-1, 1, bands + 1)[1:-1], 0.98, 0.999, 1])


class HeightField:
    """Lines are broken at a column of NaN."""

    def __init__(self, scores: Array, link: Link, vertical: Scale, is_plane: bool = False) -> None:
        """`scores` are on a square grid over the floor. `vertical` maps heights to the cube."""
        self.scores = np.fmin(np.fmax(scores, -HUGE), HUGE)
        self.link, self.vertical, self.is_plane = link, vertical, is_plane
        self.grid = floor_grid(len(scores) - 1)
        self.is_flat = len(scores) == MESH + 1  # only scores that are a plane have so coarse a grid
        self._heights = _heights(FEW_BANDS if self.is_flat else MANY_BANDS)
        self._levels = levels = np.fmax(link.score(vertical.to_data(self._heights)), -np.inf)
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

    def section(self, y: float) -> Array:
        """The line on it along the x axis at this y, where that is inside the cube."""
        x = np.linspace(-1, 1, SECTION_STEPS + 1)
        return inside(np.array([x, np.full_like(x, y), self.height_at(x, np.array(y))]))

    def contours(self, *scores: float) -> Array:
        return self.raised(self.grid.lines(self.scores, *filter(np.isfinite, scores)))

    def _bands(self) -> tuple[list[Band], Array]:
        bands, outlines, start = [], [NO_PLACES[:2].T], 0
        middles = ((self._heights[1:] + self._heights[:-1]) / 2).tolist()
        for number, points, offsets in self.grid.bands(self.scores, self._levels.tolist()):
            ends = [start + offset for offset in offsets]
            bands.append(Band(middles[number], [*map(slice, ends, ends[1:])]))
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
        crossing = (levels.searchsorted(low) != levels.searchsorted(high)).nonzero()[0]
        step, level = ((low[crossing, None] < levels) & (levels < high[crossing, None])).nonzero()
        step = crossing[step]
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
