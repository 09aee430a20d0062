"""Lessons as hand-outs, beside as many plain pages or pictures from matplotlib."""

import io
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from benchmarks.driving import application, window_on
from benchmarks.files import stall_during
from benchmarks.measuring import STALL_GOAL, Row, interleaved
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from glmviz import lessons
from glmviz.lessons.lesson import Lesson
from glmviz.plots.theme import THEMES
from glmviz.ui.export import run
from glmviz.ui.export.progress import ExportProgress
from glmviz.ui.export.slides import write_slides

THEME, GOAL = THEMES["light"], 0.5
WEB_LESSONS = "perceptron-update", "overfitting", "bias-and-variance", "limits-of-fixed-bases"
PICTURE = 8, 6.2  # inches, at 100 pixels to the inch: as large as a frame of a web page


def plain_page(size: tuple[float, float]) -> Figure:
    """One plot of 30 points and a line, under a title."""
    figure, x = Figure(figsize=size, dpi=100), np.linspace(0, 1, 30)
    axes = figure.subplots()
    axes.plot(x, np.sin(6 * x), "o", x, 1 - 2 * x)
    axes.set_title("A plain page")
    return figure


def their_pages(count: int, path: Path) -> None:
    with PdfPages(path) as pdf:
        for _ in range(count):
            pdf.savefig(plain_page((13.33, 7.5)))


def their_picture() -> None:
    plain_page(PICTURE).savefig(io.BytesIO(), format="png")


def our_slides(name: str, path: Path) -> None:
    run(write_slides(lessons.find(name), path, THEME))


def stalls(lesson: Lesson, path: Path) -> Row:
    with window_on(lesson.steps[0].scene) as window:

        def export() -> None:
            work = write_slides(lesson, path, THEME)
            ExportProgress(window, window.context, "Exporting…").run(work, "", sys.exit)

        found = [stall_during(window, export) for _ in range(3)]
    return Row(f"Longest stall, slides as {path.suffix[1:].upper()}", found, *STALL_GOAL)


def measure() -> Iterator[Row]:
    application()
    with tempfile.TemporaryDirectory() as folder:
        pdf, html = Path(folder, "deck.pdf"), Path(folder, "deck.html")
        for name in (entry.name for entry in lessons.catalogue()):
            count = len(lessons.find(name).pages)
            both = partial(our_slides, name, pdf), partial(their_pages, count, pdf)
            times = interleaved(*both, rounds=1, each=2)
            yield Row(f"Slides as PDF, {name}, {count} pages", *times, "matplotlib", GOAL)
        for name in WEB_LESSONS:
            (ours,) = interleaved(partial(our_slides, name, html), rounds=1, each=1)
            (theirs,) = interleaved(their_picture, rounds=1, each=10)
            count = html.read_bytes().count(b"data:image/webp")
            what = f"Slides as HTML, {name}, each of {count} pictures"
            yield Row(what, [ours[0] / count], theirs, "matplotlib", GOAL)
        for path in (pdf, html):
            yield stalls(lessons.find("bias-and-variance"), path)
