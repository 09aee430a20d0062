import re

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QProgressDialog,
    QPushButton,
)

from glmviz.plots.views import VIEWS
from glmviz.scene import choices
from glmviz.scene.annotations import TextLabel
from glmviz.text import spoken
from glmviz.ui.export.dialog import PictureDialog
from glmviz.ui.export.gif import MAX_FRAMES, MAX_STEPS
from glmviz.ui.painting.painter import Painter
from tests.ui.user import LEFT, pixels


@pytest.fixture(autouse=True)
def empty_clipboard(qapp):
    QApplication.clipboard().clear()
    yield
    QApplication.clipboard().clear()


@pytest.fixture
def written(monkeypatch):
    """Every piece of text that is painted."""
    texts, paint = [], Painter.draw_text

    def spy(painter, at, text, *rest, **named):
        texts.append(text)
        return paint(painter, at, text, *rest, **named)

    monkeypatch.setattr(Painter, "draw_text", spy)
    return texts


def showing(user, kind):
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return next((found for found in user.window.findChildren(kind) if found.isVisible()), None)


def save_as(user, path):
    box = showing(user, QFileDialog).findChild(QLineEdit, "fileNameEdit")
    box.setText(str(path))
    QTest.keyClick(box, Qt.Key.Key_Return)


def type_into(box, number):
    box.selectAll()
    QTest.keyClicks(box, str(number))


def export(user, path, command="Export picture…", choose=lambda dialog: None):
    user.menu("File", command)
    choose(dialog := showing(user, PictureDialog))
    QTest.mouseClick(dialog.save, LEFT)
    save_as(user, path)


def inside(user, card=None):
    """The screen inside a card's edge; by default, the canvas's."""
    user.window.settle()
    card = card or user.window.stage.canvas_card
    return card.grab(card.contentsRect())


def share_unlike(image, screen):
    """Of the screen's pixels, once `image` is brought down to its size."""
    smoothly = Qt.TransformationMode.SmoothTransformation
    image = image.scaled(screen.size(), Qt.AspectRatioMode.IgnoreAspectRatio, smoothly)
    return (np.abs(pixels(image) - pixels(screen)) > 100).any(axis=2).mean()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_png_of_the_screens_size_is_the_screen(user, tmp_path, theme):
    user.window.appearance.choice = theme
    user.window.appearance.apply()
    user.generate("overlapping-blobs")
    user.window.resize(1300, 740)
    user.wheel(0.3, 0.2, 2)
    user.canvas.set_pointer(None)
    user.window.settle()
    screen = pixels(inside(user))
    user.key("Ctrl+A")
    user.move(0.2, 0.1)
    assert (pixels(inside(user)) != screen).any()

    export(user, tmp_path / "a", choose=lambda d: type_into(d.width_box, user.canvas.width()))
    user.window.settle()
    assert np.abs(pixels(QImage(str(tmp_path / "a.png"))) - screen).max() <= 8
    assert user.note == "Exported a.png."


def test_a_larger_png_enlarges_type_and_lines(user, tmp_path):
    user.generate("sine")
    user.given(choices.set_model, basis="polynomial")
    screen = inside(user)
    export(user, tmp_path / "a.png", choose=lambda d: type_into(d.height_box, 4 * screen.height()))
    user.window.settle()
    image = QImage(str(tmp_path / "a.png"))
    assert image.size() == 4 * screen.size()
    assert share_unlike(image, screen) < 0.005


def test_an_open_view_goes_to_pdf(user, tmp_path):
    user.generate("sine")
    size = user.open_view("weights").contentsRect().size()

    def choose(dialog):
        for box in (dialog.picture_box, dialog.format_box):
            QTest.keyClick(box, Qt.Key.Key_Down)

    export(user, tmp_path / "a.pdf", choose=choose)
    user.window.settle()
    page = re.search(rb"/MediaBox \[0 0 (\S+) (\S+)\]", (tmp_path / "a.pdf").read_bytes())
    assert tuple(map(float, page.groups())) == size.toTuple()


def test_a_comparison_is_exported_whole_with_its_drawings(user, tmp_path, written):
    user.generate("sine")
    user.menu("Model", "Panels", "Degree 0, 1, 3 and 9")
    user.given(lambda scene: scene.replace(annotations=(TextLabel((0.5, 1.0), "Look"),)))
    screen = user.window.stage.grab()
    user.window.setUpdatesEnabled(False)
    written.clear()
    user.menu("Edit", "Copy picture")
    image = QApplication.clipboard().image()
    assert image.size() == 2 * screen.size() and share_unlike(image, screen) < 0.01
    assert written.count("Look") == 4 and written.count("Degree 9") == 2


@pytest.mark.parametrize("hides_canvas", [False, True])
def test_a_comparison_is_exported_while_a_view_has_the_stage(user, written, hides_canvas):
    user.generate("sine")
    user.menu("Model", "Panels", "Degree 0, 1, 3 and 9")
    user.document.set_look(views=("basis",), stage="basis", hides_canvas=hides_canvas)
    user.window.settle()
    user.window.setUpdatesEnabled(False)
    written.clear()
    user.menu("Edit", "Copy picture")
    assert written.count("Degree 9") == 2 and not QApplication.clipboard().image().isNull()


