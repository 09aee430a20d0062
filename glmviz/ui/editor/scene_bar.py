"""The row under the stage that says whether the step holds the scene shown, and captures it."""

from PySide6.QtWidgets import QWidget

from glmviz.lessons.draft import LessonDraft, has_question
from glmviz.text import tr, tr_noop
from glmviz.ui.editor.lesson_document import LessonDocument
from glmviz.ui.widgets.buttons import Button, IconButton
from glmviz.ui.widgets.choosers import Segmented
from glmviz.ui.widgets.labels import Label
from glmviz.ui.widgets.layouts import Panel, hbox

HEIGHT = 42


class SceneBar(Panel):
    def __init__(self, lesson: LessonDocument) -> None:
        super().__init__()
        self._lesson = lesson
        self.setFixedHeight(HEIGHT)
        self.inspector = IconButton(
            "sliders-horizontal", tr("Show the model's settings"), style="flat"
        )
        self.inspector.setCheckable(True)
        self.inspector.setChecked(True)
        self.page = Segmented({False: tr("Question"), True: tr("Answer")})
        self.page.setAccessibleName(tr("Page of the step"))
        self.page.chosen.connect(lambda is_answer: lesson.select(lesson.draft.number, is_answer))
        self.label = Label(colour="muted", size=12, short=" ")
        self.revert = Button(tr("Revert"), "flat")
        self.revert.setToolTip(tr("Show the step's own scene again"))
        self.revert.clicked.connect(
            lambda: lesson.edit(lesson.commit().reverted(), tr_noop("Revert"))
        )
        self.capture, self.for_answer = (
            Button(tr("Update the step")),
            Button(tr("Use for the answer")),
        )
        self.capture.setToolTip(tr("Put this scene in the step, in place of its own"))
        self.for_answer.setToolTip(tr("Show this scene when the answer is revealed"))
        self.capture.clicked.connect(lambda: self._update(is_answer=False))
        self.for_answer.clicked.connect(lambda: self._update(is_answer=True))
        widgets: list[QWidget] = [self.inspector, self.page, self.label]
        widgets += self.revert, self.capture, self.for_answer
        self.setLayout(hbox(*widgets, stretch=self.label, spacing=8, margins=(2, 6, 0, 6)))

    def _update(self, is_answer: bool) -> None:
        name = tr_noop("Use for the answer") if is_answer else tr_noop("Update the step")
        self._lesson.edit(self._lesson.commit().updated(is_answer), name)

    def show_draft(self, draft: LessonDraft) -> None:
        asks, is_changed = has_question(draft.step) or draft.is_answer, draft.is_changed
        asks |= draft.selected.changed[1] is not None
        self.page.setVisible(asks)
        self.page.set_value(draft.is_answer)
        if is_changed:
            text = tr("You have changed the scene.")
        elif draft.is_answer and not draft.step.revealed:
            text = tr("The answer shows the question's scene.")
        else:
            text = tr("Change the scene, and then update this step or add another.")
        self.label.setText(text)
        self.revert.setVisible(is_changed)
        self.capture.setVisible(is_changed and not draft.is_answer)
        self.for_answer.setVisible(is_changed and asks)
