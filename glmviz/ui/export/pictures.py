"""The canvas or a view as the window would paint it, less what only a mouse could use."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from glmviz.analysis.job import Job
from glmviz.analysis.snapshot import Snapshot
from glmviz.errors import InputError
from glmviz.plots import viewport
from glmviz.plots.blocks import Block, Column
from glmviz.plots.drawing import Drawing, RenderState
from glmviz.plots.layers import LAYERS
from glmviz.plots.marks import Mark
from glmviz.plots.notes import note
from glmviz.plots.views import view_called
from glmviz.plots.views.view import Hinted
from glmviz.scene.scene import Scene
from glmviz.ui.block_widget import MARGINS
from glmviz.ui.canvas.plot import Plot
from glmviz.ui.export.page import USUAL, Page, Size
from glmviz.ui.export.work import Work
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.style import qcolor

Part = TypeVar("Part")


def _unhinted(mark: Mark) -> Mark:
    return replace(mark, label=mark.label.removesuffix(mark.hint)) if mark.hint else mark


class Picture(ABC):
    """`show` a snapshot, then paint it. Showing another repeats only the work that differs."""

    def __init__(self, page: Page, size: Size) -> None:
        self.page, self.rect = page, QRectF(0, 0, *size)
        self._answers: dict[Drawing[Any], tuple[Job | None, Any]] = {}

    @abstractmethod
    def show(self, snapshot: Snapshot) -> Work[None]: ...

    @abstractmethod
    def _paint(self, painter: QPainter) -> None: ...

    def paint(self, painter: QPainter) -> None:
        """At the layout's size. The painter's own transform does any enlarging."""
        painter.save()
        painter.fillRect(self.rect.adjusted(0, 0, 1, 1), qcolor(self.page.theme, "background"))
        self._paint(painter)
        painter.restore()

    def image(self) -> QImage:
        image = QImage(*self.page.size, QImage.Format.Format_RGB32)
        image.fill(qcolor(self.page.theme, "background"))
        with QPainter(image) as painter:
            painter.scale(self.page.zoom, self.page.zoom)
            self.paint(painter)
        return image

    def _parts(self, drawing: Drawing[Part], state: RenderState) -> Work[list[Part]]:
        with np.errstate(all="ignore"):
            if not drawing.applies(state):
                return []
            job = drawing.request(state)
        asked, answer = self._answers.get(drawing, (None, None))
        if job != asked:
            answer = job and (yield job)
            self._answers[drawing] = job, answer
        with np.errstate(all="ignore"):
            return drawing.draw(state, answer)


class CanvasPicture(Picture):
    def __init__(self, page: Page, size: Size, scene: Scene) -> None:
        super().__init__(page, size)
        self.plot = plot = Plot(scene, page.theme)
        plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        plot.resize(*size)
        plot.show()  # which lays it out
        plot.hide()

    def show(self, snapshot: Snapshot) -> Work[None]:
        plot = self.plot
        state = RenderState(snapshot, snapshot.scene, plot.data_transform.view)
        for layer in LAYERS:
            marks = yield from self._parts(layer, state)
            plot.show_marks(layer, [_unhinted(mark) for mark in marks])
        plot.plot_area.note = (yield Job(note, snapshot, state.viewport)).text
        plot.shown_scene = snapshot.scene
        with np.errstate(all="ignore"):
            plot.show_points(snapshot, [])

    def _paint(self, painter: QPainter) -> None:
        self.plot.scene().render(painter, self.rect, self.rect)


class ViewPicture(Picture):
    def __init__(self, page: Page, size: Size) -> None:
        super().__init__(page, size)
        self.view = view_called(page.name)
        self.blocks: list[Block] = []

    def show(self, snapshot: Snapshot) -> Work[None]:
        scene = snapshot.scene
        state = RenderState(snapshot, scene, self.page.view or viewport.visible(scene, *USUAL))
        if need := self.view.need(state):
            raise InputError(f"the {self.page.name} view does not apply. {need.text}")
        self.blocks = yield from self._parts(self.view, state)

    def _paint(self, painter: QPainter) -> None:
        theme, inside = self.page.theme, self.rect.marginsRemoved(MARGINS)
        easel = Painter(painter, theme)
        with np.errstate(all="ignore"):  # marks leave out what is not a number
            # Hints go only now, so that everything else stays where it is on the screen.
            for block, rect in Column(self.blocks).placed(theme, inside):
                if isinstance(block, Hinted):
                    block = replace(block, text=block.unhinted)
                block.paint(easel, rect)


def picture_on(page: Page, scene: Scene, foot: int = 0) -> Picture:
    """`foot` is the height to leave clear beneath it."""
    size = page.layout[0], page.layout[1] - foot
    return CanvasPicture(page, size, scene) if page.name == "canvas" else ViewPicture(page, size)
