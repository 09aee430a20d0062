"""The window. Gesture → edit → new scene (`document`) → fit (`stage`) → drawing (`presenter`)."""

import os

# pyqtgraph would otherwise take whichever Qt binding it finds first.
os.environ.setdefault("PYQTGRAPH_QT_LIB", "PySide6")

from glmviz.ui.application import open_window

__all__ = ["open_window"]
