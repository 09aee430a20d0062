"""The ways to the book's figures, and what holds for them all."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from glmviz import lessons
from glmviz.cli import main
from glmviz.lessons import figures
from glmviz.plots.chart import Chart
from glmviz.ui import application
from glmviz.ui.choosers.thumbnail import Thumbnail
from tests.ui.test_choosers import chooser_of, tile_called
from tests.ui.user import LEFT, pixels

ENTRIES = {entry.name: entry for entry in figures.catalogue()}


def test_they_are_the_books_in_its_order_units_and_notation():
    assert [*ENTRIES] == [f"1.{n}" for n in range(4, 9)] + [f"3.{n}" for n in range(1, 18)]
    manual = (Path(__file__).parents[3] / "docs" / "figures.md").read_text(encoding="utf-8")
    for name, entry in ENTRIES.items():
        assert entry.title.startswith(f"{name} ") and f"| {name} |" in manual
        for step in lessons.find(entry.path).steps:
            assert step.title.startswith(f"Figure {name}") and step.to_try and not step.question
            assert step.scene.model.textbook and step.scene.look.notation == "prml"
            assert step.scene.source.name


def test_page_down_goes_through_them_all_and_back_to_the_users_own_work(user):
    user.click(0.2, 0.3)
    own, course, titles = user.scene, user.window.lessons, []
    user.window.choosers.figures_menu.menu.aboutToShow.emit()
    user.menu("Lessons", "PRML's figures", ENTRIES["1.4"].title)
    assert not course.actions["back"].isEnabled()
    user.key("PgDown", "PgUp")
    while course.lesson:
        user.window.settle()
        titles.append(course.lesson.title)
        user.key("PgDown")
    assert [*dict.fromkeys(titles)] == [entry.title for entry in ENTRIES.values()]
    assert user.scene == own


def test_the_lesson_chooser_leads_to_a_picture_of_each(user):
    user.key("Ctrl+Shift+O")
    user.push(chooser_of(user).buttons["PRML's figures…"])
    chooser = chooser_of(user)
    pictures = [pixels(tile.grab())[10:90, 10:-10] for tile in chooser.tiles]
    assert len({picture.tobytes() for picture in pictures}) == len(ENTRIES)
    assert all(len(np.unique(picture)) > 20 for picture in pictures)
    QTest.mouseClick(tile_called(chooser, ENTRIES["3.4"].title), LEFT)
    assert user.window.lessons.lesson.title == ENTRIES["3.4"].title


def test_a_thumbnail_is_of_the_staged_view_or_of_every_panel():
    staged, compared = (lessons.find(ENTRIES[name].path).steps[0].scene for name in ("1.8", "1.4"))
    ((chart, _),) = Thumbnail.of(lambda: staged).blocks[0].panels
    assert isinstance(chart, Chart) and "training" in [mark.label for mark in chart.marks]
    assert [len(row.blocks) for row in Thumbnail.of(lambda: compared).blocks] == [2, 2]
    unpenalised = staged.replace(model=staged.model.replace(method="ml"))  # the view has a need
    (canvas,) = Thumbnail.of(lambda: unpenalised).blocks[0].blocks
    assert len(canvas.points[0]) == 10


@pytest.mark.parametrize("name", ENTRIES)
def test_render_draws_a_figures_own_picture(qapp, tmp_path, name):
    def render(*flags):
        assert main(["render", "--figure", name, *flags, "--output", str(tmp_path / "a.png")]) == 0
        with Image.open(tmp_path / "a.png") as image:
            return image.tobytes()

    view = lessons.find(ENTRIES[name].path).steps[0].scene.staged_view
    assert (render() == render("--view", "canvas")) == (not view)


def test_fit_takes_a_part_and_flags_and_the_list_of_lessons_has_no_figure(capsys):
    assert main(["fit", "--figure", "3.1b", "--centres", "4", "--json"]) == 0
    assert len(json.loads(capsys.readouterr().out)["weights"]) == 5
    assert main(["lessons", "--json"]) == 0
    assert not {entry["name"] for entry in json.loads(capsys.readouterr().out)} & {*ENTRIES}


def test_the_command_line_opens_the_window_at_a_part(user, monkeypatch):
    def run(imported, saved, lesson, page):
        user.window.lessons.open(lesson, imported.scene, page)

    monkeypatch.setattr(application, "run", run)
    assert main(["--figure", "3.1c", "--centres", "4"]) == 0
    assert user.window.lessons.page.step.title.startswith("Figure 3.1c")
    assert (user.scene.model.basis, user.scene.model.centres) == ("sigmoid", 4)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["3.18"], "no figure '3.18'; there are 1.4, 1.5"),
        ([""], "no figure ''"),
        (["3.1d"], "give 3.1a, 3.1b, 3.1c"),
        (["3.7b"], "figure 3.7 has no part 'b'; give 3.7"),
        (["3.7", "--data", "sine"], "give just one of"),
    ],
)
def test_a_mistake_names_its_cause(capsys, flags, message):
    assert main(["fit", "--figure", *flags]) == 2
    assert message in capsys.readouterr().err


def test_a_figure_with_no_canvas_shows_the_keyboards_pointer_only_after_tab(user):
    user.window.lessons.open(ENTRIES["3.7"].path)
    user.window.settle()
    view = user.window.views.cards["weights"].block_widget
    view.clearFocus()
    plain = pixels(view.grab())
    view.setFocus(Qt.FocusReason.ActiveWindowFocusReason)  # as Qt does when a dialog closes
    assert view.hasFocus() and np.array_equal(pixels(view.grab()), plain)
    for _ in range(80):
        QTest.keyClick(user.window.windowHandle(), Qt.Key.Key_Tab)
        if view.hasFocus():
            break
    assert view.hasFocus() and not np.array_equal(pixels(view.grab()), plain)
