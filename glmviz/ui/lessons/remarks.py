"""What a page says of the student's answer, and of the student's attempt at its challenge."""

from glmviz.homework.marking import is_marked, is_right
from glmviz.homework.progress import is_given
from glmviz.homework.work import Answer
from glmviz.lessons.challenge import Verdict
from glmviz.lessons.changes import CHANGES
from glmviz.lessons.lesson import Step
from glmviz.lessons.prose import Prose
from glmviz.lessons.statistics import STATISTICS
from glmviz.text import tr, tr_noop
from glmviz.ui.lessons.task_blocks import Goals, GoalText, Remark, words
from glmviz.ui.widgets.numbers import localised

SKETCH = tr_noop("Draw your answer on the canvas.")
LOCKED = tr_noop("This was answered before the reveal, so it cannot be changed.")
LATE = tr_noop("You have seen the answer, so yours is marked as late.")
ANSWER_FIRST = tr_noop("Answer first. Once the answer is shown, yours counts as late.")
KEPT = tr_noop("Your answer is kept. You can change it until the answer is shown.")
ICONS = {  # and their colours, by whether an answer is right
    True: ("check-circle-fill", "truth"),
    False: ("x-circle", "wrong"),
    None: ("pencil-simple", "muted"),
}


def number_text(number: float) -> str:
    return localised(f"{number:.15g}")


def _filled(sentence: str, value: Prose) -> Prose:
    """The sentence with `value`, in bold, for its {answer}."""
    before, after = sentence.split("{answer}")
    return (*words(before), *(span._replace(bold=True) for span in value), *words(after))


def _apart(sentence: str) -> Prose:
    return words(f"\N{EM SPACE}{sentence}")


def _response(step: Step, value: float) -> Prose:
    """A choice by its place, or a number."""
    if step.response.kind == "choice":
        return step.choices[int(value) - 1]
    return words(number_text(value).replace("-", "−"))


def on_answer(step: Step, answer: Answer | None, size: float, is_own: bool = True) -> Remark | None:
    """The student's answer beside the right one. Without theirs, the step's own says it all."""
    if answer is None:
        return None
    response, right = step.response, is_right(step.response, answer)
    correct: Prose = ()
    if is_marked(response) and response.correct is not None:
        correct = _filled(tr("The right answer: {answer}"), _response(step, response.correct))
    if answer.sketch:
        prose = words(tr("Compare the sketch with the picture under it."))
    else:
        value = answer.choice or answer.number
        given = words(answer.words) if value is None else _response(step, value)
        prose = _filled(
            tr("Your answer: {answer}") if is_own else tr("The student's answer: {answer}"), given
        )
    if not is_given(step, answer):
        prose += _apart(tr("That is not a number."))
    if right:
        prose += _apart(tr("That is right."))
    if correct and not (right and (answer.choice or answer.number) == response.correct):
        prose += (*_apart(""), *correct)
    if answer.is_late:
        prose += _apart(tr("It was given after the reveal."))
    icon, colour = ICONS[right]
    return Remark(prose, size, "foreground", icon, icon_colour=colour)


def possible_answers(step: Step) -> list[Answer]:
    """Answers whose remarks take as much room as a student's is likely to."""
    if step.response.kind == "choice":
        return [Answer(choice=place + 1) for place in range(len(step.choices))]
    return [Answer(number=-0.125) if step.response.kind == "number" else Answer("…")]


def goals(verdict: Verdict, is_current: bool, size: float) -> Goals:
    counts = is_current and not verdict.forbidden
    rows: dict[str, GoalText] = {}  # two goals on one statistic make a range, and share a row
    for each in verdict.readings:
        target = tr("goal: {target}", target=each.target)
        row = GoalText(each.label, each.text, target, counts and each.is_met)
        if first := rows.get(each.goal.statistic):
            value, target = max(first.value, row.value, key=len), f"{first.target}, {each.target}"
            row = GoalText(row.label, value, target, first.is_met and row.is_met)
        rows[each.goal.statistic] = row
    are_counts = all(STATISTICS[name].format.is_whole for name in rows)
    return Goals(tuple(rows.values()), size, "00" if are_counts else "−0.000")


def on_forbidden(sentence: str, size: float) -> Remark:
    prose = words(f"{sentence} {tr('That does not count in this challenge.')}")
    return Remark(prose, size, "probe", "warning-circle", words(tr("Put that back")))


def on_met(has_other_scene: bool, size: float) -> Remark:
    kept = (
        tr("An earlier scene did it, and is kept.")
        if has_other_scene
        else tr("This scene is kept.")
    )
    prose = words(tr("Challenge met."), bold=True) + words(f" {kept}")
    return Remark(prose, size, "truth", "star-fill", words(tr("Show it")) * has_other_scene)


def on_allowed(step: Step, has_other_scene: bool, size: float) -> Remark:
    labels = " · ".join(CHANGES[name].label for name in step.may_change)
    button = words(tr("Show my last try")) * has_other_scene
    return Remark(words(tr("Allowed changes: {labels}", labels=labels)), size, button=button)
