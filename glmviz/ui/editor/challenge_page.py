"""The page of the editor's form for a step's challenge: its words, goals and allowed changes."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from glmviz.analysis import Job
from glmviz.analysis.snapshot import solve
from glmviz.document.scheduler import JobQueue, Scheduler
from glmviz.lessons.challenge import COMPARISONS, Reading
from glmviz.lessons.changes import CHANGES
from glmviz.lessons.draft import LessonDraft
from glmviz.lessons.statistics import SHARE, STATISTICS
from glmviz.lessons.tasks import MAX_GOALS, Goal
from glmviz.scene import Scene
from glmviz.text import tr, tr_noop
from glmviz.ui.editor.fields import NumberField, Remark
from glmviz.ui.editor.lesson_document import LessonDocument
from glmviz.ui.editor.pages import FormPage, group
from glmviz.ui.editor.tick_boxes import TickBoxes, toggled
from glmviz.ui.widgets.buttons import Button, IconButton
from glmviz.ui.widgets.combo_box import ComboBox
from glmviz.ui.widgets.labels import Heading, Label
from glmviz.ui.widgets.layouts import hbox, vbox

Values = Mapping[str, float | None]  # of statistics, by name

# What a first goal is about, and what it lets the student change: the first of each that applies.
FIRST_GOALS = "test-rmse", "misclassified", "training-rmse"
FIRST_CHANGES = "steps", "lambda", "degree", "centres", "weights"
RISING = {"r2", "accuracy", "test-accuracy", "zero-weights", "log-evidence", "margin"}
STRETCH = 0.2  # a new goal asks for this share more, or less, than the present value


def _values(scenes: Sequence[Scene], names: Sequence[str]) -> list[Values]:
    snapshots = map(solve, scenes)
    return [{name: STATISTICS[name].value(snapshot) for name in names} for snapshot in snapshots]


def suggested_goal(name: str, now: float | None) -> Goal:
    """A goal that is a little better than the present value."""
    kind, sign, now = STATISTICS[name].format, 1 if name in RISING else -1, now or 0.0
    step = max(round(STRETCH * now), 1) if kind.is_whole else STRETCH * abs(now)
    value = now + sign * step
    value = round(value) if kind.is_whole else float(f"{value:.2g}")
    if name == "r2":  # which is at most 1
        value = round((1 + now) / 2, 3)
    value = min(max(value, kind.low), kind.high)
    if sign > 0:
        return Goal(name, ">=", value)
    return Goal(name, "<=" if kind.is_whole or value == kind.low else "<", value)


class GoalRow(QWidget):
    edited = Signal(str, object)  # a field of the goal, and its new value

    def __init__(self) -> None:
        super().__init__()
        self.statistic, self.comparison = ComboBox(), ComboBox()
        self.statistic.setAccessibleName(tr("Statistic"))
        self.comparison.setAccessibleName(tr("Comparison"))
        self.comparison.set_items({sign: tr(word) for sign, word in COMPARISONS.items()})
        self.remark, refused = Remark(), Remark()
        self.value, self._unit = NumberField(tr("Goal"), refused), Label("%")
        self.remove = IconButton("x", tr("Remove the goal"))
        self.statistic.activated.connect(
            lambda: self.edited.emit("statistic", self.statistic.currentData())
        )
        self.comparison.chosen.connect(partial(self.edited.emit, "comparison"))
        self.value.changed.connect(self._type)
        top = hbox(self.statistic, self.remove, stretch=self.statistic, spacing=2)
        target = hbox(self.comparison, self.value, self._unit, spacing=4, margins=(0, 0, 28, 0))
        self.setLayout(vbox(top, target, refused, self.remark, spacing=4, margins=(0, 0, 0, 6)))

    def _type(self, value: float | None) -> None:
        if value is not None:
            self.edited.emit("value", value if self._unit.isHidden() else value / 100)

    def show_goal(self, goal: Goal, labels: Mapping[str, str]) -> None:
        is_share = goal.statistic in STATISTICS and STATISTICS[goal.statistic].format is SHARE
        self.statistic.set_items(
            {**labels, goal.statistic: labels.get(goal.statistic, goal.statistic)}
        )
        self.statistic.set_value(goal.statistic)
        self.comparison.set_value(goal.comparison)
        self._unit.setVisible(is_share)
        if not (self.value.hasFocus() and self.value.value is None):  # it has just been emptied
            self.value.show_value(100 * goal.value if is_share else goal.value)


def _standing(goal: Goal, scene: Scene, values: Sequence[Values]) -> tuple[str, bool]:
    """How the goal stands at the start and in the changed scene, and whether that is a fault."""
    if goal.statistic not in STATISTICS or not STATISTICS[goal.statistic].applies(scene):
        return tr("This statistic does not apply to the step's scene."), True
    if not values or goal.statistic not in values[0]:
        return tr("Working out its value…"), False
    start, *changed = (Reading(goal, each[goal.statistic]) for each in values)
    if start.value is None:
        sentences = [tr("It has no value at the start.")]
    elif start.is_met:
        sentences = [tr("It starts at {value}, which already meets the goal.", value=start.text)]
    else:
        sentences = [tr("It starts at {value}.", value=start.text)]
    if not (changed or start.is_met):
        sentences.append(tr("Change the scene to see whether the goal can be met."))
    for now in changed:
        sentences.append(
            tr("Your changed scene meets the goal, with {value}.", value=now.text)
            if now.is_met
            else tr("Your changed scene has {value}.", value=now.text)
        )
    return " ".join(sentences), start.is_met


class ChallengePage(FormPage):
    def __init__(self, lesson: LessonDocument, scheduler: Scheduler) -> None:
        super().__init__(lesson)
        self._scheduler, self._queue = scheduler, JobQueue(inline_budget=0.02)
        self._job: Job | None = None
        self._values: Sequence[Values] = ()  # at the challenge's start, then in the changed scene
        words = self.text_field(
            "challenge", tr("Challenge"), 2, tr("What should students achieve?")
        )
        self.rows = [GoalRow() for _ in range(MAX_GOALS)]
        for number, row in enumerate(self.rows):
            row.edited.connect(partial(self._edit_goal, number))
            row.remove.clicked.connect(partial(self._remove_goal, number))
        self.add = Button(tr("Add a goal"), icon="plus")
        self.add.clicked.connect(self._add_goal)
        self.may_change = TickBoxes()
        self.may_change.ticked.connect(self._tick)
        self._hint = Remark(
            tr("A goal, such as a test error under 0.35, is checked as the student works.")
        )
        goals = group(Heading(tr("Goals")), self._hint, *self.rows, self.remark("goals"), self.add)
        self._changes = group(
            Heading(tr("Students may change")), self.may_change, self.remark("may-change")
        )
        self.lay_out(words, goals, self._changes)

    def _start(self) -> Scene:
        return self.lesson.draft.selected.setup(is_answer=True).scene

    def _suggested(self, name: str) -> Goal:
        return suggested_goal(name, self._values[0].get(name) if self._values else None)

    def _add_goal(self) -> None:
        draft, scene = self.lesson.commit(), self._start()
        step, used = draft.step, {goal.statistic for goal in draft.step.goals}
        names = (n for n in (*FIRST_GOALS, *STATISTICS) if n not in used)
        goal = self._suggested(next(n for n in names if STATISTICS[n].applies(scene)))
        first = next(name for name in FIRST_CHANGES if CHANGES[name].applies(scene))
        changes = {"goals": (*step.goals, goal), "may_change": step.may_change or (first,)}
        self.lesson.edit(draft.with_step(**changes), tr_noop("Add a goal"))
        self.rows[len(step.goals)].value.setFocus()

    def _edit_goal(self, number: int, field: str, value: Any) -> None:
        draft = self.lesson.commit()
        goals = list(draft.step.goals)
        if field != "statistic":
            goals[number] = goals[number].replace(**{field: value})
        elif value != goals[number].statistic:
            goals[number] = self._suggested(value)
        run = draft.number, number, field
        self.lesson.edit(draft.with_step(goals=tuple(goals)), tr_noop("Change the goal"), run)

    def _remove_goal(self, number: int, _: bool = False) -> None:
        goals = self.lesson.draft.step.goals
        kept = goals[:number] + goals[number + 1 :]
        self.edit(lambda draft: draft.with_step(goals=kept), tr_noop("Remove the goal"))

    def _tick(self, name: str, is_on: bool) -> None:
        names = toggled(self.lesson.draft.step.may_change, name, is_on)
        self.edit(
            lambda draft: draft.with_step(may_change=names), tr_noop("What students may change")
        )

    def show_draft(self, draft: LessonDraft) -> None:
        super().show_draft(draft)
        scene, step = self._start(), draft.step
        used = {goal.statistic for goal in step.goals}
        names = [
            n for n, s in STATISTICS.items() if s.applies(scene) and (n in used or not s.is_slow)
        ]
        scenes = (scene, draft.scene) if draft.is_changed else (scene,)
        if (job := Job(_values, scenes, tuple(names))) != self._job:
            self._job, self._values = job, ()
            is_large = len(scene.points) > 2_000
            self._scheduler.submit(self._queue, job, partial(self._receive, job), None, is_large)
        self._show_goals()
        labels = {
            n: c.label for n, c in CHANGES.items() if c.applies(scene) or n in step.may_change
        }
        self.may_change.show_names(labels, step.may_change)
        self._hint.setHidden(bool(step.goals))
        self._changes.setVisible(bool(step.goals))
        self.add.setVisible(len(step.goals) < MAX_GOALS)

    def _receive(self, job: Job, values: Sequence[Values]) -> None:
        if job is self._job:
            self._values = values
            if self.lesson.is_open:
                self._show_goals()

    def _show_goals(self) -> None:
        scene, goals = self._start(), self.lesson.draft.step.goals
        start, used = self._values[0] if self._values else {}, {goal.statistic for goal in goals}
        labels = {
            name: tr(
                "{statistic}  (starts at {value})",
                statistic=each.label,
                value=each.text(start[name]),
            )
            if name in start
            else each.label
            for name, each in STATISTICS.items()
            if each.applies(scene) or name in used
        }
        for number, row in enumerate(self.rows):
            row.setVisible(number < len(goals))
            if number < len(goals):
                row.show_goal(goals[number], labels)
                row.remark.say(*_standing(goals[number], scene, self._values))
