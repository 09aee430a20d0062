"""The editor in Korean, and typing through an input method."""

import re
from types import SimpleNamespace

from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QWidget

from glmviz import lessons
from glmviz.ui.editor import fields
from glmviz.ui.editor.fields import TextField

KEPT = r"RMSE|LOO|LaTeX|Ctrl\+\w+|\$.*\$"


def compose(teacher, *syllables):
    """Each syllable is its stages, of which the last is committed."""
    for stages in syllables:
        for stage in stages:
            QApplication.sendEvent(teacher.window.focusWidget(), QInputMethodEvent(stage, []))
        (event := QInputMethodEvent()).setCommitString(stages[-1])
        QApplication.sendEvent(teacher.window.focusWidget(), event)
    teacher.window.settle()


def texts_of(widget):
    yield from (widget.toolTip(), widget.accessibleName())
    if isinstance(widget, QLabel | QAbstractButton):
        yield widget.text()
    elif isinstance(widget, TextField):
        yield widget.placeholderText()
    elif isinstance(widget, QComboBox):
        yield from map(widget.itemText, range(widget.count()))


def test_hangul_is_composed_previewed_undone_and_saved(teacher, user, tmp_path):
    user.click(0, 0)
    teacher.add()
    compose(teacher, "ㅈ지직", "ㅅ서선")
    assert teacher.form.preview.column.blocks[0].prose[0].text == "직선"
    teacher.save(path := tmp_path / "수업.glmlesson")
    assert lessons.find(path).steps[0].title == "직선" and "직선" in path.read_text("utf-8")
    user.key("Ctrl+Z")
    assert teacher.titles == [""]


def test_a_syllable_that_is_still_being_composed_stays_with_its_step(three, user, monkeypatch):
    field, held = three.form.text.fields["title"], []

    def send(committed, composing):
        held[:] = [composing]
        (event := QInputMethodEvent(composing, [])).setCommitString(committed)
        QApplication.sendEvent(field, event)

    method = SimpleNamespace(commit=lambda: send(held[0], ""))
    monkeypatch.setattr(fields, "QGuiApplication", SimpleNamespace(inputMethod=lambda: method))
    for stage in (("", "직"), ("직", "ㅅ"), ("", "선")):
        send(*stage)
    assert three.titles == ["A", "B", "C직"]
    three.add()
    assert three.titles == ["A", "B", "C직선", ""]


def test_no_page_of_the_form_has_english(korean, teacher, user):
    user.generate("sine")
    teacher.add()
    form, editor = teacher.form, teacher.editor
    teacher.tab("question")
    teacher.type("?")
    teacher.click(form.question.kind.buttons["choice"])
    teacher.tab("challenge")
    teacher.click(form.challenge.add)
    teacher.tab("controls")
    user.click(0.5, 0)
    user.window.settle()
    parts = form, editor.bar.parent(), editor.away, editor.recovery
    texts = {text for part in parts for w in part.findChildren(QWidget) for text in texts_of(w)}
    assert "선택지를 두 개 이상 입력하세요." in texts
    assert not [text for text in texts if re.search("[A-Za-z]{3}", re.sub(KEPT, "", text))]
