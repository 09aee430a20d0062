"""The lesson's panel, above the inspector: the step's number, the buttons, and its text."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QMarginsF, QObject, QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton, QSizePolicy, QToolButton, QWidget

from glmviz.document import RenderContext
from glmviz.lessons.lesson import Lesson, Page
from glmviz.lessons.prose import Prose, plain
from glmviz.plots.blocks import Block, Paragraph
from glmviz.ui.lessons.passage import Callout, blocks_of
from glmviz.ui.painting.icons import icon_size
from glmviz.ui.painting.style import qfont
from glmviz.ui.widgets.block_widget import BlockWidget
from glmviz.ui.widgets.controls import keep_focus_on_canvas
from glmviz.ui.widgets.layouts import ScrollArea, hbox, vbox

WIDTH = 332


def _passages(page: Page) -> list[tuple[str, Prose, str]]:
    """Each passage's heading, prose and colour. The answer replaces the text, to save space."""
    step = page.step
    passages = [("", step.text, "foreground")]
    if page.is_pending:
        return [*passages, ("Predict", step.question, "step")]
    if page.is_answer:
        passages = [("", step.question, "muted"), ("Answer", step.answer, "truth")]
    return passages + [("Try", step.to_try, "accent")] * bool(step.to_try)


class _TextArea(ScrollArea):
    """A scroll area as tall as its text, where there is space."""

    def __init__(self, block_widget: BlockWidget) -> None:
        super().__init__(block_widget)
        self.setAccessibleName("Lesson text")
        keep_focus_on_canvas(self)

    def sizeHint(self) -> QSize:
        return QSize(0, self.content.minimumHeight())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.updateGeometry()
        return super().eventFilter(watched, event)


class LessonPanel(QWidget):
    def __init__(self, context: RenderContext, actions: Mapping[str, QAction]) -> None:
        super().__init__(accessibleName="Lesson")
        self.context = context
        self.heading = BlockWidget(context, "window", QMarginsF(), auto_height=True)
        self.block_widget = BlockWidget(context, margins=QMarginsF(9, 9, 9, 9), auto_height=True)
        self.text_area = _TextArea(self.block_widget)
        self.forward = QPushButton()
        self.forward.clicked.connect(actions["next"].trigger)
        self.forward.setToolTip(actions["next"].toolTip())
        self.buttons = {name: QToolButton(autoRaise=True) for name in ("back", "reset", "leave")}
        for name, button in self.buttons.items():
            button.setDefaultAction(actions[name])
            button.setAccessibleName(actions[name].text())
        keep_focus_on_canvas(self.forward, *self.buttons.values())

        # The buttons are above the text, so that they stay under the mouse from step to step.
        back, reset, leave = self.buttons.values()
        row = hbox(back, self.forward, reset, leave, stretch=self.forward, spacing=3)
        top = vbox(row, self.heading, margins=(5, 6, 5, 6), spacing=4)
        self.setLayout(vbox(top, self.text_area, margins=(5, 0, 0, 0), spacing=0))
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
        position = f"{lesson.title}  ·  {page.number + 1} of {len(lesson.steps)}"
        blocks: list[Block] = [Paragraph(page.step.title, size=17, bold=True)]
        for heading, prose, colour in _passages(page):
            blocks += [Callout(heading, prose, colour)] if heading else blocks_of(prose, colour)
        forward = "Show the answer" if page.is_pending else "Next"
        if page.number == len(lesson.steps) - 1 and not page.is_pending:
            forward = "Next lesson" if following else "Finish"
            blocks += [Paragraph(f"Next lesson: {following}", "muted", 12)] * bool(following)
        self.heading.show_blocks([Paragraph(position, "muted", 12)])
        self.block_widget.show_blocks(blocks)
        self.forward.setText(forward)
        self.text_area.verticalScrollBar().setValue(0)
        self.text_area.updateGeometry()
        spoken = [f"{heading} {plain(prose)}".strip() for heading, prose, _ in _passages(page)]
        self.text_area.setAccessibleDescription("\n".join([position, page.step.title, *spoken]))
