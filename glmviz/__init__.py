"""See linear models think. `fit` fits arrays; `show` opens the window on them."""

from importlib import import_module
from types import ModuleType

from glmviz.collector import collector_paused
from glmviz.errors import InputError

with collector_paused():
    from glmviz.api import fit, show

__all__ = ["InputError", "fit", "show"]


def __getattr__(name: str) -> ModuleType:
    """Import `glmviz.ui` when it is first used, since it loads Qt."""
    if name != "ui":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module("glmviz.ui")
