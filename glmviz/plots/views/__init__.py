"""The linked views. A new one is a module or package here with a `VIEW`, and a line in VIEWS."""

from importlib import import_module
from typing import NamedTuple

from glmviz.errors import InputError
from glmviz.plots.views.view import View
from glmviz.text import tr, tr_noop

GROUPS = FIT, LEARNING, COMPLEXITY, PROBABILITY = (
    tr_noop("What the fit is made of"),
    tr_noop("How the weights are found"),
    tr_noop("How flexible a model should be"),
    tr_noop("How scores become predictions"),
)


class Entry(NamedTuple):
    english_title: str
    group: str = FIT  # its heading in the menu
    key: str = ""  # its shortcut

    @property
    def title(self) -> str:
        return tr(self.english_title)


# A module is named as its view is, and is imported when the view is first opened.
VIEWS = {
    "coefficients": Entry(tr_noop("Coefficients"), FIT, "Ctrl+0"),
    "basis": Entry(tr_noop("Basis functions"), FIT, "Ctrl+3"),
    "residuals": Entry(tr_noop("Residuals and errors"), FIT, "Ctrl+9"),
    "surface": Entry(tr_noop("Surface in 3-D"), FIT, "Ctrl+U"),
    "kernel": Entry(tr_noop("Equivalent kernel"), FIT, "Ctrl+K"),
    "weights": Entry(tr_noop("Weight space"), LEARNING, "Ctrl+1"),
    "loss": Entry(tr_noop("Loss against steps"), LEARNING, "Ctrl+2"),
    "projection": Entry(tr_noop("Least squares as a projection"), LEARNING, "Ctrl+J"),
    "path": Entry(tr_noop("Regularisation path"), COMPLEXITY, "Ctrl+4"),
    "bias-variance": Entry(tr_noop("Bias and variance"), COMPLEXITY, "Ctrl+5"),
    "evidence": Entry(tr_noop("Evidence and model size"), COMPLEXITY, "Ctrl+6"),
    "occam": Entry(tr_noop("Occam's razor"), COMPLEXITY, "Ctrl+B"),
    "chain": Entry(tr_noop("From input to prediction"), PROBABILITY, "Ctrl+G"),
    "sigmoid": Entry(tr_noop("Step and sigmoid"), PROBABILITY, "Ctrl+Shift+G"),
    "scores": Entry(tr_noop("Scores to probabilities"), PROBABILITY, "Ctrl+8"),
    "family": Entry(tr_noop("The exponential family"), PROBABILITY, "Ctrl+7"),
}


def view_called(name: str) -> View:
    if name not in VIEWS:
        views = ", ".join(["canvas", *VIEWS])
        raise InputError(
            tr("there is no view called {name!r}; there are {views}", name=name, views=views)
        )
    view: View = import_module(f"{__name__}.{name.replace('-', '_')}").VIEW
    return view
