"""A lesson while it is being edited, and the edits to it, each of which returns a new one."""

from typing import Any, NamedTuple

from glmviz.analysis.notation.wording import model_names
from glmviz.lessons.compiling import MAX_TITLE
from glmviz.lessons.editable import NO_FILE, TEXTS, EditableLesson, EditableStep
from glmviz.lessons.lesson import Setup
from glmviz.lessons.prose import escaped, unwrapped
from glmviz.lessons.tasks import Response
from glmviz.scene import Scene
from glmviz.text import spoken, tr

NO_TEXTS = dict.fromkeys(TEXTS, "")


def setup_of(scene: Scene, controls: tuple[str, ...]) -> Setup:
    return Setup(scene, controls, {}, NO_FILE)


class DraftStep(NamedTuple):
    """A step, and the scenes that were made from its own and not yet captured."""

    step: EditableStep
    changed: tuple[Scene | None, ...] = (None, None)  # before the answer, and with it

    def setup(self, is_answer: bool) -> Setup:
        return (is_answer and self.step.revealed) or self.step.setup

    @property
    def is_changed(self) -> bool:
        return any(scene is not None for scene in self.changed)


class LessonDraft(NamedTuple):
    """A lesson, and the page of it that is selected."""

    title: str
    steps: tuple[DraftStep, ...]
    number: int = 0
    is_answer: bool = False

    @classmethod
    def of(cls, lesson: EditableLesson) -> "LessonDraft":
        """A text that was saved as its default is empty again, so that it follows the step."""

        def tidy(step: EditableStep) -> DraftStep:
            setup, revealed = (
                each and setup_of(each.scene, each.controls) for each in (step.setup, step.revealed)
            )
            defaults = default_texts(step)
            texts = {key: unwrapped(text.strip()) for key, text in step.texts.items()}
            texts = {key: "" if text == defaults[key] else text for key, text in texts.items()}
            return DraftStep(
                step._replace(texts=texts, setup=setup or step.setup, revealed=revealed)
            )

        untitled = cls("", tuple(map(tidy, lesson.steps)))
        is_untitled = lesson.title == untitled.finished_title
        return untitled if is_untitled else untitled._replace(title=lesson.title)

    @property
    def content(self) -> object:
        """All but the selection."""
        return self.title, self.steps

    @property
    def captured_content(self) -> object:
        """Its content without the changed scenes, which is what a lesson's file holds."""
        return self.title, tuple(DraftStep(each.step) for each in self.steps)

    @property
    def finished_title(self) -> str:
        return self.title.strip() or tr("Untitled lesson")

    @property
    def selected(self) -> DraftStep:
        return self.steps[self.number]

    @property
    def step(self) -> EditableStep:
        return self.selected.step

    @property
    def setup(self) -> Setup:
        return self.selected.setup(self.is_answer)

    @property
    def is_changed(self) -> bool:
        return self.selected.changed[self.is_answer] is not None

    @property
    def scene(self) -> Scene:
        """What the window shows."""
        return self.selected.changed[self.is_answer] or self.setup.scene

    def _with_selected(self, *steps: DraftStep) -> "LessonDraft":
        before, after = self.steps[: self.number], self.steps[self.number + 1 :]
        return self._replace(steps=(*before, *steps, *after))

    def with_step(self, **changes: Any) -> "LessonDraft":
        return self._with_selected(self.selected._replace(step=self.step._replace(**changes)))

    def with_text(self, key: str, text: str) -> "LessonDraft":
        return self.with_step(texts={**self.step.texts, key: text})

    def with_controls(self, controls: tuple[str, ...]) -> "LessonDraft":
        key = "revealed" if self.is_answer and self.step.revealed else "setup"
        return self.with_step(**{key: self.setup._replace(controls=controls)})

    def showing(self, scene: Scene) -> "LessonDraft":
        """With `scene` in the window, and the step's own as it was."""
        changed = list(self.selected.changed)
        changed[self.is_answer] = None if scene == self.setup.scene else scene
        return self._with_selected(self.selected._replace(changed=tuple(changed)))

    def reverted(self) -> "LessonDraft":
        return self.showing(self.setup.scene)

    def updated(self, is_answer: bool) -> "LessonDraft":
        """With the window's scene as the step's own, or as its answer's."""
        setup = setup_of(self.scene, self.selected.setup(is_answer).controls)
        draft = self.reverted().with_step(**{"revealed" if is_answer else "setup": setup})
        return draft._replace(is_answer=is_answer).reverted()

    def all_updated(self) -> "LessonDraft":
        draft = self
        for number in range(len(self.steps)):
            for is_answer in (False, True):
                if (draft := draft._replace(number=number, is_answer=is_answer)).is_changed:
                    draft = draft.updated(is_answer)
        return draft._replace(number=self.number, is_answer=self.is_answer)

    def without_question(self) -> "LessonDraft":
        draft = self.with_text("question", "").with_text("answer", "")._replace(is_answer=False)
        step = draft.step._replace(response=Response(), revealed=None)
        return draft._with_selected(DraftStep(step, (self.selected.changed[0], None)))

    def added(self, setup: Setup) -> "LessonDraft":
        """With a new step after the selected one. A lesson's blank first step gives way to it."""
        draft = self.reverted() if setup.scene == self.scene else self
        new, old = DraftStep(EditableStep(NO_TEXTS, setup)), draft.selected
        first = old.step.setup.scene
        is_bare = not (len(first.points) or first.annotations) and first != setup.scene
        if is_bare and draft.steps == (DraftStep(EditableStep(NO_TEXTS, old.step.setup)),):
            return draft._with_selected(new)
        return draft._with_selected(old, new)._replace(number=self.number + 1, is_answer=False)

    def duplicated(self) -> "LessonDraft":
        return self._with_selected(self.selected, self.selected)._replace(number=self.number + 1)

    def deleted(self) -> "LessonDraft":
        number = min(self.number, len(self.steps) - 2)
        return self._with_selected()._replace(number=number, is_answer=False)

    def moved(self, place: int) -> "LessonDraft":
        others = self._with_selected().steps
        place = min(max(place, 0), len(others))
        return self._replace(steps=(*others[:place], self.selected, *others[place:]), number=place)


