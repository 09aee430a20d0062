"""The strip above a canvas that says what it shows."""

from PySide6.QtCore import QMarginsF

from glmviz.analysis.notation.wording import describe_model
from glmviz.document import RenderContext
from glmviz.plots.blocks import Paragraph
from glmviz.plots.theme import TITLE
from glmviz.ui.widgets.block_widget import BlockWidget


class CanvasHeader(BlockWidget):
    def __init__(self, context: RenderContext) -> None:
        super().__init__(context, margins=QMarginsF(12, 8, 12, 0), auto_height=True)
        self.is_compact = False
        context.state_changed.connect(self._refresh)

    def set_compact(self, is_compact: bool) -> None:
        """A compact header has only the model's name, as in a comparison."""
        self.is_compact = is_compact
        self._refresh()

    def _refresh(self) -> None:
        if state := self.context.state:
            name = describe_model(state.model, short=self.is_compact)
            self.show_blocks([Paragraph(name, size=TITLE, bold=True)])
