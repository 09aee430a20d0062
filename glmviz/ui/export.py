"""Pictures of a scene, drawn through the same layers and views as the window's."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from glmviz.analysis.notes import note
from glmviz.analysis.snapshot import solve
from glmviz.errors import InputError
from glmviz.scene.atomic import write_atomically
from glmviz.scene.scene import Scene
from glmviz.ui.board import MARGINS, paint_blocks
from glmviz.ui.canvas.layers import LAYERS
from glmviz.ui.canvas.plot import Plot
from glmviz.ui.presenter import Moment
from glmviz.ui.theme import Theme
from glmviz.ui.views import view_called


def paint_picture(
    painter: QPainter, scene: Scene, size: tuple[int, int], name: str, theme: Theme
) -> None:
    snapshot, rect = solve(scene), QRectF(0, 0, *size)
    painter.fillRect(rect, theme.colour("paper"))
    if name != "canvas":
        view, now = view_called(name), Moment(snapshot, scene, scene.view)
        if need := view.need(now):
            raise InputError(f"the {name} view does not apply. {need.text}")
        paint_blocks(painter, theme, rect.marginsRemoved(MARGINS), view.drawn(now))
        return
    plot = Plot(scene, theme)
    plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    plot.resize(*size)
    plot.show()
    now = Moment(snapshot, scene, plot.to.view)
    for layer in LAYERS:
        plot.show_marks(layer, layer.drawn(now))
    plot.show_points(snapshot, [])
    plot.sheet.note = note(snapshot, now.view).text
    plot.scene().render(painter, rect, rect)
    plot.deleteLater()


def export_picture(
    scene: Scene, path: Path, size: tuple[int, int], name: str, theme: Theme
) -> None:
    image = QImage(*size, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        paint_picture(painter, scene, size, name, theme)
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    write_atomically(path, bytes(buffer.data().data()))
