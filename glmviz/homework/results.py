"""A class's results as text, and as a CSV file."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from glmviz import lessons
from glmviz.errors import InputError
from glmviz.files import scene_file
from glmviz.files.atomic import write_atomically
from glmviz.files.csv_export import rows_csv
from glmviz.homework import work_file
from glmviz.homework.grading import Item, Mark, Row, full_score, items_of
from glmviz.homework.work import Answer
from glmviz.lessons.lesson import Lesson, Step
from glmviz.lessons.prose import plain
from glmviz.lessons.statistics import STATISTICS
from glmviz.text import tr, tr_noop

SKETCH = tr_noop("(a sketch)")


def answer_text(step: Step, answer: Answer | None) -> str:
    """For people, so a choice is in the words that the lesson now shows."""
    if answer and answer.choice:
        return plain(step.choices[answer.choice - 1])
    return tr(SKETCH) if answer and answer.sketch else _written(answer)


def _written(answer: Answer | None) -> str:
    if answer is None:
        return ""
    if answer.number is not None:
        return f"{answer.number:.15g}"
    return SKETCH if answer.sketch else answer.words


def successes(item: Item, marks: Sequence[Mark]) -> int:
    """How many earned the item's point; or answered it, if it is not marked."""
    return sum(mark.earns_point if item.is_marked else mark.answer is not None for mark in marks)


def tally(item: Item, marks: Sequence[Mark]) -> str:
    """How the class did on one item."""
    count, total = successes(item, marks), len(marks)
    if item.is_challenge:
        return tr("{count:,} of {total:,} met", count=count, total=total)
    return (
        tr("{count:,} of {total:,} right", count=count, total=total)
        if item.is_marked
        else tr("{count:,} of {total:,} answered", count=count, total=total)
    )


def fraction(count: float, total: int) -> str:
    return tr("{count:,g} of {total:,}", count=count, total=total)


def files_graded(rows: Sequence[Row]) -> str:
    graded = sum(not row.problem for row in rows)
    return tr("Files graded: {count:,} of {total:,}.", count=graded, total=len(rows))


def _titles(item: Item) -> list[str]:
    """They are the same in any language, as are the statuses and choices under them."""
    number = item.number + 1
    if not item.is_challenge:
        return [item.english_title, f"Step {number} answer"]
    labels = [
        f"Step {number}: {STATISTICS[goal.statistic].english_label}" for goal in item.step.goals
    ]
    return [item.english_title, *labels, f"Step {number} remarks"]


def _cells(item: Item, mark: Mark) -> list[str]:
    if not item.is_challenge:
        return [mark.status.value, _written(mark.answer)]
    values = [each.value for each in mark.readings] or [None] * len(item.step.goals)
    numbers = ["" if value is None else f"{value:.10g}" for value in values]
    return [mark.status.value, *numbers, " ".join(mark.remarks)]


def as_csv(lesson: Lesson, rows: Sequence[Row]) -> bytes:
    items = items_of(lesson)
    titles = ["Student", "Score", "Out of", *(title for item in items for title in _titles(item))]
    lines = [[*titles, "File", "Notes"]]
    for row in rows:
        cells = [""] * len(titles)
        if not row.problem:
            cells = [row.name, str(row.score), str(full_score(lesson))]
            cells += [cell for pair in zip(items, row.marks, strict=True) for cell in _cells(*pair)]
        lines.append([*cells, str(row.path), row.problem or " ".join(row.notes)])
    return rows_csv(lines)


def check_output(path: Path, inputs: Sequence[Path]) -> None:
    """Refuse to write over a lesson, a scene or work, whether or not it is being graded."""
    suffixes = {each.suffix.lower() for each in (path, Path(os.path.realpath(path)))}
    if suffixes & {*lessons.SUFFIXES, scene_file.SUFFIX, work_file.SUFFIX}:
        raise InputError(
            tr("Cannot write {path}: the results are a table, whose name ends in .csv", path=path)
        )
    for each in inputs:
        with suppress(OSError):  # either may not exist
            if path.samefile(each):
                raise InputError(
                    tr("Cannot write {path}: it is one of the files that are being read", path=path)
                )


def save(lesson: Lesson, rows: Sequence[Row], path: Path) -> None:
    check_output(path, [lesson.location.path, *(row.path for row in rows)])
    write_atomically(path, as_csv(lesson, rows))
