"""Small pictures of the models and the bases, drawn from their own functions."""

from functools import cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt

from glmviz.fitting import Frame, Model
from glmviz.fitting.registry import KINDS
from glmviz.models.families.family import Family
from glmviz.numerics.arrays import Array
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.primitives import polygon

X = np.linspace(-1, 1, 41)
MAX_ASPECT_RATIO = 1.8
DRAWS = 3000


class Sketch(NamedTuple):
    """Curves over evenly spaced values."""

    curves: list[Array]
    is_discrete: bool = False  # it is then drawn as stems

    def paint(self, painter: Painter, rect: QRectF, colour: str) -> None:
        curves = np.array(self.curves)
        width = min(rect.width(), max(MAX_ASPECT_RATIO * rect.height(), 30 * painter.scale))
        x = rect.center().x() + np.linspace(-width / 2, width / 2, curves.shape[1])
        painter.set_pen(colour, 1.6)
        pen = painter.qt.pen()
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        painter.qt.setPen(pen)
        for y in rect.bottom() - (curves - curves.min()) / (np.ptp(curves) or 1) * rect.height():
            if self.is_discrete:
                for at, top in zip(x, y, strict=True):
                    painter.qt.drawLine(QLineF(at, rect.bottom() + 0.01, at, top))
            else:
                painter.qt.drawPolyline(polygon(x, y))


def _distribution(family: Family) -> Sketch:
    """A histogram of draws from the family. Its density would load SciPy, and slow the launch."""
    draws = family.draw(np.full(DRAWS, 3.0), family.example.noise or 0.0, np.random.default_rng(0))
    if family.is_discrete:
        return Sketch([np.bincount(draws.astype(int))[:9]], is_discrete=True)
    counts, _ = np.histogram(draws, len(X), (0, 9))
    return Sketch([np.convolve(counts, np.hanning(9), "same")])


@cache
def model_sketch(name: str) -> Sketch:
    """A model's prediction against its score; or its distribution, if that is all that differs."""
    kind = KINDS[name]
    if not kind.has_likelihood:
        return Sketch([(X > 0).astype(float)])
    if kind.family is None:
        odds = np.exp([-9 * X - 4, 0 * X, 9 * X - 4])
        return Sketch(list(odds / odds.sum(axis=0)))
    links = [type(each.family.link) for each in KINDS.values() if each.family]
    if links.count(type(kind.family.link)) > 1:
        return _distribution(kind.family)
    return Sketch([kind.family.link.mean(6 * X)])


@cache
def basis_sketch(name: str) -> Sketch:
    """The middle one of a few of the basis's functions."""
    design = Model(basis=name, degree=3, centres=7).basis_on(Frame()).design(X[:, None])
    return Sketch([design[:, design.shape[1] // 2]])
