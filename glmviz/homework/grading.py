"""Grades files of work. Nothing in a file is trusted: each mark is worked out from the lesson."""

import os
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from glmviz.analysis.snapshot import solve
from glmviz.checkpoints import checkpoint, time_limit
from glmviz.errors import InputError
from glmviz.homework import marking, work_file
from glmviz.homework.progress import is_given
from glmviz.homework.sketch import without_sketch
from glmviz.homework.work import Answer, StepWork, Work, aligned, blank, matching_steps
from glmviz.lessons import challenge, changes
from glmviz.lessons.challenge import Reading
from glmviz.lessons.lesson import Lesson, Step
from glmviz.scene import Scene
from glmviz.text import tr, tr_in, tr_noop, tr_noop_in

MAX_SECONDS = 10.0  # of computing, to read a file or to check one scene
MAX_FILES = 5_000
# What arithmetic on a scene made by hand might raise. It must not stop the rest of the class.
FAILURES = ValueError, ArithmeticError, LookupError, MemoryError, AssertionError


class Status(Enum):
    """Its value is for the CSV file, in any language."""

    RIGHT = tr_noop_in("mark", "right")
    WRONG = tr_noop_in("mark", "wrong")
    NOT_A_NUMBER = tr_noop_in("mark", "not a number")
    LATE = tr_noop_in("mark", "after the reveal")
    KEPT = tr_noop_in("mark", "not marked")
    UNANSWERED = tr_noop_in("mark", "no answer")
    MET = tr_noop_in("mark", "met")
    UNMET = tr_noop_in("mark", "not met")
    FORBIDDEN = tr_noop_in("mark", "not allowed")
    UNCHECKED = tr_noop_in("mark", "not checked")
    UNTRIED = tr_noop_in("mark", "not tried")

    @property
    def label(self) -> str:
        return {
            Status.RIGHT: tr_in("mark", "Right"),
            Status.WRONG: tr_in("mark", "Wrong"),
            Status.NOT_A_NUMBER: tr("Not a number"),
            Status.LATE: tr("After the reveal"),
            Status.KEPT: tr("Not marked"),
            Status.UNANSWERED: tr("No answer"),
            Status.MET: tr_in("mark", "Met"),
            Status.UNMET: tr_in("mark", "Not met"),
            Status.FORBIDDEN: tr_in("mark", "Not allowed"),
            Status.UNCHECKED: tr("Not checked"),
            Status.UNTRIED: tr("Not tried"),
        }[self]


class Item(NamedTuple):
    """A question or a challenge: a column of the class's table."""

    number: int  # of its step, from 0
    step: Step
    is_challenge: bool

    @property
    def title(self) -> str:
        return tr(self._title, number=self.number + 1)

    @property
    def english_title(self) -> str:
        return self._title.format(number=self.number + 1)

    @property
    def _title(self) -> str:
        if self.is_challenge:
            return tr_noop("Step {number} challenge")
        return tr_noop("Step {number} question")

    @property
    def is_marked(self) -> bool:
        return self.is_challenge or marking.is_marked(self.step.response)


class Mark(NamedTuple):
    status: Status
    answer: Answer | None = None
    readings: tuple[Reading, ...] = ()
    remarks: tuple[str, ...] = ()  # sentences: what was not allowed, or why it was not checked

    @property
    def earns_point(self) -> bool:
        return self.status in (Status.RIGHT, Status.MET)


class Row(NamedTuple):
    """The result of one file. It holds no scene, so that a class takes little memory."""

    path: Path
    name: str = ""
    marks: tuple[Mark, ...] = ()  # one for each item, unless there is a `problem`
    problem: str = ""  # why the file could not be graded
    notes: tuple[str, ...] = ()

    @property
    def score(self) -> int:
        return sum(mark.earns_point for mark in self.marks)


def items_of(lesson: Lesson) -> list[Item]:
    return [
        Item(number, step, is_challenge)
        for number, step in enumerate(lesson.steps)
        for is_challenge, is_set in ((False, step.question), (True, step.goals))
        if is_set
    ]


def full_score(lesson: Lesson) -> int:
    return sum(item.is_marked for item in items_of(lesson))


def files_in(paths: Iterable[Path]) -> list[Path]:
    """Each file once. A folder stands for all the work in it, and a pattern for what it matches."""
    found: dict[str, Path] = {}
    for path in paths:
        for file in _files_at(path):
            found.setdefault(os.path.realpath(file), file)
    if len(found) > MAX_FILES:
        raise InputError(
            tr(
                "{count:,} files are past the limit of {limit:,}.",
                count=len(found),
                limit=MAX_FILES,
            )
        )
    return list(found.values())


