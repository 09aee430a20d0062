"""What the choosers offer: the lessons, the book's figures, and the data sets."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from glmviz import lessons
from glmviz.document import RenderContext
from glmviz.files import importing
from glmviz.lessons import figures
from glmviz.scene import Scene, generators
from glmviz.ui.choosers.picture_chooser import Item, PictureChooser

GENERATED = {
    "curve": "Generated curves",
    "surface": "Generated surfaces",
    "classes": "Generated classes",
}


def _cover(path: Path) -> Scene:
    lesson = lessons.find(path)
    return lesson.steps[lesson.cover].scene


def _data_scene(name: str) -> Scene:
    return importing.for_window(importing.from_name(name), name).scene


def by_lecture(
    entries: Iterable[lessons.Entry], actions: Mapping[str, QAction]
) -> dict[str, list[Item]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[entry.lecture].append(Item(actions[entry.name], partial(_cover, entry.path)))
    return groups


def lesson_chooser(
    window: QWidget,
    context: RenderContext,
    actions: Mapping[str, QAction],
    to_figures: QAction,
    from_file: QAction,
    new: QAction,
) -> PictureChooser:
    """The lessons by lecture. `actions` open them, by name."""
    groups = by_lecture(lessons.catalogue(), actions)
    others = [
        ("PRML's figures…", "squares-four", to_figures),
        ("Open a lesson file…", "folder-open", from_file),
        ("Make a lesson", "plus", new),
    ]
    return PictureChooser(window, context, "Choose a lesson", groups, others)


def figure_chooser(
    window: QWidget, context: RenderContext, actions: Mapping[str, QAction], to_lessons: QAction
) -> PictureChooser:
    """The book's figures by topic. `actions` open them, by number."""
    groups = by_lecture(figures.catalogue(), actions)
    others = [("Lessons…", "graduation-cap", to_lessons)]
    return PictureChooser(window, context, "Choose a figure from PRML", groups, others)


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
