"""The boxes that a lesson is typed into, and the remarks under them."""

import re
import unicodedata

from PySide6.QtCore import QEvent, QMimeData, QRegularExpression, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QGuiApplication,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QSyntaxHighlighter,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

from glmviz.errors import InputError
from glmviz.scene.points import LARGEST
from glmviz.text import tr
from glmviz.ui.painting.style import qcolor
from glmviz.ui.widgets.keyboard import ENTER
from glmviz.ui.widgets.labels import WrappedLabel
from glmviz.ui.widgets.number_boxes import DELETING
from glmviz.ui.widgets.numbers import localised, parse_number
from glmviz.ui.widgets.painted import theme_of

Keys, Move = QKeySequence.StandardKey, QTextCursor.MoveOperation
KEEP = QTextCursor.MoveMode.KeepAnchor
MAX_LINES = 9  # beyond which a box scrolls
MAX_PASTED = 20_000  # characters; far past any limit, so the box then says that it is too long
COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
MARKS = {Keys.Bold: "**", Keys.Italic: "*"}
_FORMULA = QRegularExpression(r"(?<!\\)(\$\$?)[^$]+\1")
_ITEM = re.compile(r"(-|\d+\.) +")


def cleaned(text: str) -> str:
    """The text with plain line breaks and spaces, and no control characters."""
    lines = "\n".join(f"{text}.".replace("\t", " ").splitlines())[:-1]
    return "".join(c for c in lines if c == "\n" or unicodedata.category(c) not in ("Cc", "Cs"))


def is_typing(event: QKeyEvent) -> bool:
    """Whether the key types or deletes a character. Most such keys are the canvas's shortcuts."""
    is_plain, text = not event.modifiers() & COMMAND_KEYS, event.text()
    return event.key() in DELETING or (is_plain and text.isprintable() and bool(text.strip()))


class FormulaHighlighter(QSyntaxHighlighter):
    """Colours the formulae in a field, so that the words between them are easy to read."""

    def __init__(self, field: QPlainTextEdit) -> None:
        super().__init__(field.document())
        self._field = field

    def highlightBlock(self, text: str) -> None:
        matches = _FORMULA.globalMatch(text)
        while matches.hasNext():
            match, colour = matches.next(), qcolor(theme_of(self._field), "accent")
            self.setFormat(match.capturedStart(), match.capturedLength(), colour)


