"""A lesson's title, and a dot for each of its steps."""

import html
from functools import partial

from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from glmviz.lessons.lesson import Lesson
from glmviz.plots.theme import SMALL, SPACING
from glmviz.ui.painting.painter import Painter
from glmviz.ui.widgets.buttons import ROUND, Button, Colours, Style
from glmviz.ui.widgets.labels import Label
from glmviz.ui.widgets.layouts import hbox

DOT = Style(Colours("outline"), Colours("accent"), height=16, radius=ROUND)
DOT_RADIUS = 4.5


class Dot(Button):
    """A button for one step. It is checked once the step has been reached."""

    def __init__(self) -> None:
        super().__init__(style=DOT)
        self.setCheckable(True)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        return QSize(self.sizeHint().width() // 3, self.sizeHint().height())  # in a long lesson

    def paint_contents(self, painter: Painter, rect: QRectF, colour: str) -> None:
        radius = min(DOT_RADIUS * painter.scale, 0.4 * rect.width())
        painter.set_brush(colour)
        painter.qt.drawEllipse(rect.center(), radius, radius)


class Progress(QWidget):
    chosen = Signal(int)  # the number of a step, from 0

    def __init__(self) -> None:
        super().__init__()
        self.title = Label(colour="muted", size=SMALL)
        self.title.setMinimumWidth(1)  # it is elided where the controls need its room
        self.dots: list[Dot] = []
        self._row = hbox(spacing=0)
        self._row.addWidget(self.title, 1000)
        self._row.addSpacing(SPACING)
        self._row.addStretch(1)
        self.setLayout(self._row)

    def show_step(self, lesson: Lesson, number: int) -> None:
        self.title.setText(lesson.title)
        self.title.setMaximumWidth(self.title.sizeHint().width())
        self.setAccessibleName(f"{lesson.title}, step {number + 1} of {len(lesson.steps)}")
        while len(self.dots) < len(lesson.steps):
            self._row.insertWidget(self._row.count() - 1, dot := Dot())
            dot.clicked.connect(partial(self._choose, len(self.dots)))
            self.dots.append(dot)
        for index, dot in enumerate(self.dots):
            dot.setVisible(index < len(lesson.steps))
            dot.setChecked(index <= number)
        for index, (dot, step) in enumerate(zip(self.dots, lesson.steps, strict=False)):
            dot.setAccessibleName(name := f"Step {index + 1}: {step.title}")
            dot.setToolTip(f"<nobr>{html.escape(name)}</nobr>")  # Qt reads it as HTML

    def _choose(self, number: int, _: bool = False) -> None:
        self.chosen.emit(number)