def _files_at(path: Path) -> list[Path]:
    with suppress(OSError, ValueError):  # grading then says why it cannot be read
        if path.is_dir():
            return _work_under(path)
        if "*" in path.name and not path.exists():  # as a shell on Windows leaves it
            return sorted(path.parent.glob(path.name)) or [path]
    return [path]


def _work_under(folder: Path) -> list[Path]:
    """Hidden files are left out, such as those that macOS adds to an archive."""
    files = []
    for parent, _, names in os.walk(folder):
        checkpoint()
        files += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(filter(work_file.is_work, files))


def read_work(lesson: Lesson, path: Path) -> tuple[Work, list[int]]:
    """The work on this lesson, and the numbers of the steps that the student's copy lacked."""
    try:
        with time_limit(MAX_SECONDS):
            work, empty = work_file.load(path), blank(lesson)
            found = matching_steps(work, empty)
            asked = [number for number, step in enumerate(empty.steps) if step.task.wording]
            lacked = [number for number in asked if number not in found]
            return _without_sketches(aligned(work, lesson)), lacked
    except TimeoutError as error:
        raise InputError(tr("it takes too long to read")) from error
    except InputError:
        raise
    except FAILURES as error:
        raise InputError(tr("it is damaged")) from error


def _without_sketches(work: Work) -> Work:
    """A challenge's scene has the step's sketch over it, with a label that is for the student."""
    for number, done in enumerate(work.steps):
        if done.scene and done.answer:
            work = work.with_step(number, scene=without_sketch(done.scene, done.answer.sketch))
    return work


def grade(lesson: Lesson, path: Path) -> Row:
    try:
        work, lacked = read_work(lesson, path)
    except InputError as error:
        return Row(path, problem=tr("Not graded: {reason}.", reason=error))
    marks = tuple(_mark(item, work.steps[item.number]) for item in items_of(lesson))
    notes = tuple(
        tr("Step {number} was not in this student's copy of the lesson.", number=n + 1)
        for n in lacked
    )
    return Row(path, " ".join(work.name.split()), marks, notes=notes)


def _mark(item: Item, done: StepWork) -> Mark:
    if item.is_challenge:
        return _mark_scene(item.step, done.scene) if done.scene else Mark(Status.UNTRIED)
    if (answer := done.answer) is None:
        return Mark(Status.UNANSWERED)
    is_right = marking.is_right(item.step.response, answer)
    status = {True: Status.RIGHT, False: Status.WRONG, None: Status.KEPT}[is_right]
    if status is Status.WRONG and not is_given(item.step, answer):  # as "3 kg", which may be right
        status = Status.NOT_A_NUMBER
    return Mark(Status.LATE if answer.is_late else status, answer)


def _mark_scene(step: Step, scene: Scene) -> Mark:
    forbidden: tuple[str, ...] = ()
    try:
        with time_limit(MAX_SECONDS):
            names = changes.differences(step.revealed.scene, scene, step.may_change)
            forbidden = tuple(map(changes.sentence, names))
            # With a change that is not allowed, the numbers are not worth a long wait.
            with time_limit(MAX_SECONDS / 10 if forbidden else MAX_SECONDS):
                readings = challenge.readings(step.goals, solve(scene.replace(pins=())))
    except TimeoutError:
        failure = tr("The scene takes too long to check.")
    except FAILURES:
        failure = tr("The scene cannot be fitted.")
    else:
        status = Status.MET if challenge.Verdict(readings, forbidden).is_met else Status.UNMET
        return Mark(Status.FORBIDDEN if forbidden else status, None, readings, forbidden)
    return Mark(Status.FORBIDDEN if forbidden else Status.UNCHECKED, remarks=(*forbidden, failure))


def in_order(rows: Sequence[Row]) -> list[Row]:
    """By name, with files that could not be graded last. Files with one name are all kept."""
    counts = Counter(row.name.casefold() for row in rows if row.name)
    shared = tr("Another file has this student's name.")
    noted = [
        row._replace(notes=(*row.notes, shared)) if counts[row.name.casefold()] > 1 else row
        for row in rows
    ]
    return sorted(noted, key=lambda row: (bool(row.problem), _sort_key(row.name), row.path))


def _sort_key(name: str) -> str:
    """So that Émile stands among the Es."""
    return unicodedata.normalize("NFKD", name).casefold()
