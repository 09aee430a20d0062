"""The linked views. A new one is a module or package here with a `VIEW`, and a line in VIEWS."""

from importlib import import_module
from typing import NamedTuple

from glmviz.errors import InputError
from glmviz.plots.views.view import View


class Entry(NamedTuple):
    title: str
    key: str = ""  # its shortcut. The first ten views have Ctrl and their number.


# A module is named as its view is, and is imported when the view is first opened.
VIEWS = {
    "weights": Entry("Weight space"),
    "loss": Entry("Loss against steps"),
    "basis": Entry("Basis functions"),
    "path": Entry("Regularisation path"),
    "bias-variance": Entry("Bias and variance"),
    "evidence": Entry("Evidence and model size"),
    "family": Entry("The exponential family"),
    "scores": Entry("Scores to probabilities"),
    "residuals": Entry("Residuals and errors"),
    "coefficients": Entry("Coefficients"),
    "surface": Entry("Surface in 3-D", "Ctrl+U"),
    "occam": Entry("Occam's razor", "Ctrl+B"),
    "projection": Entry("Least squares as a projection", "Ctrl+J"),
    "kernel": Entry("Equivalent kernel", "Ctrl+K"),
    "sigmoid": Entry("Step and sigmoid"),
    "chain": Entry("From input to prediction", "Ctrl+G"),
}


def view_called(name: str) -> View:
    if name not in VIEWS:
        raise InputError(f"there is no view called {name!r}; there are canvas, {', '.join(VIEWS)}")
    view: View = import_module(f"{__name__}.{name.replace('-', '_')}").VIEW
    return view
