"""The open scene, its undo history and its fit. It uses QtCore, and no widgets.

An edit travels one way: `tools` → `document` → `fit_controller` → `render_context` →
`drawing_updater`, which hands marks to a widget.
"""

from glmviz.document.document import Document
from glmviz.document.render_context import RenderContext

__all__ = ["Document", "RenderContext"]
