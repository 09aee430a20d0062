"""Types a canvas's text labels in place."""

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from glmviz.document import RenderContext
from glmviz.plots.layers.annotations import COLOUR, TEXT_SIZE
from glmviz.scene import edits
from glmviz.scene.annotations import MAX_CHARACTERS, TextLabel
from glmviz.text import tr
from glmviz.ui.painting.annotations import label_rect
from glmviz.ui.painting.style import qfont
from glmviz.ui.widgets.in_place import InPlaceBox

MIN_WIDTH = 90  # pixels


class LabelEditor:
    """Measures the labels on a canvas, and opens a box on one."""

    def __init__(self, canvas: QWidget, context: RenderContext) -> None:
        self._canvas, self._context = canvas, context
        self.box: LabelBox | None = None  # built on first use

    def rect(self, label: TextLabel) -> QRectF:
        return label_rect(label.position, label.text, self._context.theme, self._context.transform)

    def edit(self, number: int, label: TextLabel) -> None:
        self.box = self.box or LabelBox(self._canvas, self._context)
        self.box.open(number, label)

    def finish(self) -> None:
        """Keep whatever is being typed."""
        if self.box:
            self.box.finish()


class LabelBox(InPlaceBox):
    """A box over a text label, in its font. Its text is kept as one undo entry."""

    def __init__(self, canvas: QWidget, context: RenderContext) -> None:
        super().__init__(canvas, context.document, canvas)
        self.setMaxLength(MAX_CHARACTERS)
        self.setPlaceholderText(tr("Label"))
        self.setAccessibleName(tr("Text label"))
        self._context = context
        self._target: tuple[int, TextLabel] | None = None
        self._basis: object = None  # what the label's number depends on
        self.textChanged.connect(self._follow_label)
        context.state_changed.connect(self._follow_label)

    def _present_basis(self) -> object:
        return self.document.generation, self.document.scene.annotations

    def open(self, number: int, label: TextLabel) -> None:
        theme = self._context.theme
        self._target, self._basis = (number, label), self._present_basis()
        font, colour = qfont(theme, TEXT_SIZE, bold=True), theme.hex(COLOUR)
        self.setFont(font)
        self.setStyleSheet(
            f"LabelBox {{ color: {colour}; background: {theme.hex('background')};"
            f" border: 1px solid {colour}; border-radius: 4px; padding: 0 1px; min-height: 0;"
            f" font-size: {font.pixelSize()}px; font-weight: {font.weight().value} }}"
        )
        self.setText(label.text)
        self.begin()
        self._follow_label()

    def _follow_label(self) -> None:
        """Cover the label, old text and new, through a zoom. Close if the scene has left it."""
        if self._target is None or not self.is_open:
            return
        if self._basis != self._present_basis():
            self.cancel()
            return
        label, theme, transform = self._target[1], self._context.theme, self._context.transform
        old, new = (
            label_rect(label.position, text + " ", theme, transform)
            for text in (label.text, self.text())
        )
        rect, area = old.united(new).adjusted(0, -3, 8, 3), transform.area
        rect.setWidth(min(max(rect.width(), MIN_WIDTH * theme.scale), area.width()))
        rect.moveLeft(max(min(rect.left(), area.right() - rect.width()), area.left()))
        self.setGeometry(rect.toRect())

    def apply(self, text: str) -> None:
        assert self._target is not None
        number, label = self._target
        typed = label.replace(text=text) if text else None
        name = tr("Change label") if label.text else tr("Add label")
        self.document.edit(edits.annotate(self.document.scene, number, typed), name)
