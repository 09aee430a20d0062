"""Paints a derivation. Its layout allows for every line, so none moves when the next appears."""

from PySide6.QtCore import QPointF, QRectF

from glmviz.plots.derivation import Derivation
from glmviz.plots.theme import CONTROL_RADIUS, SMALL
from glmviz.ui.painting.blocks import paint_block
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import elided, text_size
from glmviz.ui.painting.typesetting import draw_formula, formula_bounds

MIN_SIZE, MAX_SIZE = 13, 28  # of the formulae, in unscaled pixels
# In ems of the formulae.
ROW_HEIGHT, NUMBER_WIDTH, REASON_GAP, REASON_SIZE = 1.95, 1.9, 1.6, 0.7


def _formula(painter: Painter, latex: str, x: float, middle: float, em: float) -> None:
    """Paints it from `x`, with its equals sign at the height `middle`."""
    bounds = formula_bounds(latex)
    corner = QPointF(x, middle + (0.26 + bounds.top()) * em)
    draw_formula(painter, latex, QRectF(corner, bounds.size() * em), "foreground")


@paint_block.register
def _paint_derivation(block: Derivation, painter: Painter, rect: QRectF) -> None:
    theme, scale, lines = painter.theme, painter.scale, [block.goal, *block.lines]
    rights = [rf"= {line.right}" for line in lines]
    left = NUMBER_WIDTH + max(formula_bounds(line.left).width() for line in lines if line.left)
    equations = left + 0.3 + max(formula_bounds(right).width() for right in rights)
    longest = max(text_size(theme, line.reason, SMALL).width() for line in lines) / scale
    width = equations + REASON_GAP + 1.05 * REASON_SIZE * longest / SMALL + 0.5

    def largest(ems: float, height: float) -> float:
        by_height = max(height / (ROW_HEIGHT * len(lines)), MIN_SIZE * scale)
        return min(MAX_SIZE * scale, rect.width() / ems, by_height)

    em = largest(width, rect.height())
    size = max(REASON_SIZE * em / scale, SMALL)  # of the reasons, which must stay legible
    width = equations + REASON_GAP + 1.05 * size * scale / em * longest / SMALL + 0.5
    if not (has_reasons := width * em <= rect.width() + 1):  # then only the newest line's shows
        reason = elided(theme, lines[block.shown].reason, rect.width(), SMALL)
        at = QPointF(rect.center().x(), rect.bottom())
        rect = rect.adjusted(0, 0, 0, -painter.draw_text(at, reason, (0.5, 1), size=SMALL).height())
        em = largest(width := equations + 0.5, rect.height())

    # Where they do not all fit, the earliest lines give way.
    height = ROW_HEIGHT * em
    count = min(max(int(rect.height() / height + 1e-6), 2), len(lines))
    first = max(block.shown - count + 2, 1)
    x, top = rect.center().x() - width * em / 2, rect.center().y() - count * height / 2
    for place, number in enumerate([0, *range(first, first + count - 1)]):
        row = QRectF(x, top + place * height, width * em, height)
        middle = row.center().y()
        if number == block.shown:
            painter.set_brush("window")
            painter.qt.drawRoundedRect(row, CONTROL_RADIUS * scale, CONTROL_RADIUS * scale)
        if number:
            at = QPointF(x + 0.7 * em, middle)
            painter.draw_text(at, str(number), (0.5, 0.5), "muted", size)
        else:
            painter.fill_rect(QRectF(x, round(row.bottom()) - 2, row.width(), 1), "outline")
        if number > block.shown:
            continue
        if own := lines[number].left:
            _formula(painter, own, x + (left - formula_bounds(own).width()) * em, middle, em)
        _formula(painter, rights[number], x + (left + 0.3) * em, middle, em)
        if has_reasons:
            at = QPointF(x + (equations + REASON_GAP) * em, middle)
            colour = "foreground" if number == block.shown else "muted"
            painter.draw_text(at, lines[number].reason, (0, 0.5), colour, size)
