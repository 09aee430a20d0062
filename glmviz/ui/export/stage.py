"""The stage as a picture: the canvas or a comparison's panels, and the open views, on cards."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from glmviz.analysis import Job, Snapshot
from glmviz.analysis.snapshot import solve
from glmviz.plots import comparison
from glmviz.plots.blocks import Block
from glmviz.plots.header import PARTS, Header
from glmviz.plots.stage_layout import (
    CANVAS,
    STATISTICS,
    Shape,
    arrange_newest,
    canvas_shape,
    card_names,
    panel_cards,
    staged,
)
from glmviz.plots.theme import CARD_RADIUS
from glmviz.plots.views import VIEWS, view_called
from glmviz.scene import Scene
from glmviz.scene.comparison import panel_scene
from glmviz.text import tr
from glmviz.ui.export.paper import Paper, Size
from glmviz.ui.export.pictures import CanvasPicture, Export, Picture, TitledPicture, ViewPicture
from glmviz.ui.painting.blocks import paint_blocks
from glmviz.ui.painting.painter import Painter
from glmviz.ui.widgets.block_widget import MARGINS
from glmviz.ui.widgets.card import INSET
from glmviz.ui.widgets.painted import draw_box


class StatisticsPicture(TitledPicture):
    """The table of a comparison's statistics."""

    def __init__(self, paper: Paper, size: Size) -> None:
        super().__init__(paper, size, tr(comparison.TITLE))
        self.snapshots: list[Snapshot] = []  # of the panels
        self._blocks: list[Block] = []

    def show(self, snapshot: Snapshot) -> Export[None]:
        rows = yield Job(comparison.all_statistics, *self.snapshots)
        table = comparison.statistics_table(snapshot.scene, rows)
        self._table = replace(table, colours=["foreground"] * len(rows))  # none is the chosen one
        self._blocks = [comparison.with_chart(self._table, rows)]
        self.summary = comparison.test_source(rows)

    def description(self) -> str:
        return comparison.table_in_words(self._table)

    def _paint(self, qt: QPainter) -> None:
        super()._paint(qt)
        paint_blocks(self._blocks, Painter(qt, self.paper.theme), self.body.marginsRemoved(MARGINS))


class CardPictures:
    """A picture for each named card. `parts` are those of the header, as a lesson names them."""

    def __init__(
        self, paper: Paper, scene: Scene, sizes: Mapping[str, Size], parts: Collection[str] = PARTS
    ) -> None:
        self.pictures: dict[str, TitledPicture] = {}
        self._snapshots: dict[int, Snapshot] = {}  # of a comparison's panels
        self._panels = panels = panel_cards(scene)
        for name, size in sizes.items():
            if name in panels:
                number = panels.index(name)
                title = comparison.panel_names(scene)[number]
                self.pictures[name] = CanvasPicture(paper, size, panel_scene(scene, number), title)
            elif name == CANVAS:
                header = Header(parts, is_compact=bool(scene.staged_view))
                self.pictures[name] = CanvasPicture(paper, size, scene, header=header)
            elif name == STATISTICS:
                self.pictures[name] = StatisticsPicture(paper, size)
            else:
                self.pictures[name] = ViewPicture(replace(paper, name=name), size, must_apply=False)

    def show(self, snapshot: Snapshot) -> Export[None]:
        scene, canvas = snapshot.scene, self.pictures.get(CANVAS)
        if isinstance(canvas, CanvasPicture):
            yield from canvas.show(snapshot)
        for number, name in enumerate(self._panels):
            own, length = snapshot, snapshot.trace and snapshot.trace.length
            if number == scene.current_panel:
                canvas = self.pictures[name]
            else:
                previous = self._snapshots.get(number)
                own = yield Job(solve, panel_scene(scene, number), previous, length, True)
            self._snapshots[number] = own
            self.pictures[name].title = comparison.panel_names(scene)[number]
            yield from self.pictures[name].show(own)
        for picture in self.pictures.values():
            if isinstance(picture, StatisticsPicture):
                picture.snapshots = list(self._snapshots.values())
            elif isinstance(picture, ViewPicture) and isinstance(canvas, CanvasPicture):
                picture.viewport = canvas.plot.data_transform.viewport
            if not isinstance(picture, CanvasPicture):
                yield from picture.show(snapshot)


def _shape(scene: Scene, name: str) -> Shape:
    if name == STATISTICS:
        return comparison.table_shape(len(scene.panels))
    if name in VIEWS:
        shape = Shape(view_called(name).aspect_ratio)
        return staged(shape) if name == scene.staged_view else shape
    return canvas_shape(scene.model, bool(scene.staged_view), name != CANVAS)


class StagePicture(Picture):
    """The cards, arranged as the window would. A view that would have no room there is left out."""

    def __init__(
        self, paper: Paper, size: Size, scene: Scene, parts: Collection[str] = PARTS
    ) -> None:
        super().__init__(paper, size)
        scale = paper.theme.scale
        main, side, views = card_names(scene, VIEWS, "statistics" in parts)
        large, small, rest = ([_shape(scene, n) for n in names] for names in (main, side, views))
        boxes, kept = arrange_newest(size[0] / scale, size[1] / scale, large, small, rest)
        names = *main, *side, *views[len(views) - kept :]
        rects = (QRectF(*box.scaled(scale)).toRect() for box in boxes.main + boxes.side)
        self.rects = dict(zip(names, rects, strict=True))
        sizes = {
            name: (max(rect.width() - 2 * INSET, 1), max(rect.height() - 2 * INSET, 1))
            for name, rect in self.rects.items()
        }
        self.cards = CardPictures(paper, scene, sizes, parts)

    @property
    def canvases(self) -> list[CanvasPicture]:
        return [each for each in self.cards.pictures.values() if isinstance(each, CanvasPicture)]

    def show(self, snapshot: Snapshot) -> Export[None]:
        return self.cards.show(snapshot)

    def _paint(self, qt: QPainter) -> None:
        self.paint_cards(qt)

    def paint_cards(self, qt: QPainter) -> None:
        """Paints the cards, and nothing between them."""
        painter = Painter(qt, self.paper.theme)
        for name, rect in self.rects.items():
            draw_box(painter, rect.toRectF(), CARD_RADIUS, "background", "border")
            qt.save()
            qt.translate(rect.left() + INSET, rect.top() + INSET)
            self.cards.pictures[name].paint(qt)
            qt.restore()
