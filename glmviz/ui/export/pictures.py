"""The canvas or a view as the window would paint it, less what only a mouse could use."""

import re
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from glmviz.analysis.notes import note
from glmviz.analysis.snapshot import Snapshot
from glmviz.errors import InputError
from glmviz.scene.scene import Scene
from glmviz.ui.board import MARGINS, paint_blocks
from glmviz.ui.canvas import viewport
from glmviz.ui.canvas.layers import LAYERS
from glmviz.ui.canvas.plot import Plot
from glmviz.ui.drawing.blocks import Block, Group, Paragraph
from glmviz.ui.export.page import USUAL, Page, Size
from glmviz.ui.export.work import Work
from glmviz.ui.presenter import Drawing, Moment
from glmviz.ui.scheduler import Job
from glmviz.ui.views import view_called

Part = TypeVar("Part")

# A hint is a sentence of its own in a caption, or in brackets at the end of a mark's label.
_HINT = re.compile(r"(?:^|(?<=[.!?]) )(?:Click|Drag|Hover|Point at|Press|Move the)\b.*?\.(?= |$)")
_LABEL_HINT = re.compile(r"(?<=^θ) \(drag .*\)$")


def without_hints(blocks: list[Block]) -> list[Block]:
    kept: list[Block] = []
    for block in blocks:
        if isinstance(block, Group):
            block = replace(block, blocks=without_hints(list(block.blocks)))
        elif isinstance(block, Paragraph) and _HINT.search(block.text):
            if not (text := _HINT.sub("", block.text).strip()):
                continue
            block = replace(block, text=type(block.text)(text))
        kept.append(block)
    return kept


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
        painter.fillRect(self.rect.adjusted(0, 0, 1, 1), self.page.theme.colour("paper"))
        self._paint(painter)
        painter.restore()

    def image(self) -> QImage:
        image = QImage(*self.page.size, QImage.Format.Format_RGB32)
        image.fill(self.page.theme.colour("paper"))
        with QPainter(image) as painter:
            painter.scale(self.page.zoom, self.page.zoom)
            self.paint(painter)
        return image

    def _parts(self, drawing: Drawing[Part], now: Moment) -> Work[list[Part]]:
        with np.errstate(all="ignore"):
            if not drawing.applies(now):
                return []
            job = drawing.request(now)
        asked, answer = self._answers.get(drawing, (None, None))
        if job != asked:
            answer = job and (yield job)
            self._answers[drawing] = job, answer
        with np.errstate(all="ignore"):
            return drawing.draw(now, answer)


class CanvasPicture(Picture):
    def __init__(self, page: Page, size: Size, scene: Scene) -> None:
        super().__init__(page, size)
        self.plot = plot = Plot(scene, page.theme)
        for side in ("bottom", "left"):  # pyqtgraph's own pens stay one pixel wide at any size
            axis = plot.plotItem.getAxis(side)
            pen, label_style = axis.pen(), dict(axis.labelStyle)
            pen.setCosmetic(False)
            axis.setPen(pen)
            axis.setLabel(axis.labelText, **label_style)  # it took the pen's colour
        plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        plot.resize(*size)
        plot.show()  # which lays it out
        plot.hide()

    def show(self, snapshot: Snapshot) -> Work[None]:
        plot = self.plot
        now = Moment(snapshot, snapshot.scene, plot.to.view)
        for layer in LAYERS:
            marks = yield from self._parts(layer, now)
            for number, mark in enumerate(marks):
                if _LABEL_HINT.search(mark.label):
                    marks[number] = replace(mark, label=_LABEL_HINT.sub("", mark.label))
            plot.show_marks(layer, marks)
        plot.sheet.note = (yield Job(note, snapshot, now.view)).text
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
        now = Moment(snapshot, scene, self.page.view or viewport.visible(scene, *USUAL))
        if need := self.view.need(now):
            reason = _HINT.sub("", need.text)
            raise InputError(f"the {self.page.name} view does not apply. {reason}")
        self.blocks = without_hints((yield from self._parts(self.view, now)))

    def _paint(self, painter: QPainter) -> None:
        paint_blocks(painter, self.page.theme, self.rect.marginsRemoved(MARGINS), self.blocks)


def picture_on(page: Page, scene: Scene, foot: int = 0) -> Picture:
    """`foot` is the height to leave clear beneath it."""
    size = page.layout[0], page.layout[1] - foot
    return CanvasPicture(page, size, scene) if page.name == "canvas" else ViewPicture(page, size)
