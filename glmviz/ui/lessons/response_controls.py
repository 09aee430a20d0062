"""The controls with which a question is answered: choices, a text box, and a sketch's button."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from glmviz.errors import InputError
from glmviz.homework.work import MAX_WORDS, Answer
from glmviz.lessons.lesson import Page
from glmviz.lessons.prose import Prose, plain
from glmviz.lessons.tasks import MAX_CHOICES
from glmviz.plots.theme import Theme
from glmviz.scene.points import LARGEST
from glmviz.text import tr, tr_noop
from glmviz.ui.lessons import remarks
from glmviz.ui.lessons.passage import Passage, lay_out_passage
from glmviz.ui.lessons.sketching import Sketching
from glmviz.ui.lessons.student_work import StudentWork
from glmviz.ui.lessons.task_blocks import PADDING, ControlRow, Remark, words
from glmviz.ui.lessons.text_box import TextBox
from glmviz.ui.painting.painter import Painter
from glmviz.ui.widgets.buttons import STYLES, Button, Colours, Style
from glmviz.ui.widgets.keyboard import ENTER
from glmviz.ui.widgets.numbers import parse_number

CHOICE = STYLES["plain"]._replace(on=Colours("accent", "tint", "accent"))
LINK = Style(Colours("accent"))  # beside the answer's own controls, so it is not taken for one
BOX_WIDTHS = {"words": 40, "number": 9}  # in ems, at most
PLACEHOLDERS = {"words": tr_noop("Your answer, in a few words"), "number": tr_noop("A number")}
ERROR_DELAY = 1000  # milliseconds, since "-" and "1e" are on the way to a number
Keys = QKeySequence.StandardKey


class ProseButton(Button):
    """A button whose label has formulae and emphasis, and wraps. Its owner sizes it."""

    def __init__(self, parent: QWidget, style: Style = CHOICE) -> None:
        super().__init__(style=style)
        self.setParent(parent)
        self.passage = Passage((), 1)
        self.hide()

    def set_label(self, label: Prose, size: float) -> None:
        if (passage := Passage(label, size)) != self.passage:
            self.passage = passage
            self.setText(plain(label))
            self.update()

    def paint_contents(self, painter: Painter, rect: QRectF, colour: str) -> None:
        padding = round(PADDING * self.passage.size * painter.scale)
        layout = lay_out_passage(self.passage, painter.theme, rect.width() - 2 * padding)
        text = QRectF(rect.topLeft(), layout.size)
        text.moveCenter(rect.center())
        layout.draw(painter.qt, text.topLeft().toPoint().toPointF(), colour)


class AnswerBox(TextBox):
    """A text box whose editing keys never reach the canvas."""

    def event(self, event: QEvent) -> bool:
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if is_override and isinstance(event, QKeyEvent) and event.matches(Keys.DeleteStartOfWord):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (*ENTER, Qt.Key.Key_Up, Qt.Key.Key_Down):
            event.accept()


def _number_in(text: str) -> float:
    if abs(number := parse_number(text, tr("The answer"))) > LARGEST:
        raise InputError(tr("The answer is too large."))
    return number


class ResponseControls(QObject):
    """Each key typed is at once part of the answer, so no way of leaving the page loses it."""

    changed = Signal()  # what it has to say

    def __init__(
        self, parent: QWidget, work: StudentWork, sketching: Sketching, reveal: QAction
    ) -> None:
        super().__init__(parent)
        self._work, self._has_box = work, False
        self._page: Page | None = None
        self._error, self._is_presenting = "", False
        self.box = AnswerBox(MAX_WORDS, parent)
        self.box.setAccessibleName(tr("Your answer"))
        self.choices = [ProseButton(parent) for _ in range(MAX_CHOICES)]
        self.reveal, self.clear = ProseButton(parent), ProseButton(parent, LINK)
        for place, button in enumerate(self.choices, start=1):
            button.setCheckable(True)
            button.clicked.connect(partial(self._choose, place))
        self.reveal.setToolTip(reveal.toolTip())
        self.reveal.clicked.connect(reveal.trigger)
        self.clear.clicked.connect(sketching.clear)
        self._error_timer = QTimer(self, singleShot=True, interval=ERROR_DELAY)
        self._error_timer.timeout.connect(self._check_number)
        self.box.typed_changed.connect(self._type)
        self.box.editingFinished.connect(self._check_number)
        self.box.returnPressed.connect(self._confirm)

    def show_page(self, page: Page, is_presenting: bool) -> None:
        """An audience is shown a text box only if there is an answer in it."""
        self._page, self._is_presenting = page, is_presenting
        kind, answer = page.step.response.kind, self._work.answer(page.number)
        self._has_box = kind in BOX_WIDTHS and (answer is not None or not is_presenting)
        if self._typed(self.box.typed) != (answer and answer.replace(is_late=False)):
            number = answer.number if answer else None
            text = remarks.number_text(number) if number is not None else answer and answer.words
            self.box.setText(text or "")
        self.box.setPlaceholderText(tr(PLACEHOLDERS.get(kind, "")))
        self.box.setAccessibleDescription(plain(page.step.question))
        self._error = self._number_error()

    def takes_answer(self, page: Page) -> bool:
        return self._has_box or page.step.response.kind not in BOX_WIDTHS

    def has_remark(self, page: Page) -> bool:
        """Whether the question has a line for remarks. On a projector, only if it needs one."""
        return not self._is_presenting or self._has_box or page.step.response.kind == "sketch"

    def row(self, page: Page, size: float) -> ControlRow:
        kind = page.step.response.kind
        # An audience has no use for it.
        has_reveal = not (self._is_presenting and page.step.choices)
        reveal, clear = words(tr("Show the answer")), words(tr("Clear the sketch"))
        labels = (*page.step.choices, *[reveal] * has_reveal, *[clear] * (kind == "sketch"))
        return ControlRow(labels, size, BOX_WIDTHS[kind] if self._has_box else 0)

    def remark(self, page: Page, size: float) -> Remark | None:
        work, number = self._work, page.number
        if not self.has_remark(page):
            return None
        if self._error:
            return Remark(words(self._error), size, "wrong", "warning-circle")
        if work.is_locked(number):
            return Remark(words(tr(remarks.LOCKED)), size) if work.mode != "review" else None
        # A lecturer who has given the lesson before is not told so in front of the class.
        if work.work.steps[number].is_revealed and (work.answer(number) or not self._is_presenting):
            return Remark(words(tr(remarks.LATE)), size)
        if page.step.response.kind == "sketch":
            return Remark(words(tr(remarks.SKETCH)), size, icon="pencil-simple")
        if self._is_presenting:
            return None
        is_answered = work.is_answered(number)
        return Remark(words(tr(remarks.KEPT if is_answered else remarks.ANSWER_FIRST)), size)

    def possible_remarks(self, size: float) -> list[Remark]:
        """The longest that a question may come to have."""
        texts = remarks.LOCKED, *[remarks.KEPT] * (not self._is_presenting)
        return [Remark(words(tr(text)), size) for text in texts]

    def place(self, row: ControlRow | None, rect: QRectF, theme: Theme) -> None:
        """Put the controls over their row, as the answer now stands. With no row, hide them."""
        shown: list[QWidget] = []
        if row and (page := self._page):
            answer, is_locked = self._work.answer(page.number), self._work.is_locked(page.number)
            choices = self.choices[: len(page.step.choices)]
            self.reveal.look = LINK if choices or row.box else CHOICE
            buttons = [*choices, self.reveal, self.clear][: len(row.labels)]
            for button, label in zip(buttons, row.labels, strict=True):
                button.set_label(label, row.size)
            for place, button in enumerate(self.choices, start=1):
                button.setChecked(is_chosen := answer is not None and answer.choice == place)
                button.setEnabled(is_chosen or not is_locked)
            self.box.setReadOnly(is_locked)
            if (style := f"font-size: {round(row.size * theme.scale)}px") != self.box.styleSheet():
                self.box.setStyleSheet(style)
            shown = [*[self.box] * bool(row.box), *buttons]
            for widget, own in zip(shown, row.places(theme, rect.width()), strict=True):
                if own.x() == 0 and isinstance(widget, ProseButton) and widget.look is LINK:
                    own.translate(-round(PADDING * row.size * theme.scale), 0)  # it has no edge
                widget.setGeometry(own.translated(rect.topLeft().toPoint()))
            if answer is None or is_locked:
                shown = [widget for widget in shown if widget is not self.clear]
        for widget in (self.box, *self.choices, self.clear, self.reveal):
            widget.setVisible(widget in shown)

    def offer_keyboard(self) -> None:
        """Focus an empty box, or a student's first letters would choose tools."""
        box = self.box
        if not (box.isHidden() or box.isReadOnly() or box.typed):
            box.setFocus()

    def _choose(self, place: int, _: bool = False) -> None:
        """A second click takes the choice back."""
        if page := self._page:
            is_on = self.choices[place - 1].isChecked()
            self._work.set_answer(page.number, Answer.chosen(page.step, place) if is_on else None)
            self.changed.emit()

    def _typed(self, text: str) -> Answer | None:
        """The answer that this text gives. What is not a number is kept as words."""
        if self._page and self._page.step.response.kind == "number":
            try:
                return Answer(number=_number_in(text))
            except InputError:
                pass
        return Answer(text.strip()) if text.strip() else None

    def _type(self) -> None:
        if self._page:
            self._error = self._error and self._number_error()
            self._work.set_answer(self._page.number, self._typed(self.box.typed))
            self._error_timer.start()
            self.changed.emit()

    def _number_error(self) -> str:
        try:
            if self._page and self._page.step.response.kind == "number" and self.box.typed.strip():
                _number_in(self.box.typed)
        except InputError as error:
            return str(error)
        return ""

    def _check_number(self) -> None:
        if (error := self._number_error()) != self._error:
            self._error = error
            self.changed.emit()

    def _confirm(self) -> None:
        """Enter only goes to the button, since the reveal makes the answer final."""
        if not self._number_error():
            self.box.window().setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
            self.reveal.setFocus(Qt.FocusReason.TabFocusReason)
