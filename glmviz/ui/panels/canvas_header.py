"""The strip above a canvas that says what it shows."""

from collections.abc import Collection
from functools import cached_property

from PySide6.QtCore import QEvent, QMarginsF, QObject, Qt
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from glmviz.analysis.notation.wording import model_names
from glmviz.document import RenderContext
from glmviz.document.debouncer import Debouncer
from glmviz.document.drawing_updater import DrawingUpdater
from glmviz.plots.blocks import Block, Paragraph
from glmviz.plots.header import PARTS, WHOLE, Banner, Header
from glmviz.plots.theme import SMALL
from glmviz.text import spoken, tr
from glmviz.ui.guard import guarded
from glmviz.ui.painting.blocks import block_height
from glmviz.ui.painting.header import COMPACT_MARGINS, MARGINS, NARROW, TITLE_ROW, lay_out_banner
from glmviz.ui.widgets.block_widget import BlockWidget
from glmviz.ui.widgets.buttons import STYLES, Button
from glmviz.ui.widgets.layouts import ScrollArea

MAX_SHARE = 0.3  # of the card's height that the whole equation takes; past that, it scrolls
_QUIET = STYLES["quiet"]._replace(on=STYLES["quiet"].off, height=TITLE_ROW - 2, size=SMALL)


class CanvasHeader(QWidget):
    """It sets its own height, which never changes during a drag."""

    def __init__(self, context: RenderContext) -> None:
        super().__init__()
        self.context, self.drawing = context, Header()
        self.banner = BlockWidget(context, margins=MARGINS)
        self.banner.setParent(self)
        self.button = Button(tr("Every term"), _QUIET, "caret-down")
        self.button.setParent(self)
        self.button.setCheckable(True)
        self.button.setToolTip(WHOLE.setting.help)
        self.button.clicked.connect(self._toggle)
        self.banner.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAccessibleName(tr("The model and its equation"))
        self.blocks: list[Block] = []
        self._drawn: list[Block] = []
        self._has_whole = False
        self._first_row: object = None
        self._updater = DrawingUpdater(self.drawing, context.scheduler, self._keep, 0.0)
        self._description = Debouncer(self._describe, self)
        context.numbers_changed.connect(self._refresh)
        context.theme_changed.connect(self._arrange)
        context.document.history_changed.connect(self._arrange)  # a drag has ended
        self._refresh()

    def set_compact(self, is_compact: bool) -> None:
        """A compact header has only the model's name, as a small canvas does."""
        if is_compact != self.drawing.is_compact:
            self.drawing.is_compact = is_compact
            self._redraw()

    def show_parts(self, names: Collection[str] | None) -> None:
        """Show only these of PARTS, or with None all of them. With none it takes no room."""
        self.drawing.parts = PARTS if names is None else names
        self._redraw()

    @cached_property
    def whole(self) -> ScrollArea:
        """The whole equation, under the banner."""
        content = BlockWidget(self.context, margins=QMarginsF(13, 2, 6, 4), auto_height=True)
        area = ScrollArea(content)
        area.setParent(self)
        area.viewport().setAutoFillBackground(False)
        if card := self.parentWidget():
            card.installEventFilter(self)  # whose height limits the area's
        area.setAccessibleName(tr("Every term of the equation"))
        return area

    def _describe(self) -> None:
        """Gives a screen reader all that the header says."""
        parts = [block.text for block in self.blocks if isinstance(block, Paragraph)]
        if banner := self._banner:
            statistics = [f"{name} {value}" for name, value, _ in banner.statistics]
            parts = [banner.titles[0], *banner.lines[:1], *parts, *statistics]
        self.setAccessibleDescription(". ".join(map(spoken, parts)))

    @property
    def _banner(self) -> Banner | None:
        return self.blocks[0] if self.blocks and isinstance(self.blocks[0], Banner) else None

    def _keep(self, blocks: list[Block]) -> None:
        self._drawn = blocks

    def _redraw(self) -> None:
        self._updater.reset()
        self._first_row = None
        self._refresh()

    def _refresh(self) -> None:
        if self.isHidden() and self.parent() and self.window().isVisible():
            return
        self._updater.refresh(self.context.canvas_state)
        if self.context.canvas_state is None and self.drawing.has_parts:  # the fit is not ready
            scene = self.context.document.scene
            names = model_names(scene.model, scene.frame_for())
            self._drawn = [Banner(names, is_compact=self.drawing.is_compact)]
        if self._drawn is not self.blocks:
            self.blocks = self._drawn
            if not self._show_new_numbers():
                self._arrange()
            self._description.start()

    def _show_new_numbers(self) -> bool:
        """Repaints only the banner's second row, if nothing else has changed. Else False."""
        if len(self.blocks) != 1 or self._has_whole or self._first_row is None:
            return False
        if self._lay_out()[0] != self._first_row:
            return False
        if self.blocks != self.banner.blocks:
            self.banner.blocks = self.blocks
            top = round(MARGINS.top() + (TITLE_ROW - 1) * self.context.theme.scale)
            self.banner.update(0, top, self.width(), self.height() - top)
        return True

    def _lay_out(self) -> tuple[object, float | None]:
        """What the banner's first row shows; and where the button goes, if it is wanted.

        It follows the title whenever the line leaves something out.
        """
        if not ((banner := self._banner) and banner.has_equation):
            return None, None
        banner.button_width = self.button.width() / self.context.theme.scale + 4
        layout = lay_out_banner(banner, self.context.theme, self._text_width)
        is_cut = layout.line != banner.lines[0] or not banner.has_whole_line
        left = MARGINS.left() + layout.title_width + 6 if is_cut or len(self.blocks) > 1 else None
        columns = [(each if layout.is_narrow else each.name, w) for each, w in layout.statistics]
        return (layout.title, columns, left), left

    @property
    def _text_width(self) -> float:
        return self.width() - MARGINS.left() - MARGINS.right()

    def _arrange(self) -> None:
        theme, banner, height = self.context.theme, self._banner, 0
        if banner:
            margins = self.banner.margins = COMPACT_MARGINS if banner.is_compact else MARGINS
            height = round(margins.top() + (block_height(banner, theme, self.width()) or 0))
        self.button.set_label_shown(self._text_width >= NARROW * theme.scale)
        self.button.resize(self.button.sizeHint())
        self._first_row, left = self._lay_out()
        self.button.move(round(left or 0), round(MARGINS.top() + theme.scale))
        self.button.setVisible(left is not None)
        if (
            is_open := len(self.blocks) > 1
        ) != self.button.isChecked() or is_open != self._has_whole:
            self.button.setChecked(is_open)
            self.button.set_icon("caret-up" if is_open else "caret-down")
        self.banner.resize(self.width(), height)
        self.banner.show_blocks(self.blocks[:1])
        height += self._place_whole(height)
        if height != self.maximumHeight():
            self.setFixedHeight(height)

    def _place_whole(self, top: int) -> int:
        """Returns the height that the whole equation takes."""
        blocks, had_whole = self.blocks[1:], self._has_whole
        self._has_whole = bool(blocks)
        if not (blocks or had_whole):
            return 0
        area, card = self.whole, self.parentWidget()
        assert isinstance(area.content, BlockWidget)
        area.setVisible(bool(blocks))
        area.resize(self.width(), area.height())
        area.content.show_blocks(blocks)
        if not (had_whole and self.context.document.gesture):
            limit = round(MAX_SHARE * card.height()) if card else area.content.minimumHeight()
            area.setGeometry(0, top, self.width(), min(area.content.minimumHeight(), limit))
        return area.height() if blocks else 0

    def _toggle(self) -> None:
        document = self.context.document
        document.set_scene(WHOLE.set(document.scene, not WHOLE.value_in(document.scene)))

    def eventFilter(self, card: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._arrange()
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on a shortened equation also opens it."""
        is_on_banner = self.banner.geometry().contains(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and is_on_banner and self.button.isVisible():
            self._toggle()

    @guarded
    def showEvent(self, event: QEvent) -> None:
        self._refresh()

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
