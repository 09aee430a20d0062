"""The lesson's steps as a row of thumbnails, which can be chosen and reordered."""

import html
from collections.abc import Collection
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPixmap,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QFrame, QMenu, QScrollArea, QSizePolicy, QWidget

from glmviz.analysis import Job
from glmviz.document import RenderContext
from glmviz.document.scheduler import JobQueue
from glmviz.lessons import prose
from glmviz.lessons.draft import DraftStep, LessonDraft, finished, has_question
from glmviz.scene import Scene
from glmviz.text import native_keys, tr, tr_in, tr_noop
from glmviz.ui.choosers.thumbnail import Thumbnail
from glmviz.ui.editor.fields import is_typing
from glmviz.ui.editor.lesson_document import LessonDocument
from glmviz.ui.editor.mistakes import previewed
from glmviz.ui.guard import guarded
from glmviz.ui.painting.icons import draw_icon
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import elided, text_size
from glmviz.ui.widgets.buttons import ROUND, Button, Colours, Style
from glmviz.ui.widgets.choosers import TILE
from glmviz.ui.widgets.number_boxes import DELETING
from glmviz.ui.widgets.painted import draw_box, theme_of

Key = Qt.Key
LARGE, SMALL = QSize(128, 88), QSize(112, 66)  # of a tile
MIN_WIDTH = 74  # to which tiles narrow, before they scroll
GAP, FOOT, SCROLL_BAR, MARK_SCALE, ADD_WIDTH = 6, 22, 10, 0.45, 108
TASKS = {"question": tr_noop("Question"), "flag": tr_noop("Challenge")}  # by icon


