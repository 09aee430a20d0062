"""Measures and paints formulae that stand alone."""

from PySide6.QtCore import QPointF, QRectF

from glmviz.ui.painting.formula import typeset
from glmviz.ui.painting.painter import Painter


def formula_bounds(latex: str) -> QRectF:
    """A formula's bounding box in ems, with the origin at the start of its baseline."""
    return typeset(latex).bounds


def draw_formula(painter: Painter, latex: str, rect: QRectF, colour: str) -> None:
    """Paints a formula as large as `rect`, which has the shape of its bounds."""
    formula = typeset(latex)
    if formula.bounds.width() > 0 and rect.width() > 0:
        em = round(rect.width() / formula.bounds.width(), 2)
        origin = QPointF(rect.left(), round(rect.top() - formula.bounds.top() * em))
        formula.draw(painter.qt, origin, em, painter.theme, colour)
