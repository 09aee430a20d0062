"""The bundled lessons are written in x, t and w, so their pages show no frame units."""

import pytest

from glmviz import lessons
from glmviz.lessons.prose import plain
from glmviz.text import spoken
from tests.ui.text_boxes import recorded_text

TILDE = "\N{COMBINING TILDE}"


def in_frame_units(user):
    user.window.settle()
    with recorded_text() as boxes:
        user.window.grab()
    texts = [spoken(box.text).lower() for box in boxes]
    return [text for text in texts if any(s in text for s in ("frame units", "where u", TILDE))]


def test_frame_units_are_found_where_they_show(user):
    user.generate("sine")
    user.open_view("weights")
    assert in_frame_units(user)


@pytest.mark.parametrize("name", [entry.name for entry in lessons.catalogue()])
def test_no_page_shows_frame_units_that_its_text_does_not_explain(user, name):
    course = user.window.lessons
    course.open(name)
    for number, page in enumerate(course.lesson.pages):
        course.show_page(number)
        user.window.settle()
        assert "frame units" in plain(page.step.text) or not in_frame_units(user), page.step.title
