"""The canvas or a view as the window would paint it, without the hints about the mouse."""

import io
from abc import ABC, abstractmethod
from collections.abc import Generator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from glmviz.analysis import Job, Snapshot
from glmviz.errors import InputError
from glmviz.plots import viewport
from glmviz.plots.blocks import Block, Column
from glmviz.plots.drawing import Drawing, Option, Part, RenderState
from glmviz.plots.header import WHOLE, Header
from glmviz.plots.layers import LAYERS
from glmviz.plots.notes import description, note
from glmviz.plots.views import VIEWS, view_called
from glmviz.plots.views.view import need_blocks
from glmviz.scene import Scene
from glmviz.text import spoken, tr
from glmviz.ui.canvas.plot import Plot
from glmviz.ui.export.paper import DEFAULT_SIZE, Paper, Size
from glmviz.ui.painting.blocks import block_height, paint_blocks
from glmviz.ui.painting.header import COMPACT_MARGINS
from glmviz.ui.painting.header import MARGINS as HEADER_MARGINS
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.style import qcolor
from glmviz.ui.painting.title import ROW_HEIGHT, paint_title
from glmviz.ui.widgets.block_widget import MARGINS

if TYPE_CHECKING:
    from PIL.Image import Image

Outcome = TypeVar("Outcome")
# An export is a generator that paints on the GUI thread. It yields each slow job, and is sent the
# result; or it yields the fraction of the whole that is done. The command line runs the jobs as
# they come. The window runs them on a worker, and cancels by closing the generator.
Export = Generator[Job | float, Any, Outcome]


def to_pillow(image: QImage) -> "Image":
    """A copy of the image for a worker, which must hold no Qt object."""
    from PIL import Image

    size = image.width(), image.height()
    return Image.frombytes("RGB", size, image.constBits(), "raw", "BGRX", image.bytesPerLine())


def as_png(image: "Image") -> bytes:
    image.save(file := io.BytesIO(), "PNG", compress_level=3)
    return file.getvalue()


class Picture(ABC):
    """An off-screen canvas or view: `show` a snapshot, then paint. Unchanged jobs are not rerun."""

    def __init__(self, paper: Paper, size: Size) -> None:
        self.paper, self.rect = paper, QRectF(0, 0, *size)
        self._results: dict[Drawing[Any], tuple[Job | None, Any]] = {}

    @abstractmethod
    def show(self, snapshot: Snapshot) -> Export[None]: ...

    @abstractmethod
    def _paint(self, qt: QPainter) -> None: ...

    @property
    def canvases(self) -> list["CanvasPicture"]:
        """The canvases in it."""
        return []

    def paint(self, qt: QPainter) -> None:
        """Paints at the layout's size. The painter's own transform does any enlarging."""
        qt.save()
        qt.fillRect(self.rect.adjusted(0, 0, 1, 1), qcolor(self.paper.theme, "background"))
        self._paint(qt)
        qt.restore()

    def image(self) -> QImage:
        """The picture at the size of its paper."""
        return self._image(self.paper.size, self.paper.zoom)

    def enlarged(self, zoom: int) -> QImage:
        """Just this picture."""
        return self._image(
            (zoom * round(self.rect.width()), zoom * round(self.rect.height())), zoom
        )

    def _image(self, size: Size, zoom: float) -> QImage:
        image = QImage(*size, QImage.Format.Format_RGB32)
        image.fill(qcolor(self.paper.theme, "background"))
        with QPainter(image) as qt:
            qt.scale(zoom, zoom)
            self.paint(qt)
        return image

    def _parts(self, drawing: Drawing[Part], state: RenderState) -> Export[list[Part]]:
        with np.errstate(all="ignore"):
            if not drawing.applies(state):
                return []
            job = drawing.request(state)
        last_job, result = self._results.get(drawing, (None, None))
        if job != last_job:
            result = job and (yield job)
            self._results[drawing] = job, result
        with np.errstate(all="ignore"):
            return drawing.draw(state, result)


class TitledPicture(Picture):
    """A picture under a row for its title, as on its card. An empty title takes no row."""

    def __init__(self, paper: Paper, size: Size, title: str) -> None:
        super().__init__(paper, size)
        self.title, self.summary = title, ""
        self.body = self.rect.adjusted(0, round(ROW_HEIGHT * paper.theme.scale) * bool(title), 0, 0)

    @abstractmethod
    def description(self) -> str:
        """What was last shown, in words for a screen reader."""

    def _paint(self, qt: QPainter) -> None:
        row = QRectF(self.rect.topLeft(), self.body.topRight())
        paint_title(Painter(qt, self.paper.theme), row, self.title, self.summary)


