"""The canvas's text: its direct labels, its note, and the row above the plot area."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from glmviz.document.transform import Transform
from glmviz.numerics.arrays import Array
from glmviz.plots.labels.label import Label, TextLine
from glmviz.plots.labels.layout import NOTE_PADDING, LabelLayout, place_labels
from glmviz.plots.labels.placement import Box
from glmviz.plots.layers.annotations import InkText
from glmviz.plots.marks import Mark, SizeKey, Text
from glmviz.plots.theme import BODY, SMALL, Theme
from glmviz.ui.canvas.axes import EDGE, ROW, AxisTitle, Margins
from glmviz.ui.painting.annotations import label_rect
from glmviz.ui.painting.labels import (
    box_of,
    geometry_of,
    key_width,
    measure_in,
    paint_key,
    paint_label,
    paint_note,
)
from glmviz.ui.painting.marks import text_rect
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.symbols import side_of
from glmviz.ui.painting.text_layout import elided, text_size


class Labeller(NamedTuple):
    """Places and paints the text for one layout of the axes."""

    theme: Theme
    transform: Transform
    margins: Margins
    title: AxisTitle  # of the vertical axis

    @property
    def title_box(self) -> Box:
        """Above the plot area's top left corner; or just inside it, if there is no row above."""
        area, height = self.transform.area, round(ROW * self.theme.scale)
        return Box(area.left() + 4, area.top() - self.margins.top, self.title.width, height)

    @property
    def _row(self) -> QRectF:
        """The rest of the row above the plot area."""
        title = self.title_box
        left = title.right + title.height
        right = self.transform.area.right() + max(self.margins.gutter - EDGE, 0)
        return QRectF(left, title.top, right - left, title.height)

    @np.errstate(all="ignore")
    def place(
        self, marks: list[Mark], points: tuple[Array, Array], note: str, button: Box | None
    ) -> LabelLayout:
        """The note goes in the row above if it fits there, since it then hides nothing."""
        theme, transform, margins, _ = self
        texts = (text_rect(mark, theme, transform) for mark in marks if isinstance(mark, Text))
        own = (
            label_rect(m.position, m.text, theme, transform)
            for m in marks
            if isinstance(m, InkText)
        )
        taken = [box_of(rect) for rect in (*texts, *own) if rect] + [self.title_box] * (
            not margins.top
        )
        plot, measure = geometry_of(transform, theme), measure_in(theme)
        place = partial(
            place_labels, marks, plot, measure, points, margins.gutter, margins.is_small
        )
        if not note or button:
            return place(note, button, taken)
        row, padding = self._row, NOTE_PADDING.real * theme.scale
        size = SMALL if margins.is_small else BODY
        line = TextLine.measured(measure, np.inf, note, "secondary", size, False)
        if margins.top and (width := line.size.real + padding) <= row.width():
            layout = place(taken=taken)
            right = row.right() - key_width(layout.unplaced, theme)
            if margins.is_small or row.left() + width <= right:  # a small plot's key gives way
                left = max(min(plot.area.centre.real - width / 2, right - width), row.left())
                box = Box(round(left), row.top(), width, row.height() - 3)
                return layout._replace(note=Label((line,), box))
        return place(note, None, taken)

    def paint(self, painter: Painter, layout: LabelLayout, shows_row: bool = True) -> None:
        """Unless it `shows_row`, it leaves out the title and the key above the plot area."""
        title, row = self.title_box, self._row
        if shows_row or not self.margins.top:
            self.title.paint(painter, QPointF(title.left, title.centre.imag))
        for label in layout.labels.values():
            paint_label(label, painter)
        if layout.note:
            paint_note(layout.note, painter)
            if layout.note.box.top == row.top():
                row.setLeft(layout.note.box.right + 4)
        if self.margins.top and shows_row:
            side = side_of(self.transform.area, self.theme)
            key = [replace(m, side=side) if isinstance(m, SizeKey) else m for m in layout.unplaced]
            paint_key(key, painter, row)

    def paint_caption(self, painter: Painter, versions: tuple[str, ...]) -> None:
        """Paints the longest version that fits, in the topmost row."""
        if versions:
            theme, title = self.theme, self.title_box
            width = self._row.right() - title.left
            fitting = (text for text in versions if text_size(theme, text, SMALL).width() <= width)
            text = next(fitting, None) or elided(theme, versions[-1], width, SMALL)
            at = QPointF(title.left, title.top - self.margins.caption / 2)
            painter.draw_text(at, text, (0, 0.5), "secondary", SMALL)
