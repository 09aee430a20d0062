"""A comparison as one picture: its panels and the table of their statistics."""

from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from glmviz.analysis import Job, Snapshot
from glmviz.analysis.snapshot import solve
from glmviz.plots import comparison
from glmviz.plots.blocks import Block
from glmviz.plots.stage_layout import arrange, canvas_shape
from glmviz.plots.theme import CARD_RADIUS
from glmviz.scene import Scene
from glmviz.scene.comparison import panel_scene
from glmviz.ui.export.page import Page, Size
from glmviz.ui.export.pictures import CanvasPicture, Picture, Work
from glmviz.ui.painting.blocks import paint_blocks
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.title import ROW_HEIGHT, paint_title
from glmviz.ui.widgets.block_widget import MARGINS
from glmviz.ui.widgets.card import INSET
from glmviz.ui.widgets.painted import draw_box


class ComparisonPicture(Picture):
    def __init__(self, page: Page, size: Size, scene: Scene) -> None:
        super().__init__(page, size)
        count, scale = len(scene.panels), page.theme.scale
        shapes = [canvas_shape(scene.model, is_small=True)] * count
        boxes = arrange(size[0] / scale, size[1] / scale, shapes, [comparison.table_shape(count)])
        self._cards = [QRectF(*box.scaled(scale)).toRect() for box in boxes.main + boxes.side]
        self._panels = []
        for number, name in enumerate(comparison.panel_names(scene)):
            card = self._cards[number]
            inside = max(card.width() - 2 * INSET, 1), max(card.height() - 2 * INSET, 1)
            self._panels.append(CanvasPicture(page, inside, panel_scene(scene, number), name))
        self._snapshots: list[Snapshot | None] = [None] * count
        self._table: list[Block] = []
        self._summary = ""

    def show(self, snapshot: Snapshot) -> Work[None]:
        scene = snapshot.scene
        for number, panel in enumerate(self._panels):
            own, length = snapshot, snapshot.trace and snapshot.trace.length
            if number != scene.current_panel:
                own = yield Job(solve, panel_scene(scene, number), self._snapshots[number], length)
            self._snapshots[number] = own
            yield from panel.show(own)
        rows = yield Job(comparison.all_statistics, *self._snapshots)
        table = comparison.statistics_table(scene, rows)
        table = replace(table, colours=["foreground"] * len(rows))  # none is the chosen one
        self._table = [comparison.with_chart(table, rows)]
        self._summary = comparison.test_source(rows)

    def _paint(self, qt: QPainter) -> None:
        painter = Painter(qt, self.page.theme)
        for card in self._cards:
            draw_box(painter, card.toRectF(), CARD_RADIUS, outline="border")
        for card, panel in zip(self._cards, self._panels, strict=False):
            qt.save()
            qt.translate(card.left() + INSET, card.top() + INSET)
            panel.paint(qt)
            qt.restore()
        inside = self._cards[-1].toRectF().adjusted(INSET, INSET, -INSET, -INSET)
        row = QRectF(inside.left(), inside.top(), inside.width(), round(ROW_HEIGHT * painter.scale))
        paint_title(painter, row, comparison.TITLE, self._summary)
        inside.setTop(row.bottom())
        paint_blocks(self._table, painter, inside.marginsRemoved(MARGINS))
