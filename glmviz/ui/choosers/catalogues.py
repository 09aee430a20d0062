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
from glmviz.text import tr, tr_noop
from glmviz.ui.choosers.picture_chooser import Item, PictureChooser

GENERATED = {
    "curve": tr_noop("Generated curves"),
    "surface": tr_noop("Generated surfaces"),
    "classes": tr_noop("Generated classes"),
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
        (tr("PRML's figures…"), "squares-four", to_figures),
        (tr("Open a lesson file…"), "folder-open", from_file),
        (tr("Make a lesson"), "plus", new),
    ]
    return PictureChooser(window, context, tr("Choose a lesson"), groups, others)


def figure_chooser(
    window: QWidget, context: RenderContext, actions: Mapping[str, QAction], to_lessons: QAction
) -> PictureChooser:
    """The book's figures by topic. `actions` open them, by number."""
    groups = by_lecture(figures.catalogue(), actions)
    others = [(tr("Lessons…"), "graduation-cap", to_lessons)]
    return PictureChooser(window, context, tr("Choose a figure from PRML"), groups, others)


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
        groups[tr(GENERATED[generator.makes])].append(
            Item(actions[name], partial(_data_scene, name))
        )
    for name, entry in importing.GALLERY.items():
        groups[tr("Real data")].append(
            Item(actions[name], partial(_data_scene, name), entry.credit)
        )
    others = [
        (tr("Open your table…"), "folder-open", from_file),
        (tr("Paste a table…"), "clipboard-text", paste),
    ]
    return PictureChooser(window, context, tr("Choose data"), groups, others)
