"""The update rule's line in the playback bar, which unfolds to show the rule in symbols."""

from PySide6.QtCore import QEvent, QMarginsF, Qt
from PySide6.QtGui import QMouseEvent, QResizeEvent

from glmviz.document import RenderContext
from glmviz.document.drawing_updater import DrawingUpdater
from glmviz.plots.blocks import Block, Paragraph
from glmviz.plots.update_rule import IN_SYMBOLS, FittedLine, UpdateRule
from glmviz.text import spoken, tr
from glmviz.ui.guard import guarded
from glmviz.ui.painting.fitted_line import HEIGHT
from glmviz.ui.widgets.block_widget import BlockWidget
from glmviz.ui.widgets.buttons import Button

BUTTON = 28  # pixels kept for the button, before the theme's scale


class UpdateRuleLine(BlockWidget):
    """It keeps itself up to date while it is visible. Its owner lays out `explanation` too."""

    def __init__(self, context: RenderContext) -> None:
        super().__init__(context, "window", QMarginsF(), auto_height=True)
        self.setAccessibleName(tr("The update rule"))
        self.button = Button(IN_SYMBOLS.setting.label, "quiet", "caret-down")
        self.button.setParent(self)
        self.button.set_label_shown(False)
        self.button.setToolTip(IN_SYMBOLS.setting.help)
        self.button.clicked.connect(self._toggle)
        self.explanation = BlockWidget(context, "window", QMarginsF(), auto_height=True)
        self.explanation.setAccessibleName(IN_SYMBOLS.setting.label)
        self.explanation.setFixedHeight(0)
        self._updater = DrawingUpdater(UpdateRule(), context.scheduler, self._show, 0.01)
        self._show([])
        context.state_changed.connect(self._refresh)
        context.theme_changed.connect(self._place_button)

    def _refresh(self) -> None:
        if self.isVisible():
            self._updater.refresh(self.context.view_state)

    def _show(self, blocks: list[Block]) -> None:
        line, *explanation = blocks or [FittedLine([])]  # which keeps its height
        self.show_blocks([line])
        self.explanation.show_blocks(explanation)
        assert isinstance(line, FittedLine)
        texts = [*line.versions[:1], *(b.text for b in explanation if isinstance(b, Paragraph))]
        self.setAccessibleDescription(". ".join(map(spoken, texts)))
        if self.button.icon_name != (icon := "caret-up" if explanation else "caret-down"):
            self.button.set_icon(icon)

    def _toggle(self) -> None:
        document = self.context.document
        document.set_scene(IN_SYMBOLS.set(document.scene, not IN_SYMBOLS.value_in(document.scene)))

    def _place_button(self) -> None:
        scale = self.context.theme.scale
        self.margins = QMarginsF(0, 0, BUTTON * scale, 0)
        self.button.resize(size := self.button.sizeHint())
        self.button.move(self.width() - size.width(), round((HEIGHT * scale - size.height()) / 2))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._toggle()

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_button()
        super().resizeEvent(event)

    @guarded
    def showEvent(self, event: QEvent) -> None:
        self._refresh()

    @guarded
    def hideEvent(self, event: QEvent) -> None:
        self._updater.reset()
