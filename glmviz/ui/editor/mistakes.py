"""Finds a step's mistakes, each at its field and in a teacher's words."""

from contextlib import suppress

from glmviz.errors import InputError
from glmviz.lessons import challenge, prose
from glmviz.lessons.compiling import MAX_TITLE, compile_lesson, compile_step, short_prose
from glmviz.lessons.draft import NO_TEXTS, LessonDraft, finished, has_question, setup_of
from glmviz.lessons.editable import NO_FILE, EditableLesson, EditableStep
from glmviz.lessons.lesson import Lesson, Setup
from glmviz.lessons.location import LessonError
from glmviz.lessons.prose import MAX_TEXT, Prose, Span
from glmviz.lessons.statistics import STATISTICS
from glmviz.lessons.tasks import Goal
from glmviz.plots.views import VIEWS
from glmviz.text import tr
from glmviz.text.translation import language
from glmviz.ui.lessons.checking import check, check_formula
from glmviz.ui.painting.formula import is_everyday

SHORT = "title", "choices"  # the keys of what is one line long
MAX_REMEMBERED = 2_000

_verdicts: dict[tuple[str, str], str] = {}  # by language and formula: what is wrong, or ""


def _sentence(cause: str) -> str:
    return f"{cause[:1].upper()}{cause[1:]}."


def _formula_mistake(latex: str) -> str:
    if (key := (language(), latex)) not in _verdicts:
        if len(_verdicts) > MAX_REMEMBERED:
            _verdicts.clear()
        try:
            check_formula(latex)
            _verdicts[key] = ""
        except InputError as error:
            _verdicts[key] = _sentence(str(error))
    return _verdicts[key]


def _parse(key: str, text: str) -> Prose:
    return short_prose(text, NO_FILE) if key in SHORT and text.strip() else prose.parse(text)


def length_mistake(text: str, limit: int = MAX_TITLE) -> str:
    if (length := prose.length(text.strip())) > limit:
        return tr(
            "This has {length:,} characters, and there is room for {limit:,}.",
            length=length,
            limit=limit,
        )
    return ""


def _text_mistake(key: str, text: str) -> str:
    if too_long := length_mistake(text, MAX_TITLE if key in SHORT else MAX_TEXT):
        return too_long
    try:
        formulae = prose.formulae(_parse(key, text))
    except InputError as error:
        return _sentence(error.cause if isinstance(error, LessonError) else str(error))
    return next(filter(None, map(_formula_mistake, formulae)), "")


def previewed(key: str, text: str) -> Prose:
    """The text at once. A formula that is wrong, or slow to check, is left as it is typed."""

    def safe(span: Span) -> Span:
        if span.kind not in ("inline", "displayed"):
            return span
        is_known = (language(), span.text) in _verdicts or is_everyday(span.text)
        is_right = is_known and not _formula_mistake(span.text)
        return span if is_right else Span("words", f"${span.text}$")

    text = text[: MAX_TITLE * 2 if key in SHORT else MAX_TEXT]
    with suppress(InputError):
        return tuple(map(safe, _parse(key, text)))
    # What is being typed is usually at the end, so all before it can stay as it will be shown.
    for mark in ("$$", "$", "**", "*"):
        done, found, rest = text.rpartition(mark)
        with suppress(InputError):
            if found:
                typing = " " * done.endswith((" ", "\n")) + " ".join((found + rest).split())
                return *map(safe, _parse(key, done)), Span("words", typing)
    return (Span("words", " ".join(text.split())),)


def _goal_mistake(goal: Goal) -> str:
    try:
        challenge.check([goal], ["weights"], NO_FILE)
    except LessonError as error:
        if goal.statistic not in STATISTICS:
            return _sentence(error.cause)
        kind = STATISTICS[goal.statistic].format
        if goal.value > kind.high:
            return tr("A share is never over 100%.")
        if kind.is_whole and not float(goal.value).is_integer():
            return tr("A count needs a whole number.")
        return tr("This statistic is never below 0.")
    return ""


def mistakes_in(written: EditableStep) -> dict[str, str]:
    """A sentence for each field that has a mistake, by the field's key in a lesson's file."""
    step = finished(written)
    texts, choices = step.texts, step.response.choices
    found = {key: _text_mistake(key, text) for key, text in written.texts.items()}
    found["choices"] = next(filter(None, (_text_mistake("choices", c) for c in choices)), "")
    found["goals"] = next(filter(None, map(_goal_mistake, step.goals)), "")
    if has_question(step):
        if not texts["question"]:
            found["question"] = tr("Type the question, or remove it.")
        if not texts["answer"]:
            found["answer"] = tr("Type the answer that is to be revealed.")
        if step.response.kind == "choice" and len(choices) < 2:
            found["choices"] = tr("Give at least two choices.")
    if texts["challenge"] and not step.goals:
        found["goals"] = tr("Add a goal, so that the challenge can be checked.")
    if step.goals and not step.may_change:
        found["may-change"] = tr("Tick what the student may change to meet the goal.")
    return {key: sentence for key, sentence in found.items() if sentence}


def _usable(setup: Setup) -> Setup:
    """Without the views and controls that do not exist for it, as after a change of its scene."""

    def is_known(*controls: str) -> bool:
        step = EditableStep(NO_TEXTS | {"title": "?"}, setup_of(scene, controls))
        with suppress(InputError):
            check(Lesson("", (compile_step(step, NO_FILE),), 0, NO_FILE))
            return True
        return False

    views = tuple(name for name in setup.scene.look.views if name in VIEWS)
    stage = setup.scene.look.stage
    scene = setup.scene.looking(views=views, stage=stage if stage in VIEWS else "")
    controls = setup.controls
    return setup_of(scene, controls if is_known(*controls) else tuple(filter(is_known, controls)))


def written_lesson(draft: LessonDraft) -> EditableLesson:
    """The lesson to save, whatever its mistakes."""
    steps = []
    for step, _ in draft.steps:
        revealed = _usable(step.revealed) if step.revealed else None
        steps.append(finished(step)._replace(setup=_usable(step.setup), revealed=revealed))
    return EditableLesson(draft.finished_title, tuple(steps))


def finished_lesson(draft: LessonDraft) -> Lesson:
    """The lesson to show. It raises LessonError at the first mistake."""
    if too_long := length_mistake(draft.title):
        raise LessonError(tr("The lesson's title"), ("title",), too_long)
    for number, (step, _) in enumerate(draft.steps):
        for key, sentence in mistakes_in(step).items():
            place = tr("Step {number}", number=number + 1)
            raise LessonError(place, ("step", number, key), sentence)
    try:
        check(lesson := compile_lesson(written_lesson(draft)))
    except LessonError as error:
        raise LessonError(tr("The lesson"), error.keys, _sentence(error.cause)) from error
    return lesson
