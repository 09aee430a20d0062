"""Whether the training points or the test points are counted."""

from glmviz.models.setting import Setting
from glmviz.ui.presenter import Moment, Option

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


def has_tests(now: Moment) -> bool:
    return len(now.snapshot.shown.test.data) > 0


def of_tests(now: Moment) -> bool:
    return has_tests(now) and now[COUNTED] == "test"


def counted(now: Moment) -> str:
    return f"{now[COUNTED]} points" if has_tests(now) else "points"
