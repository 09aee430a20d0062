"""The pages of the editor's form for a step's text and its question, and what all pages share."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from glmviz.lessons.draft import LessonDraft, default_texts, has_question
from glmviz.lessons.tasks import MAX_CHOICES
from glmviz.text import tr, tr_in, tr_noop
from glmviz.ui.editor.fields import NumberField, Remark, TextField
from glmviz.ui.editor.lesson_document import LessonDocument
from glmviz.ui.widgets.buttons import Button
from glmviz.ui.widgets.choosers import Segmented
from glmviz.ui.widgets.labels import Heading, Label
from glmviz.ui.widgets.layouts import hbox, vbox

KINDS = {
    "words": tr_noop("Words"),
    "choice": tr_noop("Choice"),
    "number": tr_noop("Number"),
    "sketch": tr_noop("Sketch"),
}
KIND_HINTS = {
    "words": tr_noop("Students write a few words, which you read later."),
    "choice": tr_noop("Tick the correct choice, and it is marked for you."),
    "number": tr_noop("Give the correct number, and it is marked for you."),
    "sketch": tr_noop(
        "Students draw on the canvas. Show the true curve only in the answer's scene."
    ),
}


def group(*items: QWidget | QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(vbox(*items, spacing=4))
    return widget


class FormPage(QWidget):
    """Some of the selected step's fields. Each has its key in a lesson's file."""

    def __init__(self, lesson: LessonDocument) -> None:
        super().__init__()
        self.lesson = lesson
        self.fields: dict[str, TextField] = {}
        self.remarks: dict[str, Remark] = {}  # where each key's mistake is shown
        self._hints: dict[str, str] = {}

    def lay_out(self, *items: QWidget | QLayout) -> None:
        self.setLayout(column := vbox(*items, spacing=11))
        column.addStretch(1)

    def remark(self, key: str) -> Remark:
        self.remarks[key] = Remark()
        return self.remarks[key]

    def text_field(self, key: str, label: str, lines: int, hint: str = "") -> QWidget:
        self.fields[key], self._hints[key] = TextField(label, lines), hint
        self.fields[key].typed.connect(partial(self._type, key))
        return group(Heading(label), self.fields[key], self.remark(key))

    def _type(self, key: str, text: str) -> None:
        draft = self.lesson.commit()
        self.typed(draft.with_text(key, text), key, len(text) - len(draft.step.texts[key]))

    def typed(self, draft: LessonDraft, field: object, growth: int) -> None:
        """Letters typed in a row are undone together, and so are letters deleted."""
        run = (draft.number, field, growth) if abs(growth) == 1 else None
        self.lesson.edit(draft, tr_noop("Typing"), run, is_typing=True)

    def edit(self, change: Callable[[LessonDraft], LessonDraft], name: str) -> None:
        self.lesson.edit(change(self.lesson.commit()), name)

    def show_draft(self, draft: LessonDraft) -> None:
        defaults = default_texts(draft.step)
        for key, field in self.fields.items():
            field.show_text(draft.step.texts[key])
            if (hint := defaults[key] or self._hints[key]) != field.placeholderText():
                field.setPlaceholderText(hint)
                field.viewport().update()  # which Qt leaves undone

    def show_mistakes(self, mistakes: Mapping[str, str], is_calm: bool) -> None:
        for key, remark in self.remarks.items():
            remark.say(mistakes.get(key, ""), not is_calm)
            if key in self.fields:
                self.fields[key].setAccessibleDescription(mistakes.get(key, ""))


class TextPage(FormPage):
    def __init__(self, lesson: LessonDocument) -> None:
        super().__init__(lesson)
        self.lay_out(
            self.text_field("title", tr("Title"), 1),
            self.text_field(
                "text", tr_in("a part of a step", "Text"), 5, tr("What should students notice?")
            ),
            self.text_field("try", tr("Try"), 2, tr("Something to do on the canvas")),
            self.text_field("notes", tr("Speaker's notes"), 2, tr("Never shown on the page")),
        )


class QuestionPage(FormPage):
    def __init__(self, lesson: LessonDocument) -> None:
        super().__init__(lesson)
        question = self.text_field(
            "question", tr("Question"), 2, tr("What should students predict?")
        )
        self.kind, self._kind_hint = (
            Segmented({kind: tr(label) for kind, label in KINDS.items()}),
            Remark(),
        )
        self.kind.setAccessibleName(tr("Students answer with"))
        self.kind.chosen.connect(self._choose_kind)
        self.choices = [TextField(tr("Choice {number}", number=n + 1)) for n in range(MAX_CHOICES)]
        self.ticks = [QCheckBox() for _ in self.choices]
        self._rows = [
            group(hbox(*r, spacing=0)) for r in zip(self.ticks, self.choices, strict=True)
        ]
        for number, (tick, field) in enumerate(zip(self.ticks, self.choices, strict=True)):
            field.setPlaceholderText(field.accessibleName())
            field.typed.connect(partial(self._type_choice, number))
            tick.setAccessibleName(tr("Choice {number} is correct", number=number + 1))
            tick.setToolTip(tick.accessibleName())
            tick.clicked.connect(partial(self._tick, number))
        refused = Remark()
        self.correct = NumberField(tr("Correct number"), refused)
        self.tolerance = NumberField(tr("Tolerance"), refused, low=0)
        self.correct.setPlaceholderText(tr("Number"))
        self.tolerance.setPlaceholderText("0")
        self.correct.changed.connect(partial(self._type_number, "correct", None))
        self.tolerance.changed.connect(partial(self._type_number, "tolerance", 0.0))
        numbers = hbox(self.correct, Label(tr("give or take")), self.tolerance, spacing=8)
        self._numbers = group(numbers, refused)
        response = group(
            Heading(tr("Students answer with")),
            self.kind,
            self._kind_hint,
            *self._rows,
            self._numbers,
            self.remark("choices"),
        )
        answer = self.text_field("answer", tr("Answer"), 2, tr("What is revealed afterwards"))
        self._scene_hint = Remark()
        self.same_scene = Button(tr("Use the question's scene"))
        self.same_scene.clicked.connect(
            lambda: self.edit(
                lambda d: d.with_step(revealed=None), tr_noop("Remove the answer's scene")
            )
        )
        self.remove = Button(tr("Remove the question"), "quiet", "trash")
        self.remove.clicked.connect(
            lambda: self.edit(LessonDraft.without_question, tr_noop("Remove the question"))
        )
        self.lay_out(
            question, response, answer, group(self._scene_hint, self.same_scene), self.remove
        )

    def _with(self, **changes: Any) -> LessonDraft:
        draft = self.lesson.commit()
        return draft.with_step(response=draft.step.response.replace(**changes))

    def _choose_kind(self, kind: str) -> None:
        if kind != self.lesson.draft.step.response.kind:
            self.lesson.edit(self._with(kind=kind, correct=None), tr_noop("Kind of answer"))
        first = {"choice": self.choices[0], "number": self.correct}.get(kind, self.fields["answer"])
        (first if self.fields["question"].text() else self.fields["question"]).setFocus()

    def _type_choice(self, number: int, text: str) -> None:
        choices = [*self.lesson.draft.step.response.choices, *[""] * MAX_CHOICES][:MAX_CHOICES]
        growth, choices[number] = len(text) - len(choices[number]), text
        while choices and not choices[-1]:
            choices.pop()
        self.typed(self._with(choices=tuple(choices)), number, growth)

    def _tick(self, number: int) -> None:
        is_on = self.ticks[number].isChecked()
        self.lesson.edit(
            self._with(correct=number + 1 if is_on else None), tr_noop("Correct choice")
        )

    def _type_number(self, key: str, blank: float | None, value: float | None) -> None:
        self.typed(self._with(**{key: blank if value is None else value}), key, 1)

    def show_draft(self, draft: LessonDraft) -> None:
        super().show_draft(draft)
        step, response = draft.step, draft.step.response
        self.kind.set_value(response.kind)
        self._kind_hint.say(tr(KIND_HINTS[response.kind]))
        count = max(len(response.choices) + 1, 2) if response.kind == "choice" else 0
        for number, field in enumerate(self.choices):
            field.show_text("".join(response.choices[number : number + 1]))
            self.ticks[number].setChecked(response.correct == number + 1)
            self._rows[number].setVisible(number < count or (count > 0 and field.hasFocus()))
        self._numbers.setVisible(response.kind == "number")
        self.correct.show_value(response.correct if response.kind == "number" else None)
        if not (self.tolerance.hasFocus() and not response.tolerance and not self.tolerance.value):
            self.tolerance.show_value(response.tolerance or None)
        self._scene_hint.say(
            tr("The answer has a scene of its own.")
            if step.revealed
            else tr(
                "To reveal another picture with the answer, change the scene, and then press "
                "“Use for the answer”."
            )
        )
        self.same_scene.setVisible(step.revealed is not None)
        self.remove.setVisible(has_question(step))
