"""A canvas on its card: under its header, or as a panel of a comparison under its name."""

from PySide6.QtCore import Qt

from glmviz.plots.stage_layout import Shape, canvas_shape
from glmviz.scene import comparison
from glmviz.text import spoken, tr
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.panels.canvas_header import CanvasHeader
from glmviz.ui.stage.titled_card import TitledCard


class CanvasCard(TitledCard):
    def __init__(self, canvas: Canvas, header: CanvasHeader | None = None) -> None:
        """Only the main canvas has a header."""
        self.canvas, self.header, self.document = canvas, header, canvas.document
        self.panel: int | None = None  # its number in the comparison
        self.is_followed = True  # by a control or a view; or else to mark it would only mislead
        super().__init__(canvas.context, "", canvas)
        if header:
            header.setParent(self)
        self.close_button = self.add_button("x", tr("Remove this panel"), self._remove)
        self.label.setCursor(Qt.CursorShape.PointingHandCursor)
        self.label.setToolTip(tr("Choose this panel, to change its model"))
        self.label.clicked.connect(self._choose)
        canvas.progressed.connect(self._follow_progress)
        self.set_panel(None)

    def _follow_progress(self) -> None:
        self.show_progress(self.canvas.progress)

    @property
    def shape(self) -> Shape:  # type: ignore[override]
        scene = self.document.scene
        return canvas_shape(scene.model, bool(scene.staged_view), self.panel is not None)

    def set_panel(self, number: int | None, title: str = "") -> None:
        """Show it as a panel of the comparison; or with None, as the only canvas."""
        is_current = number is not None and self.header is not None and self.is_followed
        self.panel, self.outline = number, "accent" if is_current else "border"
        self.label.set_text(title, colour="accent" if is_current else "foreground")
        self.label.setVisible(number is not None)
        self.close_button.setVisible(number is not None)
        if self.header:
            self.header.setVisible(number is None)
        self.canvas.setObjectName(f"canvas-{number + 1}" if number else "canvas")
        name = tr("Canvas: {title}", title=spoken(title)) if title else tr("Canvas")
        self.canvas.setAccessibleName(name)
        self.lay_out()
        self.update()

    def lay_out(self) -> None:
        if self.panel is not None or self.header is None:
            super().lay_out()
            return
        inside = self.contentsRect()
        self.controls.hide()
        self.icons.resize(0, 0)
        self.header.move(inside.topLeft())
        self.header.resize(inside.width(), self.header.height())  # it sets its own height
        self.canvas.setGeometry(inside.adjusted(0, self.header.height(), 0, 0))

    def _choose(self) -> None:
        if self.panel is not None:
            self.document.commit()
            self.document.set_scene(comparison.choose_panel(self.document.scene, self.panel))

    def _remove(self) -> None:
        if self.panel is not None:
            scene = comparison.remove_panel(self.document.scene, self.panel)
            self.document.edit(scene, tr("Remove a panel"))
