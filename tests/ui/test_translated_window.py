"""The whole window in each language: no English is left in Korean, and no text is cut short."""

import re

import pytest
from PySide6 import QtWidgets
from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QTextLayout, QTextOption

from glmviz.files.importing import GALLERY
from glmviz.text.wrapping import WORD_JOINER
from glmviz.ui.dialogs import prompts
from glmviz.ui.editor.strip import StepTile
from glmviz.ui.widgets.buttons import Button
from glmviz.ui.widgets.combo_box import ComboBox
from glmviz.ui.widgets.labels import Label, LiveLabel, WrappedLabel
from tests.ui.text_boxes import text_boxes, text_faults
from tests.ui.tour import TOURS

# Names of keys, of people, of libraries and of functions, which Korean writes as they are.
NAMES = re.compile(
    "Ctrl|Shift|Alt|Enter|Esc|Space|Home|End|Del|Delete|Backspace|PgUp|PgDown|Left|Right|"
    "glmviz|glmwork|LaTeX|NumPy|pyqtgraph|Phosphor|Bishop|Mac|Roman|Big|log|exp|sin|cos"
)
NOT_PROSE = (
    r"<i>.*?</i>|<[^>]*>|&\w+;",  # a book's title, and markup
    r"\$[^$]*\$",
    r"\(\*.*\)",  # a file dialog's patterns
    r"(?<=[가-힣])\([^()가-힣]+\)",  # the English beside a term's first use
    r"Qt for Python|\(Language\)|/Language|^English$",
)
PROPERTIES = "text", "toolTip", "accessibleName", "accessibleDescription", "placeholderText"


def texts_of(top):
    """All that is painted in a widget, or that a tool tip or a screen reader could give."""
    yield from (box.text for box in text_boxes(top))
    yield top.windowTitle()
    for widget in (top, *top.findChildren(QtWidgets.QWidget)):
        if not widget.isVisible() or widget.window() is not top:
            continue
        if isinstance(widget, QtWidgets.QTextBrowser | QtWidgets.QPlainTextEdit):
            yield widget.toPlainText()
        if not isinstance(widget, QtWidgets.QLineEdit) or not isinstance(
            top, QtWidgets.QFileDialog
        ):
            yield from (widget.property(name) for name in PROPERTIES)
        if isinstance(widget, ComboBox):
            yield from map(widget.itemText, range(widget.count()))
        if isinstance(widget, QtWidgets.QTableView):
            model, roles = widget.model(), (Qt.DisplayRole, Qt.ToolTipRole)
            for column in range(model.columnCount()):
                yield from (model.headerData(column, Qt.Horizontal, role) for role in roles)
        for action in widget.actions() if isinstance(widget, QtWidgets.QMenu) else ():
            yield from (action.text(), action.toolTip())
    if isinstance(top, QtWidgets.QFileDialog):
        yield from top.nameFilters()


def english_in(text):
    text = text.replace(WORD_JOINER, "")
    for entry in GALLERY.values():  # a citation stays as it was published
        text = text.replace(entry.credit, "")
    text = text.lower() if re.fullmatch("[A-Z ]{6,}", text) else text  # a heading
    words = re.findall("[A-Za-z]{3,}", re.sub("|".join(NOT_PROSE), " ", text))
    return [word for word in words if not (word.isupper() or NAMES.fullmatch(word))]


def misfits(top):
    """A sentence for each control in sight whose text is clipped or cut short."""
    for widget in top.findChildren(QtWidgets.QWidget):
        if not widget.isVisible() or widget.window() is not top:
            continue
        if isinstance(widget, StepTile):  # which has room only for the start of a title
            continue
        if isinstance(widget, Button | ComboBox | Label | LiveLabel):
            boxes, whole = text_boxes(widget), widget.property("text") or ""
            yield from text_faults(boxes, widget.rect())
            cut = (box.text for box in boxes if box.text.endswith("…") and "…" not in whole)
            yield from (f"{text!r} is cut short" for text in cut)
        elif isinstance(widget, QtWidgets.QLabel) and widget.wordWrap():
            if widget.heightForWidth(widget.width()) > widget.height():
                yield f"{widget.text()!r} has too few lines"
        elif isinstance(widget, QtWidgets.QLabel | QtWidgets.QPushButton | QtWidgets.QCheckBox):
            if widget.text() and widget.sizeHint().width() > widget.width():
                yield f"{widget.text()!r} is clipped"
        elif isinstance(widget, QtWidgets.QLineEdit):
            hint = widget.placeholderText()
            if widget.fontMetrics().horizontalAdvance(hint) > widget.width():
                yield f"{hint!r} is clipped"
    if top.width() > 1366 or top.height() > 768:
        yield f"{top.windowTitle() or top!r} is larger than the screen"


@pytest.mark.parametrize("tour", TOURS)
def test_every_text_is_translated_and_fits(each_language, user, tour):
    QLocale.setDefault(QLocale(each_language))
    user.window.resize(1366, 768)
    faults, stops = set(), 0
    for widget in tour(user):
        user.window.settle()
        stops += 1
        faults.update(misfits(widget))
        if each_language == "ko":
            texts = (text for text in texts_of(widget) if isinstance(text, str))
            faults.update(f"{english_in(t)} in {t[:150]!r}" for t in texts if english_in(t))
    assert stops > 1 and not faults, "\n".join(sorted(faults))


def test_the_walk_finds_english_and_a_label_that_is_cut_short(korean, user):
    button = user.window.welcome.buttons["Try an example"]
    button.setToolTip("an example")
    button.setFixedWidth(50)
    assert "an example" in filter(english_in, filter(None, texts_of(user.window)))
    assert any(fault.endswith("is cut short") for fault in misfits(user.window))


def test_qt_s_labels_wrap_between_words(user):
    text = "자동 저장하지 못했습니다 다시 저장하세요 " * 8
    box = prompts.message(user.window, text)
    for label in (WrappedLabel(text), box.findChild(QtWidgets.QLabel, "qt_msgbox_label")):
        layout = QTextLayout(shown := label.property("text"), label.font())
        (option := QTextOption()).setWrapMode(QTextOption.WrapMode.WordWrap)
        layout.setTextOption(option)
        layout.beginLayout()
        ends = []
        while (line := layout.createLine()).isValid():
            line.setLineWidth(130)
            ends.append(shown[line.textStart() + line.textLength() - 1])
        layout.endLayout()
        assert len(ends) > 5 and set(ends) == {" "}
    assert box.text() == text