class StepTile(Button):
    def __init__(self, strip: "StepStrip", number: int) -> None:
        super().__init__("", TILE)
        self._strip, self.number = strip, number
        self.scene: Scene | None = None
        self.thumbnail: Thumbnail | None = None
        self.badge = ""
        self._icons: list[str] = []
        self._shown: DraftStep | None = None
        self._is_wrong = False
        self._picture: tuple[object, QPixmap] | None = None
        self._pressed_at: QPoint | None = None
        self.is_dragged = False
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def nextCheckState(self) -> None:
        self._strip.lesson.select(self.number)

    def show_step(self, each: DraftStep, is_wrong: bool) -> None:
        if self._shown is each and self._is_wrong == is_wrong:
            return
        self._shown, self._is_wrong, step = each, is_wrong, each.step
        title = prose.plain(previewed("title", finished(step).texts["title"]))
        self.setText(f"{self.number + 1}  {title}")
        hint = native_keys(tr("Drag to reorder, or press Ctrl+Left or Ctrl+Right"))
        self.setToolTip(f"<b>{html.escape(title)}</b><br>{hint}")
        self.badge = tr("Mistake") if is_wrong else tr("Changed") if each.is_changed else ""
        tasks = {"question": has_question(step), "flag": bool(step.goals)}
        self._icons = [icon for icon, is_shown in tasks.items() if is_shown]
        notes = [self.badge, *(tr(TASKS[icon]) for icon in self._icons)]
        self.setAccessibleDescription(", ".join(filter(None, notes)))
        self.update()

    def _pixmap(self, painter: Painter, rect: QRectF) -> QPixmap:
        """The thumbnail, painted once, since the tile is repainted for each letter of its title."""
        key = id(self.thumbnail), painter.theme, rect.size(), painter.pixel_ratio
        if self._picture is None or self._picture[0] != key:
            pixmap = QPixmap((rect.size() * painter.pixel_ratio).toSize())
            pixmap.setDevicePixelRatio(painter.pixel_ratio)
            pixmap.fill(Qt.GlobalColor.transparent)
            if self.thumbnail:
                with QPainter(pixmap) as qt:
                    self.thumbnail.paint(Painter(qt, painter.theme.scaled(MARK_SCALE)), rect)
            self._picture = key, pixmap
        return self._picture[1]

    def set_thumbnail(self, thumbnail: Thumbnail | None) -> None:
        if thumbnail is not self.thumbnail:
            self.thumbnail, self._picture = thumbnail, None
            self.update()

    def paint_contents(self, painter: Painter, rect: QRectF, colour: str) -> None:
        qt, theme, inside = painter.qt, painter.theme, QPainterPath()
        picture = rect.adjusted(0, 0, 0, -FOOT)
        inside.addRoundedRect(rect.adjusted(1, 1, -1, -1), TILE.radius - 1, TILE.radius - 1)
        qt.save()
        qt.setClipPath(inside)
        qt.drawPixmap(0, 0, self._pixmap(painter, picture))
        painter.fill_rect(QRectF(0, picture.bottom(), rect.width(), 1), "border")
        qt.restore()
        label = elided(theme, self.label, rect.width() - 12, 11, self.isChecked())
        at = QPointF(7, rect.bottom() - FOOT / 2)
        painter.draw_text(at, label, (0, 0.5), colour, 11, self.isChecked())
        if self.badge:
            box = QRectF(4, 4, text_size(theme, self.badge, 10, True).width() + 10, 16)
            draw_box(painter, box, ROUND, "wrong" if self._is_wrong else "secondary")
            painter.draw_text(box.center(), self.badge, (0.5, 0.5), "background", 10, True)
        for place, icon in enumerate(reversed(self._icons), start=1):
            box = QRectF(rect.right() - 20 * place - 2, picture.bottom() - 20, 18, 18)
            draw_box(painter, box, ROUND, "tint")
            draw_icon(painter, icon, box.center(), 14, "accent")
        if self.isChecked():
            draw_box(painter, rect, TILE.radius, outline="accent", width=2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._strip.lesson.select(self.number)
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at = event.position().toPoint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is not None:
            shift = event.position().toPoint().x() - self._pressed_at.x()
            self.is_dragged |= abs(shift) >= QApplication.startDragDistance()
            if self.is_dragged:
                self._strip.drag(self, self.x() + shift)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_dragged, self.is_dragged, self._pressed_at = self.is_dragged, False, None
        if was_dragged:
            self._strip.move_step(self._strip.place_of(self))

    def event(self, event: QEvent) -> bool:
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if is_override and isinstance(event, QKeyEvent) and is_typing(event):
            event.accept()  # or it would edit the scene
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        strip, number = self._strip, self.number
        last = len(strip.lesson.draft.steps) - 1
        places = {
            Key.Key_Left: number - 1,
            Key.Key_Right: number + 1,
            Key.Key_Home: 0,
            Key.Key_End: last,
        }
        if (place := places.get(Key(event.key()))) is None:
            if event.key() in DELETING:
                strip.delete()
            else:
                super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            strip.move_step(place)
        else:
            strip.lesson.select(min(max(place, 0), last))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._strip.menu.popup(event.globalPos())


class AddTile(Button):
    """The button at the end of the strip, as high as the tiles."""

    def __init__(self, label: str) -> None:
        super().__init__(label, Style(Colours("accent", "tint"), radius=TILE.radius))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        """Wide enough for its label on two lines, in whatever font the system has."""
        size = partial(text_size, theme_of(self), self.label, 12, True)
        width = ADD_WIDTH
        while size(width - 10).height() > 2.5 * size().height():
            width += 4
        return QSize(width, SMALL.height())

    def paint_contents(self, painter: Painter, rect: QRectF, colour: str) -> None:
        middle = rect.center()
        draw_icon(painter, "plus", middle - QPointF(0, 16), 18, colour)
        painter.draw_text(
            middle - QPointF(0, 5), self.label, (0.5, 0), colour, 12, True, rect.width() - 10
        )


class StepStrip(QScrollArea):
    duplicate_requested = Signal()

    def __init__(self, lesson: LessonDocument, context: RenderContext) -> None:
        super().__init__()
        self.lesson, self._scheduler = lesson, context.scheduler
        self._queue = JobQueue(inline_budget=-1)  # always on a worker
        self._thumbnails: list[tuple[Scene, Thumbnail]] = []
        self._drawing: Scene | None = None
        self.tiles: list[StepTile] = []
        self._row, self._size, self._shown = QWidget(), LARGE, -1
        self.setWidget(self._row)
        self.setAccessibleName(tr_in("of a lesson", "Steps"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.menu = QMenu(self)
        self.menu.addAction(tr("Duplicate the step"), self.duplicate_requested.emit)
        self.menu.addAction(tr("Move it earlier"), lambda: self.move_step(lesson.draft.number - 1))
        self.menu.addAction(tr("Move it later"), lambda: self.move_step(lesson.draft.number + 1))
        self.menu.addAction(tr("Delete the step"), self.delete)
        self.set_small(False)

    def set_small(self, is_small: bool) -> None:
        self._size = SMALL if is_small else LARGE
        self.setFixedHeight(self._size.height() + SCROLL_BAR)
        self._place(self.tiles)

    @property
    def _pitch(self) -> int:
        """A tile's width and the gap after it."""
        even = (self.width() + GAP) // max(len(self.tiles), 1)
        return min(max(even, MIN_WIDTH + GAP), self._size.width() + GAP)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place(self.tiles)
        super().resizeEvent(event)

    def delete(self) -> None:
        if len((draft := self.lesson.commit()).steps) > 1:
            self.lesson.edit(draft.deleted(), tr_noop("Delete the step"))
        else:
            self.lesson.document.message.emit(tr("A lesson needs at least one step."))

    def move_step(self, place: int) -> None:
        self.lesson.edit(self.lesson.commit().moved(place), tr_noop("Move the step"))

    def place_of(self, tile: StepTile) -> int:
        return min(max(round(tile.x() / self._pitch), 0), len(self.tiles) - 1)

    def drag(self, tile: StepTile, x: int) -> None:
        """Carry a tile along. The others make room where it would be dropped."""
        tile.move(min(max(x, 0), self._row.width() - tile.width()), 0)
        tile.raise_()
        order = [each for each in self.tiles if each is not tile]
        order.insert(self.place_of(tile), tile)
        self._place(order)
        self.ensureWidgetVisible(tile, 0, 0)

    def _place(self, order: list[StepTile]) -> None:
        pitch = self._pitch
        self._row.resize(max(len(order) * pitch - GAP, 0), self._size.height())
        for place, tile in enumerate(order):
            if not tile.is_dragged:
                tile.setGeometry(place * pitch, 0, pitch - GAP, self._size.height())

    def wheelEvent(self, event: QWheelEvent) -> None:
        bar, turn = self.horizontalScrollBar(), event.angleDelta()
        bar.setValue(bar.value() - turn.x() - turn.y())

    def show_draft(self, draft: LessonDraft, wrong: Collection[int]) -> None:
        had_focus = any(tile.hasFocus() for tile in self.tiles)
        while len(self.tiles) < len(draft.steps):
            self.tiles.append(tile := StepTile(self, len(self.tiles)))
            tile.setParent(self._row)
            tile.show()
        selected = self.tiles[draft.number]
        if had_focus:
            selected.setFocus()
        while len(self.tiles) > len(draft.steps):
            (tile := self.tiles.pop()).hide()
            tile.deleteLater()
        for tile, each in zip(self.tiles, draft.steps, strict=True):
            tile.scene = each.step.setup.scene
            tile.show_step(each, tile.number in wrong)
            tile.setChecked(tile is selected)
            policy = Qt.FocusPolicy  # Tab stops once, and the arrows go on from there
            tile.setFocusPolicy(policy.StrongFocus if tile is selected else policy.ClickFocus)
        self._place(self.tiles)
        if draft.number != self._shown:
            self._shown = draft.number
            self.ensureWidgetVisible(selected, GAP, 0)
        self._show_thumbnails()

    def _show_thumbnails(self) -> None:
        """Give each tile its thumbnail, and start on the first that is missing."""
        known = {id(scene): thumbnail for scene, thumbnail in self._thumbnails}
        used = {id(tile.scene) for tile in self.tiles}
        self._thumbnails = [pair for pair in self._thumbnails if id(pair[0]) in used]
        for tile in self.tiles:
            tile.set_thumbnail(known.get(id(tile.scene)))
        missing = next((tile.scene for tile in self.tiles if tile.thumbnail is None), None)
        is_drawing = missing is self._drawing and self._scheduler.is_working_on(self._queue)
        if missing is not None and not is_drawing:
            self._drawing, job = missing, Job(Thumbnail.of, lambda: missing)
            self._scheduler.submit(self._queue, job, partial(self._add, missing), None, True)

    def _add(self, scene: Scene, thumbnail: Thumbnail) -> None:
        self._thumbnails.append((scene, thumbnail))
        self._show_thumbnails()