class TextField(QPlainTextEdit):
    """A box that grows with its text. Its keys never reach the canvas, and Undo is the lesson's."""

    typed = Signal(str)
    entered = Signal()  # Enter has been pressed in a box of one line

    def __init__(self, name: str, lines: int = 1, has_markup: bool = True) -> None:
        super().__init__(tabChangesFocus=True, undoRedoEnabled=False)
        self.lines, self.has_markup = lines, has_markup
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.highlighter = FormulaHighlighter(self)
        self._text, self._is_composing = "", False
        self.textChanged.connect(self._report)
        self.document().documentLayout().documentSizeChanged.connect(self._fit_text)
        self._fit_text()

    def _report(self) -> None:
        if (text := self.text()) != self._text:  # a change of colour is reported too
            self._text = text
            self.typed.emit(text)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._is_composing = False  # so that the edit which this makes leaves the next syllable be
        super().inputMethodEvent(event)
        self._is_composing = bool(event.preeditString())

    def commit(self) -> None:
        """Take the syllable that an input method still holds. Buttons leave the keyboard here."""
        if self._is_composing and self.hasFocus():
            QGuiApplication.inputMethod().commit()

    def text(self) -> str:
        return cleaned(self.toPlainText())

    def show_text(self, text: str) -> None:
        """Show a text, with no signal. The cursor goes to the end of what is new."""
        if (old := self.text()) != (text := cleaned(text)):
            pairs = enumerate(zip(reversed(old), reversed(text), strict=False))
            same = next((n for n, (a, b) in pairs if a != b), min(len(old), len(text)))
            self._text = text
            with QSignalBlocker(self):
                self.setPlainText(text)
                (cursor := self.textCursor()).movePosition(Move.End)
                cursor.movePosition(Move.PreviousCharacter, n=same)
                self.setTextCursor(cursor)

    def _fit_text(self) -> None:
        policy, is_long = Qt.ScrollBarPolicy, self.document().lineCount() > MAX_LINES
        self.setVerticalScrollBarPolicy(
            policy.ScrollBarAsNeeded if is_long else policy.ScrollBarAlwaysOff
        )
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        self.ensurePolished()
        lines = min(max(self.document().lineCount(), self.lines), MAX_LINES)
        line = self.fontMetrics().lineSpacing() + 1
        margins = self.contentsMargins()
        edges = 2 * self.document().documentMargin() + margins.top() + margins.bottom()
        return QSize(60, round(lines * line + edges + 1))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText()

    def insertFromMimeData(self, source: QMimeData) -> None:
        text = cleaned(source.text()[:MAX_PASTED])
        self.insertPlainText(text if self.lines > 1 else text.strip("\n").replace("\n", " "))

    def _mark_for(self, event: QKeyEvent) -> str:
        return next((mark for keys, mark in MARKS.items() if event.matches(keys)), "")

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if event.matches(Keys.Undo) or event.matches(Keys.Redo):
                event.ignore()
                return True
            if event.key() in DELETING or self._mark_for(event):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:  # the window gives the canvas the keyboard
            event.ignore()
            return
        if mark := self._mark_for(event):
            self.surround(mark)
        elif event.key() not in ENTER:
            super().keyPressEvent(event)
        elif self.lines > 1:
            self._new_line()
        else:
            self.entered.emit()
        event.accept()

    def _new_line(self) -> None:
        """Start a paragraph, or a list's next item. Enter on an empty item ends the list."""
        cursor = self.textCursor()
        if not (item := _ITEM.match(line := cursor.block().text())) or cursor.atBlockStart():
            cursor.insertText("\n" if cursor.atBlockStart() else "\n\n")
        elif item[0] == line:
            cursor.movePosition(Move.StartOfBlock, KEEP)
            cursor.insertText("\n")
        else:
            cursor.insertText("\n- " if item[1] == "-" else f"\n{int(item[1][:-1][:3]) + 1}. ")
        self.ensureCursorVisible()

    def surround(self, mark: str) -> None:
        """Put a mark round the selection, or take it away. With none, open a pair or step out."""
        if not self.has_markup:
            return
        cursor = self.textCursor()
        chosen = cursor.selection().toPlainText()
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        if self._run_of(mark, start - 1, -1) and self._run_of(mark, end, 1):
            cursor.setPosition(start - len(mark))
            cursor.setPosition(end + len(mark), KEEP)
            before, words, after = "", chosen, ""
        elif not chosen and self._run_of(mark, end, 1):
            cursor.setPosition(end + len(mark))
            before, words, after = "", "", ""
        else:
            words = chosen.strip()  # a mark between spaces would be an asterisk
            left, _, right = chosen.partition(words) if words else (chosen, "", "")
            before, after = left + mark, mark + right
        cursor.insertText(before + words + after)
        cursor.setPosition(cursor.position() - len(after))
        length = len(words.encode("utf-16-le")) // 2  # as Qt counts
        cursor.setPosition(cursor.position() - length)
        cursor.setPosition(cursor.position() + length, KEEP)
        self.setTextCursor(cursor)

    def _run_of(self, mark: str, position: int, direction: int) -> bool:
        """Whether the mark is among the signs that start here. Three asterisks are both marks."""
        count = 0
        while self.document().characterAt(position + count * direction) == mark[0]:
            count += 1
        return count % 2 == 1 if len(mark) == 1 else count >= 2

    def make_list(self, is_numbered: bool) -> None:
        """Make the selected lines a list's items; or plain lines, if that is what they are."""
        if self.lines == 1:
            return
        cursor = self.textCursor()
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        cursor.setPosition(start)
        cursor.movePosition(Move.StartOfBlock)
        cursor.setPosition(end, KEEP)
        cursor.movePosition(Move.EndOfBlock, KEEP)
        lines = cursor.selection().toPlainText().split("\n")
        plain = [line[item.end() :] if (item := _ITEM.match(line)) else line for line in lines]
        items = [f"{n}. {s}" if is_numbered else f"- {s}" for n, s in enumerate(plain, start=1)]
        cursor.insertText("\n".join(plain if items == lines else items))
        self.setTextCursor(cursor)


class Remark(WrappedLabel):
    """A hint or a mistake, under its field. It is hidden while there is neither."""

    def __init__(self, text: str = "") -> None:
        super().__init__(text)
        self.setMinimumWidth(1)  # or a long formula would widen the panel
        if not text:
            self.hide()

    def say(self, text: str, is_mistake: bool = False) -> None:
        self.setText(text)
        self.setHidden(not text)
        if (name := "mistake" if is_mistake else "") != self.objectName():
            self.setObjectName(name)
            self.style().unpolish(self)
            self.style().polish(self)


class NumberField(TextField):
    """A box for a number. What is not one is refused in `remark`, and the last number stays."""

    changed = Signal(object)  # the number, or None for an empty box

    def __init__(self, name: str, remark: Remark, low: float = -LARGEST) -> None:
        super().__init__(name, has_markup=False)
        self.value: float | None = None
        self._remark, self._low = remark, low
        self.typed.connect(self._read)

    def show_value(self, value: float | None) -> None:
        """Show a number, unless it is the one that is being typed."""
        value = None if value is None else float(f"{value:.12g}")
        if not (self.hasFocus() and value == self.value):
            self.value = value
            self.show_text("" if value is None else localised(f"{value:.12g}"))

    def _read(self, text: str) -> None:
        self._remark.say("")
        name = self.accessibleName()
        try:
            value = parse_number(text.removesuffix("%"), name) if text.strip() else None
        except InputError as error:
            self._remark.say(str(error) if text.strip("+-−., ") else "")
            return
        if value is None or self._low <= value <= LARGEST:
            self.value = None if value is None else float(f"{value:.12g}")
            self.changed.emit(self.value)
        else:
            self._remark.say(
                tr("This must be a number from {low:g} to {high:g}.", low=self._low, high=LARGEST)
            )

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.moveCursor(Move.End)
        self.show_value(self.value)