class CanvasPicture(TitledPicture):
    def __init__(
        self, paper: Paper, size: Size, scene: Scene, title: str = "", header: Header | None = None
    ) -> None:
        """It has the canvas's header, unless it is a panel with a `title`."""
        super().__init__(paper, size, title)
        self._header_drawing = header or Header()
        self._margins = COMPACT_MARGINS if self._header_drawing.is_compact else HEADER_MARGINS
        self.header: list[Block] = []
        self.plot = Plot(scene, paper.theme)
        self.plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self._lay_out()

    @property
    def canvases(self) -> list["CanvasPicture"]:
        return [self]

    def _lay_out(self) -> None:
        self.plot.resize(self.body.size().toSize())
        self.plot.show()  # which lays it out
        self.plot.hide()

    def _show_header(self, snapshot: Snapshot) -> None:
        """Give the header its room. The whole equation is left out if it needs too much."""
        theme, scene = self.paper.theme, snapshot.scene
        width = self.rect.marginsRemoved(self._margins).width()
        for shown in (scene, WHOLE.set(scene, False)):
            with np.errstate(all="ignore"):
                state = RenderState(snapshot, shown, self.plot.data_transform.viewport)
                self.header = self._header_drawing.draw(state)
            height = self._margins.top() + (block_height(Column(self.header), theme, width) or 0)
            if height <= self.rect.height() / 2:
                break
        # It never shrinks, so that the axes stay still through a GIF.
        if round(height) > self.body.top():
            self.body.setTop(min(round(height), self.rect.height() // 2))
            self._lay_out()

    def show(self, snapshot: Snapshot) -> Export[None]:
        plot = self.plot
        if not self.title and self._header_drawing.has_parts:
            self._show_header(snapshot)
        plot.shown_scene = snapshot.scene
        plot.arrange()
        state = self.state = RenderState(snapshot, snapshot.scene, plot.data_transform.viewport)
        for layer in LAYERS:
            marks = yield from self._parts(layer, state)
            marks = [replace(mark, hint="") for mark in marks]
            plot.show_marks(layer, marks)
        plot.plot_area.show_note((yield Job(note, snapshot, state.viewport)).text)
        plot.show_points(snapshot, [])

    def description(self) -> str:
        with np.errstate(all="ignore"):
            return spoken(description(self.state))

    def _paint(self, qt: QPainter) -> None:
        super()._paint(qt)
        above = QRectF(self.rect.topLeft(), self.body.topRight()).marginsRemoved(self._margins)
        paint_blocks(self.header, Painter(qt, self.paper.theme), above)
        self.plot.scene().render(qt, self.body, QRectF(QPointF(), self.body.size()))


class ViewPicture(TitledPicture):
    def __init__(self, paper: Paper, size: Size, must_apply: bool = True) -> None:
        """Unless it `must_apply`, a view with nothing to show says what it needs."""
        self.view, self.viewport = view_called(paper.name), paper.viewport
        self._must_apply = must_apply
        super().__init__(paper, size, VIEWS[paper.name].title)
        self.blocks: list[Block] = []

    def show(self, snapshot: Snapshot) -> Export[None]:
        scene = snapshot.scene
        visible = self.viewport or viewport.visible(scene, *DEFAULT_SIZE)
        state = self.state = RenderState(snapshot, scene, visible)
        self.title = self.view.title(state) or VIEWS[self.paper.name].title
        if not (need := self.view.need(state)):
            self.blocks = yield from self._parts(self.view, state)
        elif self._must_apply:
            raise InputError(
                tr(
                    "the {name} view does not apply. {reason}",
                    name=self.paper.name,
                    reason=need.text,
                )
            )
        else:
            self.blocks = need_blocks(need._replace(hint=""))

    def description(self) -> str:
        if need := self.view.need(self.state):
            return spoken(need.text)
        with np.errstate(all="ignore"):
            return spoken(self.view.description(self.state, self._result))

    def main_option(self) -> Option | None:
        applies = self.view.applies(self.state)
        return self.view.main_option(self.state, self._result) if applies else None

    @property
    def _result(self) -> Any:
        return self._results.get(self.view, (None, None))[1]

    def _paint(self, qt: QPainter) -> None:
        super()._paint(qt)
        theme, inside = self.paper.theme, self.body.marginsRemoved(MARGINS)
        paint_blocks(self.blocks, Painter(qt, theme), inside)
