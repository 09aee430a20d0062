"""Draws contact sheets of the main screens, from the X screen.

Usage: xvfb-run -s "-screen 0 1366x768x24" python scripts/contact_sheet.py FOLDER [GROUP…]
"""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "xcb"
HOME = tempfile.TemporaryDirectory()  # the user's own preferences stay out of it
os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = HOME.name

from benchmarks.driving import application, wait  # noqa: E402
from PIL import Image  # noqa: E402
from PySide6.QtGui import QCursor  # noqa: E402

from glmviz import lessons  # noqa: E402
from glmviz.files import importing  # noqa: E402
from glmviz.fitting.registry import FORMS, KINDS  # noqa: E402
from glmviz.plots.views import VIEWS  # noqa: E402
from glmviz.scene import Scene, choices, edits, generators, teaching  # noqa: E402
from glmviz.scene.comparison import SERIES  # noqa: E402
from glmviz.ui import open_window  # noqa: E402
from glmviz.ui.export.pictures import to_pillow  # noqa: E402
from glmviz.ui.window import MainWindow  # noqa: E402

COLUMNS, ROWS, GAP = 2, 3, 8
CLASS_DATA = {"perceptron": "blobs", "softmax": "three-blobs"}

# A group sets the window up for each of its screens in turn, and yields the screen's name.
Group = Callable[[MainWindow], Iterator[str]]


def example(kind: str, inputs: int) -> Scene:
    if inputs == 2:
        name = CLASS_DATA.get(kind, "moons") if KINDS[kind].is_classifier else "hill"
    else:
        name = generators.suited_to(kind if KINDS[kind].family else "logistic")
    scene = generators.generate(teaching.opening_scene(), name)
    return choices.choose_model(scene, kind, inputs)


def models(window: MainWindow) -> Iterator[str]:
    window.document.reset(teaching.opening_scene())
    yield "first"
    for kind, axes in FORMS:
        window.document.reset(example(kind, axes))
        yield f"{kind}-{axes}"
    for kind, inputs in (("perceptron", 2), ("logistic", 2), ("linear", 1)):
        window.document.reset(example(kind, inputs).looking(step=3, views=("loss",)))
        yield f"{kind}-learning"


def views(window: MainWindow) -> Iterator[str]:
    for kind, inputs, method in (("linear", 1, "bayes"), ("softmax", 2, "lasso")):
        scene = choices.set_model(example(kind, inputs), method=method)
        names = list(VIEWS)
        for pair in zip(names[::2], names[1::2], strict=False):
            window.document.reset(scene.looking(views=pair))
            yield f"{kind}-{'-'.join(pair)}"
        window.document.reset(scene.looking(views=("coefficients",), stage="coefficients"))
        yield f"{kind}-staged"


def comparisons(window: MainWindow) -> Iterator[str]:
    curve = choices.set_model(example("linear", 1), method="ml")
    classes = choices.set_model(edits.hold_out(example("logistic", 2), 0.3), degree=3)
    for number, scene in enumerate((curve, classes, example("linear", 1))):
        for series in [each for each in SERIES if each.applies(scene)][number:][:2]:
            window.document.reset(series.lay_out(scene))
            yield f"{scene.model.kind}-{series.label.replace(' ', '-')}"


def many_inputs(window: MainWindow) -> Iterator[str]:
    def gallery(name: str) -> Scene:
        return importing.for_window(importing.from_name(name), name).scene

    def generated(name: str) -> Scene:
        return generators.generate(teaching.opening_scene(), name)

    iris = importing.from_name("iris", "softmax", x=["sepal length"], y="species").scene
    screens = {
        "houses": gallery("houses").looking(views=("surface",)),
        "insulation": gallery("insulation").looking(views=("coefficients",)),
        "diabetes": gallery("diabetes").looking(views=("path",), stage="path"),
        "menarche": gallery("menarche"),
        "doctors": gallery("doctors").looking(views=("residuals", "coefficients")),
        "hill": generated("hill").looking(views=("surface",)),
        "xor": choices.set_model(generated("xor"), degree=2).looking(views=("surface",)),
        "iris": iris,
    }
    for name, scene in screens.items():
        window.document.reset(scene)
        yield name


def presented(window: MainWindow) -> Iterator[str]:
    present = window.commands.named["present"]
    present.trigger()
    for entry in lessons.catalogue():
        window.lessons.open(entry.name)
        assert window.lessons.lesson is not None
        for page in range(len(window.lessons.lesson.pages)):
            window.lessons.show_page(page)
            yield f"{entry.name}-{page + 1}"
    window.lessons.leave()
    present.trigger()


GROUPS: dict[str, Group] = {
    each.__name__: each for each in (models, views, comparisons, many_inputs, presented)
}


def screenshot(window: MainWindow) -> Image.Image:
    window.setGeometry(window.screen().geometry())
    window.settle()
    wait(0.3)
    window.settle()
    return to_pillow(window.screen().grabWindow(0).toImage())


def save_sheets(pictures: list[Image.Image], stem: Path) -> None:
    width, height = (side + GAP for side in pictures[0].size)
    for first in range(0, len(pictures), COLUMNS * ROWS):
        sheet = Image.new("RGB", (COLUMNS * width - GAP, ROWS * height - GAP), "grey")
        for place, picture in enumerate(pictures[first : first + COLUMNS * ROWS]):
            sheet.paste(picture, (place % COLUMNS * width, place // COLUMNS * height))
        sheet.save(f"{stem}-sheet-{first // (COLUMNS * ROWS) + 1}.png")


def main(folder: Path, groups: list[str]) -> None:
    application()
    folder.mkdir(parents=True, exist_ok=True)
    window = open_window()
    window.close_guard.is_enabled = False
    QCursor.setPos(0, 0)  # off the canvas, whose views would follow it
    for theme in ("light", "dark"):
        window.appearance.choice = theme
        window.appearance.apply()
        for group in groups:
            pictures = []
            for name in GROUPS[group](window):
                pictures.append(screenshot(window))
                pictures[-1].save(folder / f"{theme}-{group}-{name}.png")
            save_sheets(pictures, folder / f"{theme}-{group}")
    window.close()


if __name__ == "__main__":
    if len(sys.argv) < 2 or not GROUPS.keys() >= set(sys.argv[2:]):
        sys.exit(f"{__doc__}\nThe groups are {', '.join(GROUPS)}.")
    main(Path(sys.argv[1]), sys.argv[2:] or list(GROUPS))
