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
from glmviz.text import shortened

MAX_NAME, MAX_ANSWER = 30, 24  # characters in a cell; the CSV has them whole


def run(arguments: Namespace) -> None:
    lesson, files = lessons.find(arguments.lesson), grading.files_in(arguments.work)
    if not any(map(os.path.lexists, files)):
        places = ", ".join(map(str, arguments.work[:5]))
        raise InputError(f"there is no work (a {work_file.SUFFIX} file) at {places}")
    if output := arguments.output:
        results.check_output(output, [lesson.location.path, *files])
    rows = grading.in_order([grading.grade(lesson, path) for path in files])
    problems = [f"{row.path}: {row.problem}" for row in rows if row.problem]
    count = f"Files graded: {len(rows) - len(problems):,} of {len(rows):,}."
    if output:
        results.save(lesson, rows, output)
        print(printable([f"{count} The results are in {output}."]))
    else:
        print(printable([lesson.title, count, *_table(lesson, rows)]))
    if problems:
        sys.stdout.flush()
        print(printable(problems), file=sys.stderr)


def _cell(mark: Mark) -> str:
    answer = shortened(" ".join(results.answer_text(mark.answer).split()), MAX_ANSWER)
    detail = answer or ", ".join(reading.text for reading in mark.readings)
    if mark.status is Status.KEPT:
        return detail
    return f"{mark.status.value}: {detail}" if detail else mark.status.value


def _remarks(items: Sequence[Item], row: Row) -> list[str]:
    who = f"{row.name} ({row.path})"
    pairs = zip(items, row.marks, strict=True)
    lines = [f"{who}, step {i.number + 1}: {' '.join(m.remarks)}" for i, m in pairs if m.remarks]
    return [*lines, *(f"{who}: {note}" for note in row.notes)]


def _table(lesson: Lesson, rows: Sequence[Row]) -> list[str]:
    items, graded = grading.items_of(lesson), [row for row in rows if not row.problem]
    if not graded:
        return []
    cells = [["Student", "Score", *(item.title for item in items)]]
    for row in graded:
        name = printable([shortened(row.name or row.path.name, MAX_NAME)])
        cells.append([name, f"{row.score} of {grading.full_score(lesson)}", *map(_cell, row.marks)])
    tallies = [results.tally(i, [row.marks[n] for row in graded]) for n, i in enumerate(items)]
    cells.append(["Whole class", "", *tallies])
    remarks = [line for row in graded for line in _remarks(items, row)]
    return ["", *padded(cells), *[""] * bool(remarks), *remarks]
