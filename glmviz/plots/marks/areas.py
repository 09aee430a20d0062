"""Marks that are filled."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QPainterPath

from glmviz.fitting.data import Frame
from glmviz.numerics.arrays import Array
from glmviz.plots.marks.mark import UNSEEN, Mark, as_columns
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.polylines import polygon
from glmviz.ui.painting.style import qcolor
from glmviz.ui.painting.transform import Transform


@dataclass(eq=False)
class Band(Mark):
    x: Array
    low: Array
    high: Array
    edge: float = 0.5  # the alpha of its outline

    def paint(self, easel: Painter, transform: Transform) -> None:
        x, low, high = transform.x(self.x), transform.y(self.low), transform.y(self.high)
        if np.isnan(low.sum() + high.sum()):
            known = ~np.isnan(low + high)
            x, low, high = x[known], low[known], high[known]
        outline = polygon(np.concatenate([x, x[::-1]]), np.concatenate([low, high[::-1]]))
        # A rough fill is three times quicker, and the outline smooths its edge.
        easel.smooth(not self.edge)
        easel.brush(self.colour, self.alpha)
        easel.painter.drawPolygon(outline)
        easel.smooth(True)
        if self.edge:
            easel.stroke([(x, low), (x, high)], self.colour, 1.0, self.edge)

    def extent(self) -> tuple[Any, Any]:
        return self.x, (self.low, self.high)

    def leeway(self, transform: Transform) -> dict[str, float]:
        return {
            "x": UNSEEN / transform.per_x,
            "low": UNSEEN / transform.per_y,
            "high": UNSEEN / transform.per_y,
        }


@dataclass(eq=False)
class Region(Mark):
    """The inside of closed outlines, each an array of (x, y) rows."""

    outlines: list[Array]
    is_opaque: bool = False  # `alpha` then mixes it with the paper

    def paint(self, easel: Painter, transform: Transform) -> None:
        path = QPainterPath()
        for outline in self.outlines:
            path.addPolygon(polygon(transform.x(outline[:, 0]), transform.y(outline[:, 1])))
        easel.smooth(False)
        if self.is_opaque:
            easel.painter.fillPath(path, qcolor(easel.theme, "background"))
        easel.painter.fillPath(path, qcolor(easel.theme, self.colour, self.alpha))
        easel.smooth(True)


@dataclass(eq=False)
class Heatmap(Mark):
    """Paper stained by `amounts[k]` of `colours[k]`, on a grid whose first row is the lowest."""

    amounts: Array
    colours: Sequence[str]
    over: Frame  # the corner values lie on its corners

    def paint(self, easel: Painter, transform: Transform) -> None:
        count, rows, columns = self.amounts.shape
        roles = ["background", *self.colours]
        paper, *stains = np.array([qcolor(easel.theme, role).getRgb() for role in roles])
        mixing = ((np.array(stains) - paper) * self.alpha).astype(np.float32)
        amounts = np.fmax(self.amounts[:, ::-1], 0, dtype=np.float32).reshape(count, -1)
        channels = (mixing.T @ amounts + (paper[:, None] + 0.5).astype(np.float32)).clip(0, 255)
        red, green, blue, _ = channels.astype(np.uint32)
        pixels = 0xFF000000 | red << 16 | green << 8 | blue
        image = QImage(pixels.data, columns, rows, QImage.Format.Format_RGB32)
        target = transform.rect(self.over)
        wide, high = target.width() / (columns - 1) / 2, target.height() / (rows - 1) / 2
        easel.smooth(False)
        easel.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        easel.painter.drawImage(target.adjusted(-wide, -high, wide, high), image)
        easel.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        easel.smooth(True)

    def leeway(self, transform: Transform) -> dict[str, float]:
        return {"amounts": 1 / 255}


@dataclass(eq=False)
class Bars(Mark):
    """Rectangles centred on `x`, from `base` to `y`. Their `width` is in data units."""

    x: Any
    y: Any
    width: Any = 0.8
    base: Any = 0.0

    def paint(self, easel: Painter, transform: Transform) -> None:
        x, y, width, base = as_columns(self.x, self.y, self.width, self.base)
        sides = (
            transform.x(x - width / 2),
            transform.y(y),
            transform.x(x + width / 2),
            transform.y(base),
        )
        colour = qcolor(easel.theme, self.colour, self.alpha)
        for left, top, right, bottom in zip(*(side.tolist() for side in sides), strict=True):
            if not math.isnan(left + top + right + bottom):
                box = QRectF(left, top, right - left, bottom - top)
                easel.painter.fillRect(box.normalized(), colour)

    def extent(self) -> tuple[Any, Any]:
        x, y, width, base = as_columns(self.x, self.y, self.width, self.base)
        return (x - width / 2, x + width / 2), (y, base)
