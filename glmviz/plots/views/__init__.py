"""The linked views. A new one is a module or package here with a `VIEW`, and a line in VIEWS."""

from importlib import import_module
from typing import NamedTuple

from glmviz.errors import InputError
from glmviz.plots.views.view import View


class Entry(NamedTuple):
    title: str
    group: str  # its heading in the menu
    key: str  # its shortcut


GROUPS = FIT, LEARNING, COMPLEXITY, PROBABILITY = (
    "What the fit is made of",
    "How the weights are found",
    "How flexible a model should be",
    "How scores become predictions",
)

# A module is named as its view is, and is imported when the view is first opened.
VIEWS = {
    "coefficients": Entry("Coefficients", FIT, "Ctrl+0"),
    "basis": Entry("Basis functions", FIT, "Ctrl+3"),
    "residuals": Entry("Residuals and errors", FIT, "Ctrl+9"),
    "surface": Entry("Surface in 3-D", FIT, "Ctrl+U"),
    "kernel": Entry("Equivalent kernel", FIT, "Ctrl+K"),
    "weights": Entry("Weight space", LEARNING, "Ctrl+1"),
    "loss": Entry("Loss against steps", LEARNING, "Ctrl+2"),
    "projection": Entry("Least squares as a projection", LEARNING, "Ctrl+J"),
    "path": Entry("Regularisation path", COMPLEXITY, "Ctrl+4"),
    "bias-variance": Entry("Bias and variance", COMPLEXITY, "Ctrl+5"),
    "evidence": Entry("Evidence and model size", COMPLEXITY, "Ctrl+6"),
    "occam": Entry("Occam's razor", COMPLEXITY, "Ctrl+B"),
    "chain": Entry("From input to prediction", PROBABILITY, "Ctrl+G"),
    "sigmoid": Entry("Step and sigmoid", PROBABILITY, "Ctrl+Shift+G"),
    "scores": Entry("Scores to probabilities", PROBABILITY, "Ctrl+8"),
    "family": Entry("The exponential family", PROBABILITY, "Ctrl+7"),
}


def view_called(name: str) -> View:
    if name not in VIEWS:
        raise InputError(f"there is no view called {name!r}; there are canvas, {', '.join(VIEWS)}")
    view: View = import_module(f"{__name__}.{name.replace('-', '_')}").VIEW
    return view
