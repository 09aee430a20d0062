"""A dialog with a grid of pictures, in groups. Each picture stands for a command."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QAction, QFocusEvent, QKeyEvent, QPainterPath
from PySide6.QtWidgets import QButtonGroup, QDialog, QGridLayout, QSizePolicy, QWidget

from glmviz.analysis import Job
from glmviz.document import RenderContext
from glmviz.document.scheduler import JobQueue
from glmviz.plots.theme import BODY, HEADING, SMALL, SPACING, Theme
from glmviz.scene import Scene
from glmviz.ui.choosers.thumbnail import ASPECT_RATIO, Thumbnail
from glmviz.ui.dialogs.prompts import set_up_dialog
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import text_size
from glmviz.ui.widgets.buttons import Button
from glmviz.ui.widgets.choosers import TILE
from glmviz.ui.widgets.keyboard import ENTER
from glmviz.ui.widgets.labels import Heading, Label
from glmviz.ui.widgets.layouts import ScrollArea, hbox, vbox

MIN_TILE_WIDTH, MAX_TILE_WIDTH, MAX_COLUMNS, MARGIN = 116, 170, 7, 20
MAX_SHARE = 0.96  # of the window, each way
MARK_SCALE = 0.55  # of a thumbnail's lines and points


class Item(NamedTuple):
    action: QAction  # its text is the title
    get_scene: Callable[[], Scene]  # called on a worker
    detail: str = ""


class SceneTile(Button):
    """A button that shows a thumbnail, with a title and a line of detail under it."""

    focused = Signal()

    def __init__(self, item: Item, theme: Theme, width: int) -> None:
        super().__init__(item.action.text(), TILE)
        self.item = item
        self.thumbnail: Thumbnail | None = None
        self.setAccessibleDescription(item.detail)
        self._padding = SPACING * theme.scale
        self._picture = QRectF(0, 0, width, round(width / ASPECT_RATIO))
        self._wrap = width - 2 * self._padding
        self._lines = [(self.label, "foreground", BODY, True)]  # text, colour, size and boldness
        self._lines += [(item.detail, "muted", SMALL, False)] * bool(item.detail)
        sizes = [text_size(theme, text, size, b, self._wrap) for text, _, size, b in self._lines]
        height = self._picture.height() + sum(size.height() for size in sizes) + 2 * self._padding
        self._size = QSize(width, round(height))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Minimum)

    def sizeHint(self) -> QSize:
        return self._size

    def paint_contents(self, painter: Painter, rect: QRectF, colour: str) -> None:
        qt, inside, radius = painter.qt, QPainterPath(), TILE.radius * painter.scale - 1
        if self.thumbnail:
            inside.addRoundedRect(rect.adjusted(1, 1, -1, -1), radius, radius)
            qt.save()
            qt.setClipPath(inside)
            qt.setClipRect(self._picture, Qt.ClipOperation.IntersectClip)
            small = painter.theme.scaled(MARK_SCALE * painter.scale)
            self.thumbnail.paint(Painter(qt, small), self._picture)
            qt.restore()
        painter.fill_rect(QRectF(0, self._picture.bottom(), rect.width(), 1), "border")
        at = self._picture.bottomLeft() + QPointF(self._padding, self._padding)
        for text, colour, size, bold in self._lines:
            at = painter.draw_text(at, text, (0, 0), colour, size, bold, self._wrap).bottomLeft()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)


class PictureChooser(QDialog):
    def __init__(
        self,
        window: QWidget,
        context: RenderContext,
        title: str,
        groups: Mapping[str, Sequence[Item]],
        others: Sequence[tuple[str, str, QAction]],
    ) -> None:
        """`others` are the text, icon and command of each button that has no picture."""
        super().__init__(window)
        set_up_dialog(self, window, title)
        self.setContentsMargins(0, 0, 0, 0)  # so that the scroll bar is at the edge
        self._theme, self._scheduler = context.theme, context.scheduler
        self._queue = JobQueue(inline_budget=-1)  # always on a worker
        self.tiles: list[SceneTile] = []
        self.buttons = {text: Button(text, icon=icon) for text, icon, _ in others}
        self.area = ScrollArea(QWidget())
        self.area.setFocusPolicy(Qt.FocusPolicy.NoFocus)

        heading = Label(title, size=HEADING, bold=True)
        top = hbox(
            heading,
            *self.buttons.values(),
            stretch=heading,
            spacing=SPACING,
            margins=(0, 0, MARGIN, 0),
        )
        self.setLayout(vbox(top, self.area, margins=(MARGIN, MARGIN, 0, 0), spacing=0))
        largest = window.size() * MAX_SHARE
        self.area.content.setLayout(self._grid(groups, largest.width() - 2 * MARGIN))
        wanted = self.area.content.sizeHint() + QSize(2 * MARGIN, MARGIN + top.sizeHint().height())
        self.resize(wanted.boundedTo(largest))

        arrows = QButtonGroup(self, exclusive=False)  # in which the arrow keys move the focus
        for tile in self.tiles:
            arrows.addButton(tile)
            tile.focused.connect(partial(self.area.ensureWidgetVisible, tile))
            tile.clicked.connect(partial(self._choose, tile.item.action))
        for text, _, action in others:
            self.buttons[text].clicked.connect(partial(self._choose, action))
        self.tiles[0].setFocus()
        self.finished.connect(lambda: self._scheduler.cancel(self._queue))
        self._draw_next()

    def _grid(self, groups: Mapping[str, Sequence[Item]], width: int) -> QGridLayout:
        scale, room = self._theme.scale, width + SPACING
        columns = min(max(int(room // (MIN_TILE_WIDTH * scale + SPACING)), 1), MAX_COLUMNS)
        tile_width = min(room // columns - SPACING, round(MAX_TILE_WIDTH * scale))
        grid = QGridLayout()
        grid.setSpacing(SPACING)
        grid.setContentsMargins(0, 0, 0, MARGIN)
        grid.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        for name, items in groups.items():
            grid.setRowMinimumHeight(grid.rowCount(), SPACING)
            grid.addWidget(Heading(name), grid.rowCount(), 0, 1, columns)
            first_row = grid.rowCount()
            for number, item in enumerate(items):
                self.tiles.append(tile := SceneTile(item, self._theme, tile_width))
                grid.addWidget(tile, first_row + number // columns, number % columns)
        return grid

    def _draw_next(self) -> None:
        """Start on the first missing thumbnail. They come one at a time, in reading order."""
        if tile := next((tile for tile in self.tiles if tile.thumbnail is None), None):
            job = Job(Thumbnail.of, tile.item.get_scene)
            self._scheduler.submit(self._queue, job, partial(self._show, tile), None, is_large=True)

    def _show(self, tile: SceneTile, thumbnail: Thumbnail) -> None:
        tile.thumbnail = thumbnail
        tile.update()
        self._draw_next()

    def _choose(self, action: QAction) -> None:
        self.accept()
        action.trigger()
