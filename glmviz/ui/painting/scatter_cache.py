"""Caches many points as an image, in which only the tiles that changed are drawn again."""

import math
from collections.abc import Sequence
from operator import is_not

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from glmviz.document.transform import Transform
from glmviz.numerics.arrays import Array
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.symbols import Sprites, draw_symbols, radius_for, side_of, sprites

Columns = tuple[Array, Array, Array]  # x, y and style

MAX_UNCACHED = 500  # up to this many, drawing them all is quicker than caching an image
MAX_PATHS = 20_000  # in a PDF; more go in as an image
CULL_ABOVE = 60_000  # past this many, only the top one of those on the same pixel is drawn
CULL_COARSELY_ABOVE = 200_000  # and past this many, of those on the same 2 × 2 pixels


class ScatterCache:
    def __init__(self) -> None:
        self._key: tuple[object, ...] | None = None
        self._points: Columns = (np.empty(0),) * 3
        self._cached_tiles: Array | None = None
        self._pixels = self._scratch = np.empty((0, 0), dtype=np.uint32)

    def update(self, transform: Transform, x: Array, y: Array, styles: Array) -> QRectF | None:
        """Updates the image for a few changed, added or erased points.

        Returns the rectangle to repaint, or None if `paint` has to draw the whole image again.
        """
        if self._key is None or self._key[:3] != _geometry_key(styles, transform):
            return None
        points = x, y, styles
        find_tiles = self._erased_tiles if len(x) < len(self._points[0]) else self._changed_tiles
        if (touched := find_tiles(points)) is None:
            return None
        self._points = points
        return self._redraw(touched) if len(touched) else QRectF()

    def paint(
        self, painter: Painter, transform: Transform, x: Array, y: Array, styles: Array
    ) -> None:
        radius = radius_for(len(x), side_of(transform.area, painter.theme), _any_style(styles))
        if len(x) <= (MAX_UNCACHED if painter.is_raster else MAX_PATHS):
            draw_symbols(painter, transform.x(x), transform.y(y), styles, radius)
            self._key = None
            return
        ratio = painter.pixel_ratio if painter.is_raster else _pdf_pixel_ratio(len(x))
        sheet = sprites(painter.theme, radius, ratio)
        key, points = (*_geometry_key(styles, transform), sheet, ratio), (x, y, styles)
        if key != self._key:
            self._allocate(sheet, transform, ratio, coarse=len(x) > CULL_COARSELY_ABOVE)
        if key != self._key or any(map(is_not, self._points, points)):
            self._key, self._points, self._cached_tiles = key, points, None
            self._pixels[:] = 0
            self._draw(self._pixels, *self._to_pixels(x, y), styles)
        qt = painter.qt
        qt.save()
        qt.scale(1 / ratio, 1 / ratio)
        qt.drawImage(QPointF(-sheet.cell, -sheet.cell), _image_of(self._pixels))
        qt.restore()

    def _allocate(self, sheet: Sprites, transform: Transform, ratio: float, coarse: bool) -> None:
        """Allocates the image: whole tiles, each a sprite wide, with a border of one tile."""
        self._sprites, self._transform, self._pixel_ratio = sheet, transform, ratio
        self._step = 2 if coarse else 1
        rows = int(transform.area.bottom() * ratio) // sheet.cell + 4
        columns = int(transform.area.right() * ratio) // sheet.cell + 4
        self._shape = rows, columns
        if self._pixels.shape != (size := (rows * sheet.cell, columns * sheet.cell)):
            self._pixels, self._scratch = np.empty((2, *size), dtype=np.uint32)

    def _to_pixels(self, x: Array, y: Array) -> tuple[Array, Array]:
        """The points' pixels in the image. One out of view goes on the border, which is hidden."""
        transform, cell, mapped = self._transform, self._sprites.cell, []
        height, width = self._pixels.shape
        sides = (
            (x, transform.viewport.left, transform.x_scale, transform.left, width),
            (y, transform.viewport.top, -transform.y_scale, transform.top, height),
        )
        for values, origin, scale, start, size in sides:
            pixels = (values - origin) * (scale * self._pixel_ratio)
            pixels += start * self._pixel_ratio + cell + 0.5
            whole = pixels.clip(cell // 2, size - cell, out=pixels).astype(np.int32)
            mapped.append(whole & -self._step)
        return mapped[0], mapped[1]

    def _tiles(self) -> Array:
        """Each point's tile, computed when a point first changes."""
        if self._cached_tiles is None:
            self._cached_tiles = self._tile_of(*self._points[:2])
        return self._cached_tiles

    def _tile_of(self, x: Array, y: Array) -> Array:
        """The tile that holds each sprite's top left corner."""
        px, py = self._to_pixels(x, y)
        cell = self._sprites.cell
        rows, columns = ((np.maximum(side - cell // 2, 0)) // cell for side in (py, px))
        tiles: Array = (rows * self._shape[1] + columns).astype(np.intp)  # the quickest index
        return tiles

    def _draw(self, pixels: Array, px: Array, py: Array, styles: Array) -> None:
        if len(self._points[0]) > CULL_ABOVE:
            indices = (py * pixels.shape[1] + px).astype(np.intp)
            order = np.arange(len(px), dtype=np.int32)
            top = np.empty(pixels.size, dtype=np.int32)
            top[indices] = order
            shown = (top.take(indices) == order).nonzero()[0]
            px, py, styles = px[shown], py[shown], styles[shown]
        image = _image_of(pixels)
        with QPainter(image) as qt:
            self._sprites.draw(qt, px, py, styles)

    def _changed_tiles(self, points: Columns) -> Array | None:
        """The tiles that points have left, entered or changed in. None, if too many have."""
        (x, y, _), known = points, len(self._points[0])
        changed = _changed_rows(self._points, points)
        if len(changed) > len(x) // 20:
            return None
        if not len(changed):
            return changed
        tiles = self._tiles()
        before, after = tiles[changed[changed < known]], self._tile_of(x[changed], y[changed])
        if len(x) > known:
            self._cached_tiles = tiles = np.append(tiles, after[known - len(x) :])
        tiles[changed] = after
        return np.concatenate([before, after])

    def _erased_tiles(self, points: Columns) -> Array | None:
        """The changed tiles after erasing. Rows shift, so they are paired within each tile."""
        if len(points[0]) > CULL_COARSELY_ABOVE:  # pairing so many takes longer than drawing them
            return None
        before, after, size = self._tiles(), self._tile_of(*points[:2]), math.prod(self._shape)
        is_kept = np.bincount(before, minlength=size) == np.bincount(after, minlength=size)
        old, new = (is_kept.take(tiles).nonzero()[0] for tiles in (before, after))
        changed = _changed_rows([c.take(old) for c in self._points], [c.take(new) for c in points])
        if len(new) - len(changed) < 0.8 * len(before):
            return None
        self._cached_tiles = after
        return np.concatenate([(~is_kept).nonzero()[0], before[old[changed]], after[new[changed]]])

    def _redraw(self, touched: Array) -> QRectF:
        """Redraws all that a sprite in these tiles could cover, and returns its bounding box."""
        (x, y, styles), (rows, columns) = self._points, self._shape
        neighbours = np.array([0, 1, columns, columns + 1])  # a sprite covers up to four tiles
        dirty = (touched[:, None] + neighbours).ravel()
        if len(touched) > 8:
            dirty = np.unique(dirty)
        is_near = np.zeros(rows * columns, dtype=bool)
        is_near[dirty[:, None] - neighbours] = True
        near = is_near.take(self._tiles()).nonzero()[0]

        # Neighbours overlap clean tiles, so draw on a scratch image and copy the dirty ones back.
        cell = self._sprites.cell
        tiles = dirty // columns, slice(None), dirty % columns
        scratch = self._scratch.reshape(rows, cell, columns, cell)
        scratch[tiles] = 0
        px, py = self._to_pixels(x[near], y[near])
        self._draw(self._scratch, px, py, styles[near])
        self._pixels.reshape(scratch.shape)[tiles] = scratch[tiles]
        tile_rows, tile_columns = tiles[0].tolist(), tiles[2].tolist()
        side = cell / self._pixel_ratio
        first = QPointF(min(tile_columns) - 1, min(tile_rows) - 1)  # the image starts a tile early
        return QRectF(first * side, QPointF(max(tile_columns), max(tile_rows)) * side)


def _any_style(styles: Array) -> int:
    """If one point has a shade or a size, they all have."""
    return int(styles[0]) if len(styles) else 0


def _geometry_key(styles: Array, transform: Transform) -> tuple[object, ...]:
    """The cache key's part that depends on the number of points and on the transform."""
    points = len(styles)
    limits = [points > limit for limit in (MAX_UNCACHED, CULL_ABOVE, CULL_COARSELY_ABOVE)]
    return (
        (radius_for(points, style=_any_style(styles)), limits),
        transform.viewport,
        transform.area,
    )


def _changed_rows(before: Sequence[Array], after: Sequence[Array]) -> Array:
    """The rows that differ, or were added."""
    known = len(before[0])
    differs = np.zeros(len(after[0]), dtype=bool)
    differs[known:] = True
    for old, new in zip(before, after, strict=True):
        if old is not new:
            differs[:known] |= old != new[:known]
    return differs.nonzero()[0]


def _pdf_pixel_ratio(points: int) -> float:
    """The image's resolution in a PDF. Larger symbols need a finer one."""
    return 3.0 if points <= CULL_ABOVE else 1.5 if points <= CULL_COARSELY_ABOVE else 1.0


def _image_of(pixels: Array) -> QImage:
    """A QImage that shares the array's memory."""
    height, width = pixels.shape
    return QImage(pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied)
