"""Small pictures of the models and the bases, drawn from their own functions."""

from functools import cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt

from glmviz.fitting import Model, Rect
from glmviz.fitting.registry import KINDS
from glmviz.numerics.arrays import Array
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.primitives import polygon

X = np.linspace(-1, 1, 41)
MAX_ASPECT_RATIO = 1.8


class Sketch(NamedTuple):
    """Curves over X, and optionally the spread about them."""

    curves: list[Array]
    spread: tuple[Array, Array] | None = None
    is_discrete: bool = False  # the spread is then drawn as stems

    def paint(self, painter: Painter, rect: QRectF, colour: str) -> None:
        every = np.array([*self.curves, *(self.spread or ())])
        width = min(rect.width(), max(MAX_ASPECT_RATIO * rect.height(), 30 * painter.scale))
        x = rect.center().x() + X * width / 2
        y = rect.bottom() - (every - every.min()) / (np.ptp(every) or 1) * rect.height()
        if self.spread and self.is_discrete:
            painter.set_pen(colour, 2, alpha=0.25)
            for n in range(2, len(x), 6):
                painter.qt.drawLine(QLineF(x[n], y[-2, n], x[n], y[-1, n]))
        elif self.spread:
            painter.set_brush(colour, 0.15)
            painter.qt.drawPolygon(polygon(np.r_[x, x[::-1]], np.r_[y[-2], y[-1, ::-1]]))
        painter.set_pen(colour, 1.6)
        pen = painter.qt.pen()
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        painter.qt.setPen(pen)
        for curve in y[: len(self.curves)]:
            painter.qt.drawPolyline(polygon(x, curve))


@cache
def model_sketch(name: str) -> Sketch:
    """How a model's prediction depends on the score, with one standard deviation about it."""
    kind = KINDS[name]
    if not kind.has_likelihood:
        return Sketch([(X > 0).astype(float)])
    if kind.family is None:
        odds = np.exp([-9 * X - 4, 0 * X, 9 * X - 4])
        return Sketch(list(odds / odds.sum(axis=0)))
    family = kind.family
    if family.is_binary:
        return Sketch([family.link.mean(6 * X)])
    mean = family.link.mean(1.5 * X + 1)
    sd = np.sqrt(family.noise_variance(mean, family.example.noise or 0.0))
    return Sketch([mean], (np.maximum(mean - sd, family.lowest), mean + sd), family.is_discrete)


@cache
def basis_sketch(name: str) -> Sketch:
    """The middle one of a few of the basis's functions."""
    design = Model(basis=name, degree=3, centres=7).basis_on(Rect()).design(X[:, None])
    return Sketch([design[:, design.shape[1] // 2]])
