"""Regenerates the README's pictures in docs/images, from the real window."""

import json
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

HOME = tempfile.TemporaryDirectory()  # the user's own preferences stay out of it
os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = HOME.name
SCREEN = {"name": "laptop", "x": 0, "y": 0, "width": 1366, "height": 768}
LAYOUT = Path(HOME.name) / "screens.json"
LAYOUT.write_text(json.dumps({"windowFrameMargins": False, "screens": [SCREEN]}))
os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={LAYOUT}"

import numpy as np  # noqa: E402
from benchmarks.driving import application, mouse, wait  # noqa: E402
from PIL import Image  # noqa: E402
from PySide6.QtCore import QEvent  # noqa: E402

from glmviz.files import importing  # noqa: E402
from glmviz.scene import choices, edits, generators, teaching  # noqa: E402
from glmviz.scene.comparison import SERIES  # noqa: E402
from glmviz.scene.scene import Scene  # noqa: E402
from glmviz.text.translation import set_language  # noqa: E402
from glmviz.ui import open_window  # noqa: E402
from glmviz.ui.export.pictures import to_pillow  # noqa: E402
from glmviz.ui.window import MainWindow  # noqa: E402

IMAGES = Path(__file__).parents[1] / "docs" / "images"
Event = QEvent.Type


def generated(name: str, **settings: object) -> Scene:
    return choices.set_model(generators.generate(teaching.opening_scene(), name), **settings)


def gallery(name: str) -> Scene:
    return importing.for_window(importing.from_name(name), name).scene


def grab(window: MainWindow) -> Image.Image:
    window.settle()
    wait(0.05)
    return to_pillow(window.grab().toImage()).convert("RGB")


def stills() -> dict[str, tuple[Scene, str]]:
    x = np.array([-0.85, -0.7, -0.55, -0.42, -0.3, -0.2, 0.32, 0.42, 0.55, 0.62, 0.75])
    y = 0.55 * np.sin(3.4 * x + 0.4) + np.random.default_rng(3).normal(0, 0.07, len(x))
    degrees = SERIES[0].lay_out(generated("sine", method="ml"))
    poisson = generated("counts").looking(views=("family",), options={"slices": True})
    clicked = edits.add(teaching.opening_scene(), x, y)
    return {
        "window": (clicked.looking(views=("coefficients", "basis")), "light"),
        "softmax": (gallery("penguins").looking(views=("scores", "residuals")), "light"),
        "compare": (degrees, "light"),
        "poisson": (poisson, "dark"),
        "hill": (generated("hill").looking(views=("surface",)), "dark"),
        "lasso": (gallery("diabetes").looking(views=("path",), stage="path"), "light"),
    }


def film(window: MainWindow) -> Iterator[Image.Image]:
    """Six clicks on the empty canvas, and then a drag."""
    canvas = window.canvas
    yield from [grab(window)] * 8
    for place in ((-0.7, -0.4), (0.6, 0.3), (-0.35, 0.2), (0.85, -0.2), (-0.9, -0.5), (0.1, 0.45)):
        mouse(canvas.viewport(), Event.MouseButtonRelease, canvas.data_transform.to_pixel(*place))
        mouse(canvas.viewport(), Event.MouseButtonPress, canvas.data_transform.to_pixel(*place))
        canvas.set_pointer(canvas.data_transform.to_pixel(*place))
        yield from [grab(window)] * 6
    for turn in np.linspace(0, 2 * np.pi, 32):
        at = canvas.data_transform.to_pixel(0.1 + 0.2 * np.sin(turn), 0.45 * np.cos(turn))
        mouse(canvas.viewport(), Event.MouseMove, at)
        yield grab(window)


def main() -> None:
    application()
    set_language("en")
    IMAGES.mkdir(exist_ok=True)
    window = open_window()
    window.close_guard.is_enabled = False
    window.appearance.choice = "dark"
    window.presenting.action.trigger()
    window.lessons.open("perceptron-update")
    window.lessons.show_page(2)
    grab(window).save(IMAGES / "perceptron.png", optimize=True)
    window.lessons.leave()
    window.presenting.action.trigger()
    window.resize(window.screen().size())
    for name, (scene, theme) in stills().items():
        window.appearance.choice = theme
        window.appearance.apply()
        window.document.reset(scene)
        grab(window).save(IMAGES / f"{name}.png", optimize=True)

    window.document.reset(teaching.opening_scene())
    window.resize(1000, 580)
    window.canvas.has_halo = True
    frames = list(film(window))
    palette = frames[-1].quantize(128, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(IMAGES / "drag.gif", save_all=True, append_images=rest, duration=80, loop=0)
    window.close()

    set_language("ko")
    window = open_window()
    window.close_guard.is_enabled = False
    window.resize(window.screen().size())
    window.document.reset(stills()["window"][0])
    grab(window).save(IMAGES / "window-ko.png", optimize=True)
    window.close()


if __name__ == "__main__":
    main()
