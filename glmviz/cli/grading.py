"""`glmviz grade`: a row for each file of work, as a CSV file or as a table for people."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from glmviz import lessons
from glmviz.cli.summary import padded, printable
from glmviz.errors import InputError
from glmviz.homework import grading, results, work_file
from glmviz.homework.grading import Item, Mark, Row, Status
from glmviz.lessons.lesson import Lesson
from glmviz.text import shortened, tr, tr_in

MAX_NAME, MAX_ANSWER = 30, 24  # characters in a cell; the CSV has them whole


def run(arguments: Namespace) -> None:
    lesson, files = lessons.find(arguments.lesson), grading.files_in(arguments.work)
    if not any(map(os.path.lexists, files)):
        places = ", ".join(map(str, arguments.work[:5]))
        raise InputError(
            tr(
                "there is no work (a {suffix} file) at {places}",
                suffix=work_file.SUFFIX,
                places=places,
            )
        )
    if output := arguments.output:
        results.check_output(output, [lesson.location.path, *files])
    rows = grading.in_order([grading.grade(lesson, path) for path in files])
    problems = [f"{row.path}: {row.problem}" for row in rows if row.problem]
    count = results.files_graded(rows)
    if output:
        results.save(lesson, rows, output)
        print(printable([f"{count} {tr('The results are in {path}.', path=output)}"]))
    else:
        print(printable([lesson.title, count, *_table(lesson, rows)]))
    if problems:
        sys.stdout.flush()
        print(printable(problems), file=sys.stderr)


def _cell(item: Item, mark: Mark) -> str:
    answer = shortened(" ".join(results.answer_text(item.step, mark.answer).split()), MAX_ANSWER)
    detail = answer or ", ".join(reading.text for reading in mark.readings)
    if mark.status is Status.KEPT:
        return detail
    status = tr_in("mark", mark.status.value)
    return f"{status}: {detail}" if detail else status


def _remarks(items: Sequence[Item], row: Row) -> list[str]:
    who = f"{row.name} ({row.path})"
    pairs = zip(items, row.marks, strict=True)
    lines = [
        tr(
            "{who}, step {number}: {remarks}",
            who=who,
            number=i.number + 1,
            remarks=" ".join(m.remarks),
        )
        for i, m in pairs
        if m.remarks
    ]
    return [*lines, *(f"{who}: {note}" for note in row.notes)]


def _table(lesson: Lesson, rows: Sequence[Row]) -> list[str]:
    items, graded = grading.items_of(lesson), [row for row in rows if not row.problem]
    if not graded:
        return []
    cells = [[tr("Student"), tr("Score"), *(item.title for item in items)]]
    for row in graded:
        name = printable([shortened(row.name or row.path.name, MAX_NAME)])
        score = results.fraction(row.score, grading.full_score(lesson))
        cells.append([name, score, *map(_cell, items, row.marks)])
    tallies = [results.tally(i, [row.marks[n] for row in graded]) for n, i in enumerate(items)]
    cells.append([tr("Whole class"), "", *tallies])
    remarks = [line for row in graded for line in _remarks(items, row)]
    return ["", *padded(cells), *[""] * bool(remarks), *remarks]
