"""A small window with the speaker's notes for the page shown, to keep off the projector."""

from PySide6.QtCore import QMarginsF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from glmviz.document import RenderContext
from glmviz.lessons.lesson import Page
from glmviz.lessons.prose import plain
from glmviz.plots.blocks import Block, Paragraph
from glmviz.text import tr
from glmviz.ui.lessons.caption_layout import heading_block
from glmviz.ui.lessons.lessons import Lessons
from glmviz.ui.lessons.passage import Passage, blocks_of
from glmviz.ui.widgets.block_widget import BlockWidget
from glmviz.ui.widgets.buttons import Button
from glmviz.ui.widgets.labels import Label
from glmviz.ui.widgets.layouts import ScrollArea, hbox, vbox

SIZE, SMALL = 16, 13
GAP = Paragraph(" ", size=6)  # between sections


class NotesWindow(QWidget):
    def __init__(self, host: QWidget, context: RenderContext, lessons: Lessons) -> None:
        super().__init__(host, Qt.WindowType.Window)
        self._host, self._lessons = host, lessons
        self.setWindowTitle(tr("Speaker's notes"))
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.resize(440, 380)
        self.text = BlockWidget(context, "window", QMarginsF(16, 14, 6, 8), auto_height=True)
        self._area, self.place = ScrollArea(QWidget()), Label(colour="muted")
        self._area.content.setLayout(column := vbox(self.text))
        self._area.setAccessibleName(self.windowTitle())
        column.addStretch()
        actions = [lessons.actions[name] for name in ("back", "next")]
        self.addActions(actions)  # so that a clicker works while this window has the keyboard
        buttons = (Button.for_action(action, "plain", has_label=False) for action in actions)
        foot = hbox(self.place, *buttons, stretch=self.place, margins=(16, 0, 12, 12), spacing=6)
        self.setLayout(vbox(self._area, foot, spacing=6))
        lessons.changed.connect(self._refresh)

    def open(self) -> None:
        """Show it; the first time, on another screen than the lesson's if there is one."""
        others = [screen for screen in QGuiApplication.screens() if screen != self._host.screen()]
        if others and not self.testAttribute(Qt.WidgetAttribute.WA_Moved):
            self.move(others[0].availableGeometry().center() - self.rect().center())
        self.show()
        self.raise_()
        self._refresh()

    def _refresh(self) -> None:
        lessons = self._lessons
        if not (lesson := lessons.lesson):
            self.text.show_blocks(
                [Paragraph(tr("Follow or present a lesson, and its notes appear here."), "muted")]
            )
            self.place.setText("")
            self._area.setAccessibleDescription("")
            return
        page = lessons.page
        blocks = _blocks(page)
        for following in lesson.steps[page.number + 1 : page.number + 2]:
            blocks += (
                GAP,
                heading_block(tr("Next"), SMALL),
                Passage(following.heading, SMALL, "muted"),
            )
        self.text.show_blocks(blocks)
        self._area.setAccessibleDescription(plain(page.step.notes))
        self._area.verticalScrollBar().setValue(0)
        self.place.setText(
            tr("Step {number} of {count}", number=page.number + 1, count=len(lesson.steps))
        )


def _blocks(page: Page) -> list[Block]:
    step = page.step
    notes = blocks_of(step.notes, SIZE) or [Paragraph(tr("This step has no notes."), "muted")]
    blocks = [Passage(step.heading, SIZE + 2, bold=True), *notes]
    if page.is_pending:
        blocks += (
            GAP,
            heading_block(tr("The answer to come"), SMALL),
            *blocks_of(step.answer, SMALL, "muted"),
        )
    return blocks
