"""The screen depends on the scene alone, never on how it was reached."""

import importlib
import pkgutil
import subprocess
import sys
import threading

import pytest
from PySide6.QtWidgets import QApplication, QGraphicsItem, QWidget

from glmviz import lessons, ui
from glmviz.checkpoints import checkpoint
from glmviz.files import scene_file
from glmviz.files.importing import GALLERY
from glmviz.fitting import solver
from glmviz.plots.notes import WORKING
from glmviz.plots.views import VIEWS
from glmviz.plots.views.view import Need, need_blocks
from glmviz.scene import choices, generators
from tests.ui.screen import assert_screen_is_true, draw_lines_solid


@pytest.fixture(autouse=True)
def solid_lines(monkeypatch):
    draw_lines_solid(monkeypatch)


@pytest.mark.parametrize("key", ["F5", "Ctrl+1", "Ctrl+T", "L"])
@pytest.mark.parametrize("title", ["Sine", "Counts"])
def test_the_axes_follow_the_canvas_as_it_widens_and_narrows(user, title, key):
    user.menu("Data", "Generate a curve", title)
    for _ in range(2):
        user.key(key)
        assert_screen_is_true(user.window)


@pytest.mark.parametrize("view", VIEWS)
def test_a_view_outlives_a_resize_a_drag_a_new_theme_and_a_new_scene(user, view):
    user.generate("outcomes")
    user.open_view(view)
    points = user.scene.points
    for change in (
        lambda: user.window.resize(1500, 820),
        lambda: user.drag((points.x[0], points.y[0]), (0.1, 0.0)),
        lambda: user.menu("View", "Theme", "Dark"),
        lambda: user.menu("Data", "Real data", GALLERY["cars"].title),
    ):
        change()
        assert_screen_is_true(user.window)


@pytest.mark.parametrize("size", [2000, 70_000])
def test_the_scatter_cache_outlives_a_resize_and_a_new_draw(user, size):
    user.generate("moons")
    user.given(generators.redraw, user.scene.source.replace(size=size))
    for key in ("Ctrl+3", "R", "Ctrl+3", "F5"):
        user.key(key)
        assert_screen_is_true(user.window)


@pytest.mark.parametrize("entry", lessons.catalogue(), ids=lambda entry: entry.name)
def test_every_page_of_a_presented_lesson_is_true(user, entry):
    user.key("F5")
    user.window.lessons.open(entry.name)
    for _ in user.window.lessons.lesson.pages:
        assert_screen_is_true(user.window)
        user.key("PgDown")


@pytest.fixture
def held_fits(monkeypatch):
    """While the event is clear, every fit takes for ever."""
    may_finish, fit = threading.Event(), solver.fit

    def held(*arguments):
        while not may_finish.wait(0.005):
            checkpoint()
        return fit(*arguments)

    may_finish.set()
    monkeypatch.setattr(solver, "fit", held)
    yield may_finish
    may_finish.set()


def test_a_slow_scene_opens_with_nothing_of_the_scene_before(user, held_fits, tmp_path):
    user.generate("line")
    user.given(choices.choose_model, "poisson", 1)  # which offers to replace the points
    card, canvas = user.open_view("bias-variance"), user.canvas
    slow = generators.redraw(user.scene, user.scene.source.replace(seed=5))
    scene_file.save(slow, path := tmp_path / "slow.glmviz")
    assert canvas.note.button.isVisible() and card.buttons[0].isVisible() and canvas.plot_area.under

    held_fits.clear()
    user.window.opener.open_now(path)
    QApplication.processEvents()
    assert canvas.plot_area.points[0].tolist() == slow.points.x.tolist()
    assert (canvas.plot_area.under, canvas.plot_area.note) == ([], WORKING)
    assert not canvas.note.button.isVisible() and not card.buttons[0].isVisible()
    assert card.block_widget.blocks == need_blocks(Need(WORKING))
    held_fits.set()
    assert_screen_is_true(user.window)


def test_a_slow_model_is_not_shown_as_the_one_before(user, held_fits):
    user.generate("sine")
    held_fits.clear()
    user.document.edit(choices.set_model(user.scene, method="lasso"), "Change")
    assert not user.canvas.plot_area.under
    held_fits.set()
    assert "fitted mean" in user.legend


def test_the_last_fit_stands_in_during_a_slow_drag(user, held_fits):
    user.generate("sine")
    before, points = list(user.canvas.plot_area.under), user.scene.points
    path = [user.pixel(points.x[0], points.y[0]), user.pixel(0.5, 1.2)]
    held_fits.clear()
    user.drag_on(user.canvas.viewport(), path)
    assert user.scene.points != points and user.canvas.plot_area.under == before


def _subclasses(base):
    return [base, *(each for child in base.__subclasses__() for each in _subclasses(child))]


def test_every_paint_and_layout_handler_is_guarded():
    for module in pkgutil.walk_packages(ui.__path__, "glmviz.ui."):
        importlib.import_module(module.name)
    names = ("paint", "paintEvent", "resizeEvent", "showEvent", "hideEvent", "changeEvent")
    handlers = {
        f"{kind.__name__}.{name}": vars(kind)[name]
        for kind in {*_subclasses(QWidget), *_subclasses(QGraphicsItem)}
        for name in names
        if kind.__module__.startswith("glmviz") and name in vars(kind)
    }
    assert len(handlers) > 10
    assert [name for name, each in handlers.items() if not hasattr(each, "__wrapped__")] == []


FAULTY = """
import sys
from PySide6.QtWidgets import QApplication
from glmviz.ui import open_window
from glmviz.{module} import {owner}

def fail(*_):
    raise RuntimeError("planted")

application, faults = QApplication([]), []
sys.excepthook = lambda kind, error, trace: faults.append(str(error))
window = open_window()
window.document.set_look(views=("basis",))
window.settle()
window.hide()
{owner}.{method} = fail
window.resize(1400, 800)
window.show()
application.processEvents()
print(set(faults))
window.close()
"""


@pytest.mark.parametrize(
    "place",
    [
        "ui.widgets.block_widget.BlockWidget._update_height",
        "ui.canvas.plot.Plot._area_and_viewport",
        "ui.painting.scatter_cache.ScatterCache.paint",
        "ui.widgets.block_widget.paint_blocks",
        "ui.stage.stage.Stage._lay_out",
        "ui.stage.titled_card.TitledCard.lay_out",
    ],
)
def test_an_exception_in_a_resize_or_a_paint_is_reported_and_survived(place):
    module, owner, method = place.rsplit(".", 2)
    script = FAULTY.format(module=module, owner=owner, method=method)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout.strip()) == (0, "{'planted'}"), done.stderr


def test_the_pointers_halo_leaves_an_empty_canvas_after_a_zoom(user):
    user.choose("kind", "Logistic regression")
    user.key("F5")
    user.window.settle()
    user.move(0.2, 0.3)
    user.wheel(0.2, 0.3, 1)
    user.window.settle()
    assert user.window.canvas.pointer_marks
    assert_screen_is_true(user.window)
