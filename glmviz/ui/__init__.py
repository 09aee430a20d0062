"""The window and its widgets. `window` builds the parts, and no part refers back to it."""

import os
from importlib import import_module
from typing import Any

# pyqtgraph would otherwise take whichever Qt binding it finds first.
os.environ.setdefault("PYQTGRAPH_QT_LIB", "PySide6")


def __getattr__(name: str) -> Any:
    """Import `open_window` when it is first used, since rendering a picture needs no window."""
    if name != "open_window":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module("glmviz.ui.application").open_window
