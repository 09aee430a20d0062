"""What the window's export and copy commands do."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from glmviz.analysis import Job
from glmviz.analysis.snapshot import Snapshot, solve
from glmviz.errors import InputError
from glmviz.files.atomic import write_atomically
from glmviz.files.csv_export import predictions_csv, terms_table
from glmviz.files.latex_export import equation
from glmviz.files.script_export import script
from glmviz.lessons import file_stem
from glmviz.lessons.lesson import Lesson
from glmviz.text import tr
from glmviz.ui import settings
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.dialogs import prompts
from glmviz.ui.export.dialog import PictureDialog
from glmviz.ui.export.formats import solved_picture, write_picture
from glmviz.ui.export.paper import Paper, Size, footer_height, zoom_to_fit
from glmviz.ui.export.pictures import Export
from glmviz.ui.export.progress import ExportProgress
from glmviz.ui.files.current_file import CurrentFile

Sizes = Callable[[], dict[str, Size]]  # of each picture that can be exported, by its name
COPY_SCALE = 2  # a copy has this many pixels to one of the screen's, since slides enlarge it


class Exporter(QObject):
    """Exports the scene as it was at the command, so that the user can go on working."""

    def __init__(self, host: QWidget, canvas: Canvas, sizes: Sizes, file: CurrentFile) -> None:
        super().__init__(host)
        self._host, self._canvas, self._file = host, canvas, file
        self._sizes_on_screen = sizes
        self._context, self.document = canvas.context, canvas.document
        self._folder: Path | None = None  # of the last export

    @property
    def _snapshot(self) -> Snapshot | None:
        state = self._context.state
        return state.snapshot if state else None

    def _sizes(self, footer: int = 0) -> dict[str, Size]:
        return {name: (w, h + footer) for name, (w, h) in self._sizes_on_screen().items()}

    def _page(self, name: str, size: Size, screen: Size) -> Paper:
        theme, viewport = self._context.theme, self._context.transform.viewport
        return Paper(name, size, theme, zoom_to_fit(screen, size), viewport)

    # To the clipboard.

    def copy_picture(self, name: str) -> None:
        if (screen := self._sizes().get(name)) is None:
            raise InputError(tr("Open that view first, and it can be copied."))
        paper = self._page(name, (COPY_SCALE * screen[0], COPY_SCALE * screen[1]), screen)

        def work() -> Export[None]:
            picture = yield from solved_picture(paper, self.document.scene, self._snapshot)
            QGuiApplication.clipboard().setImage(picture.image())

        self._copy(work(), tr("Copying the picture…"), tr("Copied the picture."))

    def copy_equation(self) -> None:
        self._copy(self._text(equation), tr("Copying the equation…"), tr("Copied the equation."))

    def copy_terms(self) -> None:
        self._copy(
            self._text(terms_table), tr("Copying the weights…"), tr("Copied the table of weights.")
        )

    def copy_script(self) -> None:
        self._copy(self._text(script), tr("Copying the script…"), tr("Copied the script."))

    def _text(self, write: Callable[[Snapshot], str]) -> Export[None]:
        snapshot = yield Job(solve, self.document.scene, self._snapshot)
        QGuiApplication.clipboard().setText((yield Job(write, snapshot)))

    def _copy(self, work: Export[None], label: str, done: str) -> None:
        def show_error(reason: str) -> None:
            self.document.message.emit(tr("Nothing was copied: {reason}", reason=reason))

        ExportProgress(self._host, self._context, label).run(work, done, show_error)

    # To a file.

    def ask_for_picture(self) -> None:
        self._ask_for_format(tr("Export picture"), self._sizes(), ".png", ".pdf")

    def ask_for_run(self) -> None:
        if not len(self.document.scene.points):
            raise InputError(tr("A GIF shows a learning run, so place some points first."))
        sizes = self._sizes(footer_height(self._context.theme))
        self._ask_for_format(tr("Export learning run"), sizes, ".gif")

    def ask_for_table(self) -> None:
        def work(path: Path) -> Export[None]:
            snapshot = yield Job(solve, self.document.scene, self._snapshot)
            yield Job(write_atomically, path, (yield Job(predictions_csv, snapshot)))

        self._ask_for_path("predictions", ".csv", work)

    def ask_for_slides(self, lesson: Lesson, suffix: str) -> None:
        """Ask where to write the lesson as a hand-out, which is ".pdf" or ".html"."""
        from glmviz.ui.export.slides import write_slides  # only then, for a quick first picture

        work = partial(write_slides, lesson, theme=self._context.theme)
        self._ask_for_path("slides", suffix, work, file_stem(lesson.title))

    def _ask_for_format(self, title: str, sizes: dict[str, Size], *suffixes: str) -> None:
        def work(paper: Paper, suffix: str, path: Path) -> Export[None]:
            scene = self.document.scene
            if suffix == ".gif":  # the whole run, wherever the playhead is
                scene = scene.looking(step=None)
            return write_picture(paper, scene, path, self._snapshot)

        def ask_for_path() -> None:
            name, suffix = dialog.picture_box.currentData(), dialog.format_box.currentData()
            paper = self._page(name, dialog.chosen_size, sizes[name])
            self._ask_for_path(name, suffix, partial(work, paper, suffix))

        dialog = PictureDialog(self._host, title, sizes, suffixes)
        dialog.accepted.connect(ask_for_path)
        dialog.open()

    def _ask_for_path(
        self, what: str, suffix: str, work: Callable[[Path], Export[None]], stem: str = ""
    ) -> None:
        def checked_work(path: Path) -> Export[None]:
            self._file.refuse_overwriting(path, is_export=True)
            self._folder = path.parent
            yield from work(path)

        def start(path: Path) -> None:
            progress = ExportProgress(self._host, self._context, tr("Exporting…"))
            progress.run(
                checked_work(path), tr("Exported {name}.", name=path.name), self._show_error
            )

        saved = self._file.path
        folder = self._folder or (saved.parent if saved else settings.last_folder())
        stem = stem or (self._file.name if saved or self._file.tables else "glmviz")
        suggested = folder.absolute() / f"{stem}-{what}{suffix}"
        prompts.pick_to_save(self._host, tr("Export"), suggested, suffix[1:].upper(), start)

    def _show_error(self, reason: str) -> None:
        """Report a failure in a dialog, since a message on the canvas could be missed."""
        text = f"{tr('Nothing was exported.')}\n\n{reason[:1].upper()}{reason[1:]}"
        prompts.show_error(self._host, text)
