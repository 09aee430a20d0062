"""Many points, kept as an image in which only the tiles that changed are drawn again."""

import math
from operator import is_not

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from glmviz.numerics.arrays import Array
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.symbols import Sprites, draw_symbols, radius_for, sprites
from glmviz.ui.painting.transform import Transform

Columns = tuple[Array, Array, Array]  # x, y and style

FEW = 500  # up to this many, drawing them all is quicker than keeping an image
MAX_OUTLINES = 20_000  # in a PDF; more go in as an image
PILED = 60_000  # past this many, only the top one of those on the same pixel is drawn
COARSE = 200_000  # and past this many, of those on the same 2 × 2 pixels


class ScatterCache:
    def __init__(self) -> None:
        self._setting: tuple[object, ...] | None = None
        self._points: Columns = (np.empty(0),) * 3
        self._known_tiles: Array | None = None
        self._pixels = self._scratch = np.empty((0, 0), dtype=np.uint32)

    def patch(self, transform: Transform, x: Array, y: Array, styles: Array) -> QRectF | None:
        """Mend the image for a few changed, added or erased points, and give the place to repaint.

        None leaves it to be drawn afresh.
        """
        if self._setting is None or self._setting[:3] != (
            _manner(len(x)),
            transform.view,
            transform.area,
        ):
            return None
        points = x, y, styles
        follow = self._follow_erasing if len(x) < len(self._points[0]) else self._follow_changes
        if (touched := follow(points)) is None:
            return None
        self._points = points
        return self._redraw(touched) if len(touched) else QRectF()

    def paint(
        self, easel: Painter, transform: Transform, x: Array, y: Array, styles: Array
    ) -> None:
        radius = radius_for(len(x))
        if len(x) <= (FEW if easel.is_raster else MAX_OUTLINES):
            draw_symbols(easel, transform.x(x), transform.y(y), styles, radius)
            self._setting = None
            return
        density = easel.density if easel.is_raster else _density_in_print(len(x))
        kit = sprites(easel.theme, radius * easel.scale * density)
        setting, points = (
            (_manner(len(x)), transform.view, transform.area, kit, density),
            (x, y, styles),
        )
        if setting != self._setting:
            self._start(kit, transform, density, coarse=len(x) > COARSE)
        if setting != self._setting or any(map(is_not, self._points, points)):
            self._setting, self._points, self._known_tiles = setting, points, None
            self._pixels[:] = 0
            self._stamp(self._pixels, *self._placed(x, y), styles, piled=len(x) > PILED)
        painter = easel.painter
        painter.save()
        painter.scale(1 / density, 1 / density)
        painter.drawImage(QPointF(-kit.cell, -kit.cell), _image_of(self._pixels))
        painter.restore()

    def _start(self, kit: Sprites, transform: Transform, density: float, coarse: bool) -> None:
        """The image is a whole number of tiles, each a sprite wide, with a spare one all round."""
        self._kit, self._to, self._density, self._grain = (
            kit,
            transform,
            density,
            2 if coarse else 1,
        )
        rows = int(transform.area.bottom() * density) // kit.cell + 4
        columns = int(transform.area.right() * density) // kit.cell + 4
        self._shape = rows, columns
        if self._pixels.shape != (size := (rows * kit.cell, columns * kit.cell)):
            self._pixels, self._scratch = np.empty((2, *size), dtype=np.uint32)

    def _placed(self, x: Array, y: Array) -> tuple[Array, Array]:
        """Pixels of the image. A point out of view is parked on the border, which never shows."""
        transform, cell, placed = self._to, self._kit.cell, []
        sides = (
            (x, transform.view.left, transform.per_x, transform.left),
            (y, transform.view.top, -transform.per_y, transform.top),
        )
        for (values, origin, per, start), size in zip(sides, self._pixels.shape[::-1], strict=True):
            pixels = (values - origin) * (per * self._density)
            pixels += start * self._density + cell + 0.5
            whole = pixels.clip(cell // 2, size - cell, out=pixels).astype(np.int32)
            placed.append(whole & -self._grain)
        return placed[0], placed[1]

    def _tiles(self) -> Array:
        """Each point's, worked out when one first changes."""
        if self._known_tiles is None:
            self._known_tiles = self._tile_of(*self._points[:2])
        return self._known_tiles

    def _tile_of(self, x: Array, y: Array) -> Array:
        """The tile that holds each sprite's top left corner."""
        horizontal, down = self._placed(x, y)
        cell = self._kit.cell
        rows, columns = ((np.maximum(side - cell // 2, 0)) // cell for side in (down, horizontal))
        tiles: Array = (rows * self._shape[1] + columns).astype(np.intp)  # the quickest index
        return tiles

    def _stamp(
        self, pixels: Array, horizontal: Array, down: Array, styles: Array, piled: bool
    ) -> None:
        if piled:
            spots = (down * pixels.shape[1] + horizontal).astype(np.intp)
            order = np.arange(len(horizontal), dtype=np.int32)
            top = np.empty(pixels.size, dtype=np.int32)
            top[spots] = order
            shown = (top.take(spots) == order).nonzero()[0]
            horizontal, down, styles = horizontal[shown], down[shown], styles[shown]
        image = _image_of(pixels)
        with QPainter(image) as painter:
            self._kit.stamp(painter, horizontal, down, styles)

    def _follow_changes(self, points: Columns) -> Array | None:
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
            self._known_tiles = tiles = np.append(tiles, after[known - len(x) :])
        tiles[changed] = after
        return np.concatenate([before, after])

    def _follow_erasing(self, points: Columns) -> Array | None:
        """Erasing shifts the rows. Those in the tiles that have kept their count still pair up."""
        if len(points[0]) > COARSE:  # pairing so many takes longer than drawing them
            return None
        before, after, size = self._tiles(), self._tile_of(*points[:2]), math.prod(self._shape)
        is_kept = np.bincount(before, minlength=size) == np.bincount(after, minlength=size)
        old, new = (is_kept.take(tiles).nonzero()[0] for tiles in (before, after))
        changed = _changed_rows(_taken(self._points, old), _taken(points, new))
        if len(new) - len(changed) < 0.8 * len(before):
            return None
        self._known_tiles = after
        return np.concatenate([(~is_kept).nonzero()[0], before[old[changed]], after[new[changed]]])

    def _redraw(self, touched: Array) -> QRectF:
        """Whatever a sprite in these tiles could cover. It gives a box round that."""
        (x, y, styles), (rows, columns) = self._points, self._shape
        reach = np.array([0, 1, columns, columns + 1])  # a sprite covers up to four tiles
        dirty = (touched[:, None] + reach).ravel()
        if len(touched) > 8:
            dirty = np.unique(dirty)
        is_near = np.zeros(rows * columns, dtype=bool)
        is_near[dirty[:, None] - reach] = True
        near = is_near.take(self._tiles()).nonzero()[0]

        # Neighbours spill over into clean tiles, so draw aside and copy only the dirty ones back.
        cell = self._kit.cell
        tiles = dirty // columns, slice(None), dirty % columns
        scratch = self._scratch.reshape(rows, cell, columns, cell)
        scratch[tiles] = 0
        horizontal, down = self._placed(x[near], y[near])
        self._stamp(self._scratch, horizontal, down, styles[near], piled=len(x) > PILED)
        self._pixels.reshape(scratch.shape)[tiles] = scratch[tiles]
        downs, acrosses, side = tiles[0].tolist(), tiles[2].tolist(), cell / self._density
        first = QPointF(min(acrosses) - 1, min(downs) - 1)  # the image starts a tile early
        return QRectF(first * side, QPointF(max(acrosses), max(downs)) * side)


def _manner(points: int) -> object:
    """How so many points are drawn."""
    return radius_for(points), points > FEW, points > PILED, points > COARSE


def _taken(points: Columns, rows: Array) -> Columns:
    x, y, styles = points
    return x.take(rows), y.take(rows), styles.take(rows)


def _changed_rows(before: Columns, after: Columns) -> Array:
    """Added rows among them."""
    known = len(before[0])
    differs = np.zeros(len(after[0]), dtype=bool)
    differs[known:] = True
    for old, new in zip(before, after, strict=True):
        if old is not new:
            differs[:known] |= old != new[:known]
    return differs.nonzero()[0]


def _density_in_print(points: int) -> float:
    """Symbols need finer pixels than a screen's; specks in a pile do not."""
    return 3.0 if points <= PILED else 1.5 if points <= COARSE else 1.0


def _image_of(pixels: Array) -> QImage:
    """It shares their memory."""
    height, width = pixels.shape
    return QImage(pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied)
