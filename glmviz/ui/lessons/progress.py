"""A lesson's title, and a dot for each of its steps."""

import html
from functools import partial

from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from glmviz.plots.theme import SMALL, SPACING
from glmviz.text import tr
from glmviz.ui.lessons.student_work import StudentWork
from glmviz.ui.painting.icons import draw_icon
from glmviz.ui.painting.painter import Painter
from glmviz.ui.widgets.buttons import ROUND, Button, Colours, Style
from glmviz.ui.widgets.labels import Label
from glmviz.ui.widgets.layouts import hbox

DOT = Style(Colours("outline"), Colours("accent"), height=16, radius=ROUND)
DOT_RADIUS = 4.5


class Dot(Button):
    """A button for one step. It is checked once the step has been reached.

    It has a tick once the step's question is answered, and is a star once its challenge is met.
    """

    def __init__(self) -> None:
        super().__init__(style=DOT)
        self.is_answered = self.is_met = False
        self.setCheckable(True)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        return QSize(self.sizeHint().width() // 3, self.sizeHint().height())  # in a long lesson

    def paint_contents(self, painter: Painter, rect: QRectF, colour: str) -> None:
        side = min(DOT.height, rect.width() / painter.scale)
        if self.is_met:
            draw_icon(painter, "star-fill", rect.center(), side, "truth")
        elif self.is_answered:
            colour = "accent" if self.isChecked() else "muted"
            draw_icon(painter, "check-circle-fill", rect.center(), side, colour)
        else:
            radius = min(DOT_RADIUS, 0.4 * side) * painter.scale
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

    def show_step(self, work: StudentWork, number: int) -> None:
        lesson, name = work.lesson, " ".join(work.work.name.split())
        self.title.setText(f"{name} · {lesson.title}" if name else lesson.title)
        self.title.setMaximumWidth(self.title.sizeHint().width())
        self.setAccessibleName(
            tr(
                "{title}, step {number} of {count}",
                title=lesson.title,
                number=number + 1,
                count=len(lesson.steps),
            )
        )
        while len(self.dots) < len(lesson.steps):
            self._row.insertWidget(self._row.count() - 1, dot := Dot())
            dot.clicked.connect(partial(self._choose, len(self.dots)))
            self.dots.append(dot)
        for index, dot in enumerate(self.dots):
            dot.setVisible(index < len(lesson.steps))
            dot.setChecked(index <= number)
        for index, (dot, step) in enumerate(zip(self.dots, lesson.steps, strict=False)):
            dot.is_answered, dot.is_met = work.is_answered(index), index in work.met
            notes = [tr("Answered")] * dot.is_answered + [tr("Challenge met")] * dot.is_met
            dot.setAccessibleName(
                name := " · ".join(
                    [tr("Step {number}: {title}", number=index + 1, title=step.title), *notes]
                )
            )
            dot.update()
            dot.setToolTip(f"<nobr>{html.escape(name)}</nobr>")  # Qt reads it as HTML

    def _choose(self, number: int, _: bool = False) -> None:
        self.chosen.emit(number)