def has_question(step: EditableStep) -> bool:
    """Whether any part of a question has been given."""
    texts, response = step.texts, _finished_response(step.response)
    is_typed = (texts["question"] + texts["answer"]).strip() or response.choices
    return bool(is_typed or response.correct is not None or step.revealed)


def _finished_response(response: Response) -> Response:
    """Without blank choices, or what belongs to another kind of response."""
    if response.kind == "number":
        return response.replace(choices=())
    if response.kind != "choice":
        return Response(response.kind)
    kept = [n for n, choice in enumerate(response.choices, start=1) if choice.strip()]
    correct = kept.index(int(response.correct or 0)) + 1 if response.correct in kept else None
    return Response("choice", tuple(response.choices[n - 1].strip() for n in kept), correct)


def default_texts(step: EditableStep) -> dict[str, str]:
    """What stands for each text that is left empty. It is in the author's language."""
    scene, response = step.setup.scene, _finished_response(step.response)
    names = map(spoken, model_names(scene.model, scene.frame_for()))
    texts = NO_TEXTS | {"title": escaped(next(n for n in names if len(n) <= MAX_TITLE))}
    if (correct := response.correct) is not None:
        is_choice = response.kind == "choice"
        number = f"{correct:.10g}".replace("-", "−")
        texts["answer"] = response.choices[int(correct) - 1] if is_choice else number
    return texts | {"challenge": tr("Can you meet the goal?") if step.goals else ""}


def finished(step: EditableStep) -> EditableStep:
    """The step as it is saved: with its default texts, and without what is idle."""
    defaults = default_texts(step)
    return step._replace(
        texts={key: text.strip() or defaults[key] for key, text in step.texts.items()},
        response=_finished_response(step.response) if has_question(step) else Response(),
        may_change=step.may_change if step.goals else (),
    )
