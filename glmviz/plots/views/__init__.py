"""The linked views. A new one is a module or package here with a `VIEW`, and a line in VIEWS."""

from importlib import import_module
from typing import NamedTuple

from glmviz.errors import InputError
from glmviz.plots.views.view import View


class Entry(NamedTuple):
    title: str
    short: str  # under its icon
    icon: str


# A module is named as its view is, and is imported when the view is first opened.
VIEWS = {
    "weights": Entry("Weight space", "Weights", "target"),
    "loss": Entry("Loss against steps", "Loss", "trending-down"),
    "basis": Entry("Basis functions", "Basis", "chart-bell-curve"),
    "path": Entry("Regularisation path", "Path", "call-merge"),
    "bias-variance": Entry("Bias and variance", "Bias–var.", "scale-balance"),
    "evidence": Entry("Evidence and model size", "Evidence", "chart-timeline-variant"),
    "family": Entry("The exponential family", "Family", "function-variant"),
    "scores": Entry("Scores to probabilities", "Scores", "poll"),
    "residuals": Entry("Residuals and errors", "Residuals", "chart-scatter-plot"),
    "coefficients": Entry("Coefficients", "Coefficients", "sliders-horizontal"),
}


def view_called(name: str) -> View:
    if name not in VIEWS:
        raise InputError(f"there is no view called {name!r}; there are canvas, {', '.join(VIEWS)}")
    view: View = import_module(f"{__name__}.{name.replace('-', '_')}").VIEW
    return view
