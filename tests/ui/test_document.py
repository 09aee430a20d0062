"""The document's generations, its undo history, and the fit that follows it."""

import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtWidgets import QApplication

from glmviz.document.document import Document
from glmviz.document.fit_controller import FitController
from glmviz.files.importing import GALLERY
from glmviz.scene import edits, history
from glmviz.scene.generators import GENERATORS, generate
from glmviz.scene.points import Points
from glmviz.scene.scene import Scene
from glmviz.ui.canvas.canvas import Canvas
from tests.ui.user import pixels, send_mouse


def test_the_generation_is_new_by_the_time_that_a_replacement_is_signalled(user):
    document, seen = user.document, []
    document.changed.connect(lambda: seen.append(document.generation))

    def replaces(act, *arguments):
        before = document.generation
        seen.clear()
        act(*arguments)
        assert seen[0] != before or document.generation == before
        return seen[0] > before

    assert replaces(user.menu, "Data", "Generate a curve", GENERATORS["sine"].label)
    assert not replaces(user.click, 0.5, 1.2)
    assert not replaces(user.key, "Ctrl+Z")
    assert replaces(user.key, "Ctrl+Z")
    assert replaces(user.key, "Ctrl+Shift+Z")
    assert replaces(user.menu, "Data", "Real data", GALLERY["cars"].title)
    assert replaces(user.window.lessons.open, "overfitting")
    assert replaces(user.key, "PgDown")
    assert replaces(user.key, "Ctrl+L")


def test_the_fit_follows_an_edit_with_no_widget(qapp):
    document = Document(Scene(Points.at([0, 1], [1, 3])))
    controller = FitController(document)
    document.edit(edits.add(document.scene, 2, 8), "Add point")
    controller.scheduler.settle()
    slope, intercept = np.polyfit([0, 1, 2], [1, 3, 8], 1)
    assert controller.snapshot.fit.data_weights == pytest.approx([intercept, slope])
    document.undo()
    controller.scheduler.settle()
    assert controller.snapshot.fit.data_weights == pytest.approx([1, 2])
    controller.scheduler.stop()


def test_a_tool_edits_and_refits_in_a_process_with_only_qt_core():
    script = """
import sys
sys.modules.update(dict.fromkeys(["PySide6.QtGui", "PySide6.QtWidgets", "pyqtgraph"]))
from PySide6.QtCore import QCoreApplication, QPointF, QRectF, Qt
from glmviz.document import document, fit_controller, player, render_context, tools, transform
from glmviz.scene.scene import Rect, Points, Scene

application = QCoreApplication([])
opened = document.Document(Scene(Points.at([0], [1]), Rect(0, 10, 0, 10)))
controller = fit_controller.FitController(opened)
context = render_context.RenderContext(controller)
context.update(transform.Transform(opened.scene.frame, QRectF(0, 0, 100, 100)))
tool = tools.PointTool(context, tools.ToolOptions(), labels=None)
next(tool.stroke(opened.begin(""), QPointF(40, 10), Qt.KeyboardModifier.NoModifier))
controller.scheduler.settle()
print(*controller.snapshot.fit.data_weights.round(6))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1.0 2.0\n"


@pytest.mark.parametrize("name", ["sine", "moons"])
def test_two_canvases_on_one_document_each_draw_their_own_viewport_and_cursor(name):
    def draw(*layouts):
        """The pixels of each of these canvases, all on one new document."""
        document = Document(generate(Scene(), name).looking(options={"slices": True}))
        controller = FitController(document)
        canvases = [Canvas(controller) for _ in layouts]
        for canvas, (size, _) in zip(canvases, layouts, strict=True):
            canvas.resize(*size)
            canvas.show()
        QApplication.processEvents()
        for canvas, (_, cursor) in zip(canvases, layouts, strict=True):
            send_mouse(canvas.viewport(), QEvent.Type.MouseMove, QPointF(*cursor))
        document.edit(edits.add(document.scene, 0.5, 0.5), "Add point")
        controller.scheduler.settle()
        controller.scheduler.stop()
        pictures = [pixels(canvas.grab()) for canvas in canvases]
        for canvas in canvases:
            canvas.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        return pictures

    wide, tall = ((900, 300), (700, 150)), ((450, 700), (200, 400))
    for together, layout in zip(draw(wide, tall), (wide, tall), strict=True):
        assert np.array_equal(together, *draw(layout))
    if name == "sine":  # whose slices follow the cursor
        assert not np.array_equal(*draw(wide), *draw((wide[0], (300, 150))))


def test_undo_memory_is_bounded_and_undo_still_reaches_the_first_scene(qapp, monkeypatch):
    monkeypatch.setattr(history, "MAX_BYTES", 5 * 18_000)
    document = Document(first := Scene(Points.at([1, 2], [3, 4])))
    document.replace(Scene(Points.at(np.arange(1000), np.arange(1000))), "Paste")
    scenes = [document.scene]
    for _ in range(40):
        points = document.scene.points
        document.edit(edits.move(document.scene, np.arange(1000), points.x + 1, points.y), "Nudge")
        scenes.append(document.scene)
        assert sum(change.nbytes for change in document.undos) <= history.MAX_BYTES
    for scene in (scenes[39], scenes[38], scenes[37], scenes[0], first):
        document.undo()
        assert document.scene == scene
    while document.redos:
        document.redo()
    assert document.scene == scenes[40]


@pytest.mark.parametrize("seed", range(5))
def test_a_trimmed_history_leads_back_through_scenes_that_were_there(qapp, monkeypatch, seed):
    monkeypatch.setattr(history, "MAX_BYTES", 2000)
    random = np.random.default_rng(seed)
    document = Document(Scene(Points.at(*random.normal(size=(2, 50)))))
    scenes = [document.scene]
    for _ in range(60):
        scene, rows = document.scene, random.choice(len(document.scene.points), 3)
        choices = [
            edits.move(scene, rows, *random.normal(size=(2, 3))),
            edits.remove(scene, rows[:1]),
            edits.add(scene, *random.normal(size=2)),
            scene.replace(seed=scene.seed + 1),
        ]
        document.edit(choices[random.integers(4)], "Edit")
        scenes.append(document.scene)
    assert 1 < len(document.undos) < 60
    while document.undos:
        document.undo()
        assert document.scene in scenes[:-1]
