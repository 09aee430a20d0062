"""The bundled lessons are written in x, t and w, so their pages show no frame units."""

import pytest

from glmviz import lessons
from glmviz.analysis.notation.units import TILDE
from glmviz.lessons.prose import plain
from glmviz.plots.blocks import Formula, Paragraph, Table
from glmviz.plots.chart import Chart
from glmviz.ui.widgets.block_widget import BlockWidget


def texts(user):
    for block_widget in user.window.findChildren(BlockWidget):
        for block in user.blocks(block_widget) if block_widget.isVisible() else []:
            if isinstance(block, Chart):
                yield from (block.title, block.horizontal.label, block.vertical.label)
                yield from (mark.label for mark in block.marks)
            elif isinstance(block, Table):
                yield from (cell for row in block.rows for cell in row)
            elif isinstance(block, Paragraph):
                yield block.text
            elif isinstance(block, Formula):
                yield block.latex


def in_frame_units(user):
    signs = "frame units", "where u", TILDE, r"\tilde"
    return [text for text in texts(user) if any(sign in text.lower() for sign in signs)]


def test_frame_units_are_found_where_they_show(user):
    user.generate("sine")
    assert in_frame_units(user)


@pytest.mark.parametrize("name", [entry.name for entry in lessons.catalogue()])
def test_no_page_shows_frame_units_that_its_text_does_not_explain(user, name):
    course = user.window.lessons
    course.open(name)
    for number, page in enumerate(course.lesson.pages):
        course.show_page(number)
        user.window.settle()
        assert "frame units" in plain(page.step.text) or not in_frame_units(user), page.step.title
