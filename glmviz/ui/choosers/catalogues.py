"""What the choosers offer: the bundled lessons, and the generators and the gallery."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from glmviz import lessons
from glmviz.document import RenderContext
from glmviz.files import importing
from glmviz.scene import Scene, generators
from glmviz.ui.choosers.picture_chooser import Item, PictureChooser

GENERATED = {
    "curve": "Generated curves",
    "surface": "Generated surfaces",
    "classes": "Generated classes",
}


def _lesson_scene(name: str) -> Scene:
    lesson = lessons.find(name)
    return lesson.steps[lesson.cover].scene


def _data_scene(name: str) -> Scene:
    return importing.for_window(importing.from_name(name), name).scene


def lesson_chooser(
    window: QWidget, context: RenderContext, actions: Mapping[str, QAction], from_file: QAction
) -> PictureChooser:
    """The lessons by lecture. `actions` open them, by name."""
    groups = defaultdict(list)
    for entry in lessons.catalogue():
        groups[entry.lecture].append(Item(actions[entry.name], partial(_lesson_scene, entry.name)))
    others = [("Open a lesson file…", "folder-open", from_file)]
    return PictureChooser(window, context, "Choose a lesson", groups, others)


def data_chooser(
    window: QWidget,
    context: RenderContext,
    actions: Mapping[str, QAction],
    from_file: QAction,
    paste: QAction,
) -> PictureChooser:
    """The data sets by kind. `actions` load them, by name."""
    groups = defaultdict(list)
    for name, generator in generators.GENERATORS.items():
        groups[GENERATED[generator.makes]].append(Item(actions[name], partial(_data_scene, name)))
    for name, entry in importing.GALLERY.items():
        groups["Real data"].append(Item(actions[name], partial(_data_scene, name), entry.credit))
    others = [
        ("Open your table…", "folder-open", from_file),
        ("Paste a table…", "clipboard-text", paste),
    ]
    return PictureChooser(window, context, "Choose data", groups, others)