def test_an_absurd_shape_cannot_be_chosen(user):
    user.menu("File", "Export picture…")
    dialog = showing(user, PictureDialog)
    user.push(dialog.keep_proportions)
    type_into(dialog.height_box, 40)
    assert not dialog.save.isEnabled()
    assert "20 times" in dialog.problem.text()


def test_the_canvas_is_copied_without_its_hint(user, written):
    user.key("Ctrl+Shift+C")
    user.window.context.scheduler.settle()
    assert (
        QApplication.clipboard().image().size()
        == 2 * user.window.stage.canvas_card.contentsRect().size()
    )
    assert written
    assert not [text for text in written if "Click" in text]


@pytest.mark.parametrize("name", VIEWS)
def test_every_view_is_copied_without_hints(user, written, name):
    user.generate("three-blobs" if name == "scores" else "sine")
    user.given(choices.set_model, method="bayes" if name == "occam" else "ridge")
    card = user.open_view(name)
    written.clear()
    user.window.setUpdatesEnabled(False)
    user.menu("Edit", "Copy view", VIEWS[name].title)
    assert QApplication.clipboard().image().size() == 2 * card.contentsRect().size()
    assert VIEWS[name].title in written
    assert not [text for text in written if re.search("(?i)click|drag|hover|mouse|cursor", text)]


def test_a_hint_goes_and_the_label_stays(user, written):
    user.generate("blobs")
    user.given(choices.choose_model, "perceptron", 2)
    user.key("L")
    user.open_view("loss")
    user.window.setUpdatesEnabled(False)
    written.clear()
    user.menu("Edit", "Copy view", VIEWS["loss"].title)
    user.menu("Edit", "Copy picture")
    assert "θ" in map(spoken, written) and not [text for text in written if "drag" in text]


def test_the_window_works_on_while_a_gif_is_made(user, tmp_path, qtbot):
    user.generate("sine")
    user.document.set_look(step=3)
    export(user, path := tmp_path / "run.gif", "Export learning run as GIF…")
    user.window.activateWindow()
    at = user.canvas.data_transform.to_pixel(0.9, 1.3)  # where the sine leaves the canvas empty
    user.drag_on(user.canvas.viewport(), [at])
    assert (len(user.scene.points), path.exists()) == (26, False)
    qtbot.waitUntil(path.exists, timeout=60_000)
    with Image.open(path) as film:
        assert MAX_STEPS < film.n_frames <= MAX_FRAMES
    assert user.scene.look.step == 3


@pytest.mark.parametrize("how", ["button", "escape", "closing"])
def test_a_cancelled_gif_leaves_nothing(user, tmp_path, qtbot, monkeypatch, how):
    monkeypatch.setattr("glmviz.ui.export.progress.DIALOG_DELAY", 0)
    user.generate("three-blobs")
    (folder := tmp_path / "out").mkdir()
    export(user, folder / "run.gif", "Export learning run as GIF…")
    qtbot.waitUntil(lambda: showing(user, QProgressDialog) is not None)
    progress = showing(user, QProgressDialog)
    qtbot.waitUntil(lambda: progress.value() > 0, timeout=30_000)
    if how == "button":
        QTest.mouseClick(progress.findChild(QPushButton), LEFT)
    elif how == "escape":
        QTest.keyClick(progress, Qt.Key.Key_Escape)
    else:
        user.window.close_guard.is_enabled = False
        user.window.close()
    assert how == "closing" or "cancelled" in user.note
    assert showing(user, QProgressDialog) is None
    assert not list(folder.iterdir())


def test_predictions_are_exported(user, tmp_path):
    user.generate("sine")
    user.menu("File", "Export points and predictions…")
    save_as(user, tmp_path / "degree 3.5")
    user.window.settle()
    table = np.loadtxt(tmp_path / "degree 3.5.csv", delimiter=",", skiprows=1, encoding="utf-8")
    assert table[:, 0].tolist() == user.scene.points.x.tolist()


def test_a_failure_is_told_in_plain_text(user, tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    user.generate("sine")
    monkeypatch.setattr("os.fsync", fail)
    export(user, tmp_path / "a.png")
    user.window.settle()
    box = showing(user, QMessageBox)
    assert "No space left" in box.text()
    assert box.textFormat() == Qt.TextFormat.PlainText
    assert not list(tmp_path.glob("*a.png*"))


def test_the_equation_and_the_script_are_copied(user):
    user.given(choices.set_model, basis="polynomial", degree=1, method="ml")
    user.menu("Edit", "Copy NumPy script")
    assert "Nothing was copied" in user.note
    user.click(-0.5, -0.5)
    user.click(0.5, 0.5)
    user.menu("Edit", "Copy equation as LaTeX")
    assert re.fullmatch(r"y = .* \+ 1[.\d]*\\,x", QApplication.clipboard().text())
    user.menu("Edit", "Copy NumPy script")
    exec(QApplication.clipboard().text(), found := {"__name__": "fit"})
    assert found["predict"](user.scene.points.x) == pytest.approx(user.scene.points.y)
