"""The window. Gesture → edit → new scene (`document`) → fit (`stage`) → drawing (`presenter`)."""

import os

# pyqtgraph and qtawesome would otherwise take whichever Qt binding they find first.
os.environ["PYQTGRAPH_QT_LIB"], os.environ["QT_API"] = "PySide6", "pyside6"

from glmviz.ui.application import open_window  # noqa: E402

__all__ = ["open_window"]
