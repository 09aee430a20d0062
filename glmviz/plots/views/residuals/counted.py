"""Whether the training points or the test points are counted."""

from glmviz.fitting.setting import Setting
from glmviz.plots.drawing import Option, RenderState

COUNTED = Option(
    "residuals-of",
    Setting(
        "Points",
        "Which points the histogram, the matrix and the ROC curve are made of",
        str,
        choices={"training": "Training", "test": "Test"},
    ),
    "training",
)


def has_tests(state: RenderState) -> bool:
    return len(state.snapshot.shown.test.data) > 0


def of_tests(state: RenderState) -> bool:
    return has_tests(state) and state[COUNTED] == "test"


def counted(state: RenderState) -> str:
    return f"{state[COUNTED]} points" if has_tests(state) else "points"
