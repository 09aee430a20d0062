"""What the window's export and copy commands do."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from glmviz.analysis.job import Job
from glmviz.analysis.snapshot import Snapshot, solve
from glmviz.errors import InputError
from glmviz.files.atomic import write_atomically
from glmviz.files.csv_export import predictions_csv
from glmviz.files.latex_export import equation
from glmviz.files.script_export import script
from glmviz.ui.dialogs import prompts
from glmviz.ui.export.dialog import PictureDialog
from glmviz.ui.export.formats import still, write_picture
from glmviz.ui.export.page import Page, Size, foot_height, zoom_to_fit
from glmviz.ui.export.running import Running
from glmviz.ui.export.work import Work

if TYPE_CHECKING:
    from glmviz.ui.window import MainWindow

SHARP = 2  # a copy has this many pixels to one of the screen's, since slides enlarge it


class Exporter(QObject):
    """Each export is of the scene as it was when asked for, so the user can go on working."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.window, self.document = window, window.document
        self._folder: Path | None = None  # of the last export

    @property
    def _known(self) -> Snapshot | None:
        state = self.window.context.state
        return state.snapshot if state else None

    def _sizes(self, foot: int = 0) -> dict[str, Size]:
        """Of the canvas and of each open view."""
        widgets: dict[str, QWidget] = {"canvas": self.window.canvas}
        for name, dock in self.window.views.docks.items():
            if name in self.document.scene.look.views:
                widgets[name] = dock.board
        return {name: (shown.width(), shown.height() + foot) for name, shown in widgets.items()}

    def _page(self, name: str, size: Size, screen: Size) -> Page:
        context = self.window.context
        return Page(name, size, context.theme, zoom_to_fit(screen, size), context.transform.view)

    # To the clipboard.

    def copy_picture(self, name: str) -> None:
        if (screen := self._sizes().get(name)) is None:
            raise InputError("Open that view first, and it can be copied.")
        page = self._page(name, (SHARP * screen[0], SHARP * screen[1]), screen)

        def work() -> Work[None]:
            picture = yield from still(page, self.document.scene, self._known)
            QGuiApplication.clipboard().setImage(picture.image())

        self._copy(work(), "picture")

    def copy_equation(self) -> None:
        self._copy(self._text(equation), "equation")

    def copy_script(self) -> None:
        self._copy(self._text(script), "script")

    def _text(self, write: Callable[[Snapshot], str]) -> Work[None]:
        snapshot = yield Job(solve, self.document.scene, self._known)
        QGuiApplication.clipboard().setText((yield Job(write, snapshot)))

    def _copy(self, work: Work[None], what: str) -> None:
        def refuse(reason: str) -> None:
            self.document.message.emit(f"Nothing was copied: {reason}")

        Running(self.window, work, f"Copying the {what}…", f"Copied the {what}.", refuse)

    # To a file.

    def ask_for_picture(self) -> None:
        self._ask_how("Export picture", self._sizes(), (".png", ".pdf"))

    def ask_for_run(self) -> None:
        if not len(self.document.scene.points):
            raise InputError("A GIF shows a learning run, so place some points first.")
        sizes = self._sizes(foot_height(self.window.context.theme))
        self._ask_how("Export learning run", sizes, (".gif",))

    def ask_for_table(self) -> None:
        def work(path: Path) -> Work[None]:
            snapshot = yield Job(solve, self.document.scene, self._known)
            yield Job(write_atomically, path, (yield Job(predictions_csv, snapshot)))

        self._ask_where("predictions", ".csv", work)

    def _ask_how(self, title: str, sizes: dict[str, Size], suffixes: tuple[str, ...]) -> None:
        def work(page: Page, suffix: str, path: Path) -> Work[None]:
            scene = self.document.scene
            if suffix == ".gif":  # the whole run, wherever the playhead is
                scene = scene.looking(step=None)
            return write_picture(page, scene, path, self._known)

        def ask_where(name: str, suffix: str, width: int, height: int) -> None:
            page = self._page(name, (width, height), sizes[name])
            self._ask_where(name, suffix, partial(work, page, suffix))

        dialog = PictureDialog(self.window, title, sizes, suffixes)
        dialog.chosen.connect(ask_where)
        dialog.open()

    def _ask_where(self, what: str, suffix: str, work: Callable[[Path], Work[None]]) -> None:
        def start(path: Path) -> None:
            try:
                self.window.files.refuse_overwriting(path, is_export=True)
            except InputError as error:
                self._refuse(str(error))
                return
            self._folder = path.parent
            Running(self.window, work(path), "Exporting…", f"Exported {path.name}.", self._refuse)

        saved = self.window.files.path
        folder = self._folder or (saved.parent if saved else Path())
        suggested = folder.absolute() / f"{saved.stem if saved else 'glmviz'}-{what}{suffix}"
        prompts.pick_to_save(self.window, "Export", suggested, suffix[1:].upper(), start)

    def _refuse(self, reason: str) -> None:
        """In a box, since a note on the canvas fades and the user may be counting on the file."""
        text = f"Nothing was exported.\n\n{reason[:1].upper()}{reason[1:]}"
        prompts.message(self.window, text).open()
