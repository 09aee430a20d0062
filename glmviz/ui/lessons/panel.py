"""The lesson's panel, above the inspector: where we are, the buttons, and what the step says."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QMarginsF, QObject, QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QHBoxLayout,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from glmviz.document.render_context import RenderContext
from glmviz.lessons.lesson import Lesson, Page
from glmviz.lessons.prose import Prose, plain
from glmviz.plots.blocks import Block, Paragraph
from glmviz.ui.block_widget import BlockWidget
from glmviz.ui.icons import icon_size
from glmviz.ui.lessons.passage import Callout, blocks_of
from glmviz.ui.painting.style import qfont
from glmviz.ui.widgets.controls import keep_focus_on_canvas
from glmviz.ui.widgets.scroll_area import ScrollArea

WIDTH = 332
_COLOURS = {"Predict": "step", "Answer": "truth", "Try": "accent"}


def _said(page: Page) -> list[tuple[str, Prose]]:
    """Each passage with its heading. The answer takes the text's place, to leave room below."""
    step = page.step
    if page.is_pending:
        return [("", step.text), ("Predict", step.question)]
    first = [("", step.question), ("Answer", step.answer)] if page.is_answer else [("", step.text)]
    return first + [("Try", step.to_try)] * bool(step.to_try)


class _Reading(ScrollArea):
    """As tall as its text, where there is the room."""

    def __init__(self, board: BlockWidget) -> None:
        super().__init__(board)
        self.setAccessibleName("Lesson text")
        keep_focus_on_canvas(self)

    def sizeHint(self) -> QSize:
        return QSize(0, self.content.minimumHeight())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.updateGeometry()
        return super().eventFilter(watched, event)


class Panel(QWidget):
    def __init__(self, context: RenderContext, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.context = context
        self.setAccessibleName("Lesson")
        self.heading = BlockWidget(context, "window", QMarginsF(), auto_height=True)
        self.board = BlockWidget(context, "background", QMarginsF(9, 9, 9, 9), auto_height=True)
        self.reading = _Reading(self.board)
        self.forward = QPushButton()
        self.forward.clicked.connect(actions["next"].trigger)
        self.forward.setToolTip(actions["next"].toolTip())
        self.buttons = {name: QToolButton(autoRaise=True) for name in ("back", "reset", "leave")}
        for name, button in self.buttons.items():
            button.setDefaultAction(actions[name])
            button.setAccessibleName(actions[name].text())
        keep_focus_on_canvas(self.forward, *self.buttons.values())

        # The buttons are above the text, so that they stay under the mouse from step to step.
        row = QHBoxLayout()
        row.setSpacing(3)
        row.addWidget(self.buttons["back"])
        row.addWidget(self.forward, 1)
        row.addWidget(self.buttons["reset"])
        row.addWidget(self.buttons["leave"])
        top = QVBoxLayout()
        top.setContentsMargins(5, 6, 5, 6)
        top.setSpacing(4)
        top.addLayout(row)
        top.addWidget(self.heading)
        column = QVBoxLayout(self)
        column.setContentsMargins(5, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(top)
        column.addWidget(self.reading)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        context.theme_changed.connect(self._size_to_theme)
        self._size_to_theme()

    def _size_to_theme(self) -> None:
        theme = self.context.theme
        for button in self.buttons.values():
            button.setIconSize(icon_size(theme))
        self.forward.setFont(qfont(theme, bold=True))
        self.setMaximumWidth(round(WIDTH * theme.scale))

    def sizeHint(self) -> QSize:
        return QSize(self.maximumWidth(), super().sizeHint().height())

    def show_page(self, lesson: Lesson, page: Page, following: str) -> None:
        """`following` is the title of the next lesson, if there is one."""
        where = f"{lesson.title}  ·  {page.number + 1} of {len(lesson.steps)}"
        blocks: list[Block] = [Paragraph(page.step.title, size=17, bold=True)]
        for heading, prose in _said(page):
            if heading:
                blocks.append(Callout(heading, prose, _COLOURS[heading]))
            else:
                blocks += blocks_of(prose, "muted" if page.is_answer else "foreground")
        forward = "Show the answer" if page.is_pending else "Next"
        if page.number == len(lesson.steps) - 1 and not page.is_pending:
            forward = "Next lesson" if following else "Finish"
            blocks += [Paragraph(f"Next lesson: {following}", "muted", 12)] * bool(following)
        self.heading.show_blocks([Paragraph(where, "muted", 12)])
        self.board.show_blocks(blocks)
        self.forward.setText(forward)
        self.reading.verticalScrollBar().setValue(0)
        self.reading.updateGeometry()
        aloud = [f"{heading} {plain(prose)}".strip() for heading, prose in _said(page)]
        self.reading.setAccessibleDescription("\n".join([where, page.step.title, *aloud]))
