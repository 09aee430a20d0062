"""Checks a challenge as it is written, and judges a scene against it."""

import operator
from collections.abc import Sequence
from typing import NamedTuple

from glmviz.analysis import Snapshot
from glmviz.lessons import changes
from glmviz.lessons.lesson import Step
from glmviz.lessons.location import Location
from glmviz.lessons.statistics import STATISTICS
from glmviz.lessons.tasks import Goal
from glmviz.text import Labels, tr, tr_noop

MAX_DIGITS = 9

_OPERATORS = {"<": operator.lt, "<=": operator.le, ">=": operator.ge, ">": operator.gt}
COMPARISONS = Labels(
    {
        "<": tr_noop("under"),
        "<=": tr_noop("at most"),
        "=": tr_noop("exactly"),
        ">=": tr_noop("at least"),
        ">": tr_noop("over"),
    }
)
_TARGETS = {
    "<": tr_noop("under {value}"),
    "<=": tr_noop("at most {value}"),
    "=": tr_noop("exactly {value}"),
    ">=": tr_noop("at least {value}"),
    ">": tr_noop("over {value}"),
}


class Reading(NamedTuple):
    """A goal, and its statistic's value in some scene."""

    goal: Goal
    value: float | None  # None is undefined, and meets no goal

    @property
    def is_met(self) -> bool:
        goal, statistic = self.goal, STATISTICS[self.goal.statistic]
        if self.value is None:
            return False
        if goal.comparison == "=":  # to the digits shown, since no slider lands on a number
            return statistic.text(self.value) == statistic.text(goal.value)
        return bool(_OPERATORS[goal.comparison](self.value, goal.value))

    @property
    def label(self) -> str:
        return STATISTICS[self.goal.statistic].label

    @property
    def target(self) -> str:
        """The goal in words, such as "under 0.35"."""
        text, value = STATISTICS[self.goal.statistic].text, self.goal.value
        exact = text(value, MAX_DIGITS)
        digits = next(n for n in range(3, MAX_DIGITS + 1) if text(value, n) == exact)
        return tr(_TARGETS[self.goal.comparison], value=text(value, digits))

    @property
    def text(self) -> str:
        """The value, with more digits if it would otherwise look equal to the goal's."""
        text, value, goal = STATISTICS[self.goal.statistic].text, self.value, self.goal
        if goal.comparison == "=":
            return text(value)
        apart = (n for n in range(3, MAX_DIGITS) if text(value, n) != text(goal.value, n))
        return text(value, next(apart, 3))


class Verdict(NamedTuple):
    readings: tuple[Reading, ...]
    forbidden: tuple[str, ...]  # a sentence for each change that the step does not allow

    @property
    def is_met(self) -> bool:
        return not self.forbidden and all(reading.is_met for reading in self.readings)


def readings(goals: Sequence[Goal], snapshot: Snapshot) -> tuple[Reading, ...]:
    return tuple(Reading(goal, STATISTICS[goal.statistic].value(snapshot)) for goal in goals)


def judge(step: Step, snapshot: Snapshot) -> Verdict:
    """How the student's scene stands against the step's challenge."""
    forbidden = changes.differences(step.revealed.scene, snapshot.scene, step.may_change)
    return Verdict(readings(step.goals, snapshot), tuple(map(changes.sentence, forbidden)))


def check(goals: Sequence[Goal], may_change: Sequence[str], at: Location) -> None:
    """Raise at a mistake in the challenge of the step that is `at` this location."""
    for goal in goals:
        (at / "goals").check_name(goal.statistic, STATISTICS, "statistic")
        kind, name = STATISTICS[goal.statistic].format, goal.statistic
        if goal.value > kind.high:
            raise (at / "goals").error(
                tr("{name} is a share, from 0 to 1: write 0.9 for 90%", name=name)
            )
        if goal.value < kind.low or (goal.value, goal.comparison) == (kind.low, "<"):
            raise (at / "goals").error(tr("{name} is never below 0", name=name))
        if kind.is_whole and not float(goal.value).is_integer():
            raise (at / "goals").error(tr("{name} is a count, so give a whole number", name=name))
    for name in may_change:
        (at / "may-change").check_name(name, changes.CHANGES, "change")
    if goals and not may_change:
        raise (at / "may-change").error(tr("say what a student may change to meet the goals"))
    if may_change and not goals:
        raise (at / "may-change").error(tr("it belongs to a challenge, and this step has none"))
