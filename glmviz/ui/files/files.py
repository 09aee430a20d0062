"""Which file the window's work belongs to, and every way of replacing or saving that work."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMessageBox

from glmviz import tables
from glmviz.scene import file, importing, teaching
from glmviz.scene.importing import Imported
from glmviz.scene.scene import Scene
from glmviz.ui.files import memory, prompts
from glmviz.ui.files.autosave import Autosave
from glmviz.ui.files.bars import Waiting
from glmviz.ui.files.errands import Errands
from glmviz.ui.files.menu import FileMenu
from glmviz.ui.files.preview import Origin
from glmviz.ui.files.recovery import Recovery
from glmviz.ui.scheduler import Job

if TYPE_CHECKING:
    from glmviz.ui.window import MainWindow

SMALL_FILE = 2**20  # bytes; a scene of this size opens at once


class Files(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.window, self.document = window, window.document
        self.path: Path | None = None
        self.name = "Untitled"
        self.asks_on_closing = True
        self.reading, self.saving = Errands(self), Errands(self)
        self._table: tuple[Imported, Origin | None] | None = None  # for choosing columns again
        self._saves = 0  # counted, to notice one between reading a file and showing it
        self.menu = FileMenu(self)
        self.autosave, self.recovery = Autosave(self), Recovery(self)
        self.waiting = Waiting(window)
        self.document.history_changed.connect(self._show_title)
        window.closed.connect(self._end)

    def _show_title(self) -> None:
        # Qt turns [*] into the platform's mark of unsaved work, and shows a doubled one as it is.
        self.window.setWindowTitle(f"{self.name.replace('[*]', '[*][*]')}[*] – glmviz")
        self.window.setWindowModified(self.document.is_modified)

    def _complain(self, why: str) -> None:
        prompts.message(self.window, why).open()

    # Replacing the work, with no questions.

    def open_now(self, path: Path) -> None:
        if file.is_scene(path):
            scene = file.load(path)
            self.adopt(Imported(scene), (path, scene))
        else:
            table = tables.read_table(path)
            imported = importing.from_table(table, tables.choose_columns(table))
            self.adopt(importing.for_window(imported), None)

    def adopt(
        self, imported: Imported, saved: tuple[Path, Scene] | None, origin: Origin | None = None
    ) -> None:
        """Start afresh on `imported`. `saved` is the scene file that it came from."""
        self.saving.settle()
        if origin is None and imported.table and imported.table.path:
            origin = Origin(imported.table.path, imported.table.overrides)
        self.path = saved[0].absolute() if saved else None
        source = self.path or (origin and origin.source)
        self.name = source.stem if isinstance(source, Path) else "Untitled"
        if isinstance(source, Path):
            memory.note_recent(source)
        self.document.reset(imported.scene)
        if saved:
            self.document.mark_saved(saved[1])
        self._keep_table(imported, origin)

    def adopt_unsaved(self, scene: Scene, path: Path | None) -> None:
        self.adopt(Imported(scene), (path, scene) if path else None)
        self.document.mark_saved(scene.but(seed=-1))  # no scene equals this, so it stays unsaved

    def bring_in(self, imported: Imported, name: str, origin: Origin | None = None) -> None:
        """Replace the points with those of `imported`, as one undo entry."""
        look = self.document.scene.look.but(view=None, probe=None, step=None)
        self.document.replace(imported.scene.but(look=look), name)
        self._keep_table(imported, origin)

    def _keep_table(self, imported: Imported, origin: Origin | None) -> None:
        self._table = (imported, origin) if imported.table else None
        self.menu.columns.setEnabled(self._table is not None)
        self.document.said.emit(" ".join(imported.notes))

    # Replacing the work, as the user does.

    def after_asking(self, go_on: Callable[[], object]) -> None:
        """Call `go_on` once unsaved work has been saved or given up; perhaps never."""
        self.saving.settle()
        if not self.document.is_modified:
            go_on()
        elif not any(box.isVisible() for box in self.window.findChildren(QMessageBox, "unsaved")):
            # It asks again if there were edits while the file was being written.
            save = partial(self._save_work, lambda: self.after_asking(go_on))
            prompts.ask_about_saving(self.window, self.name, save, go_on)

    def new(self) -> None:
        self.reading.call_off()
        self._start_on(Imported(teaching.opening_scene()), None)

    def _start_on(self, imported: Imported, origin: Origin | None) -> None:
        """With the same views open."""
        scene = imported.scene.looking(views=self.document.work.look.views)
        self.after_asking(lambda: self.adopt(replace(imported, scene=scene), None, origin))

    def open(self, path: Path) -> None:
        if file.is_scene(path):
            self.load(path, partial(self._take_scene, path))
        else:
            self._preview(Origin(path), None, self._start_on)

    def load(self, path: Path, loaded: Callable[[Scene], object]) -> None:
        self.saving.settle()
        self.reading.call_off()
        is_small = False
        with suppress(OSError):  # loading says what is wrong
            is_small = path.is_file() and path.stat().st_size < SMALL_FILE
        self.reading.run(Job(file.load, path), loaded, self._complain, at_once=is_small)
        self.waiting.on(self.reading, "Opening…", can_cancel=True)

    def _take_scene(self, path: Path, scene: Scene) -> None:
        saves = self._saves

        def go_on() -> None:
            if self._saves == saves:
                self.adopt(Imported(scene), (path, scene))
            else:
                self.open(path)  # the answer may have been to save over this very file

        self.after_asking(go_on)

    def paste(self, text: str) -> None:
        self._preview(Origin(text), None, lambda new, origin: self.bring_in(new, "Paste", origin))

    def choose_columns(self) -> None:
        if self._table:
            self._preview(self._table[1], self._table[0], self._take_columns)

    def _take_columns(self, imported: Imported, origin: Origin | None) -> None:
        old, new = self.document.scene, imported.scene
        if (old.model.kind, old.model.inputs) == (new.model.kind, new.model.inputs):
            new = old.but(points=new.points, frame=new.frame, names=new.names, source=None)
        self.bring_in(replace(imported, scene=new), "Choose columns", origin)

    def _preview(
        self,
        origin: Origin | None,
        before: Imported | None,
        take: Callable[[Imported, Origin | None], object],
    ) -> None:
        from glmviz.ui.files.table_dialog import TableDialog

        for other in self.window.findChildren(TableDialog):
            other.reject()
        TableDialog(self.window, origin, before, take).open()

    # Saving. During a lesson, the scene on show is not the work.

    def save(self, path: Path) -> None:
        """Write the scene on show, and return once it is written."""
        self.saving.settle()
        file.save(self.document.scene, path)
        self._saved(self.document.scene, path, is_work=not self.document.is_aside)

    def save_on_show(self) -> None:
        if self.document.is_aside:
            self.save_as()
        else:
            self._save_work()

    def save_as(self) -> None:
        is_work = not self.document.is_aside
        self._pick_path(is_work, partial(self._write, is_work, None))

    def _save_work(self, then: Callable[[], object] | None = None) -> None:
        if self.path:
            self._write(True, then, self.path)
        else:
            self._pick_path(True, partial(self._write, True, then))

    def _pick_path(self, is_work: bool, picked: Callable[[Path], object]) -> None:
        fresh = memory.last_folder() / f"{self.name if is_work else 'Lesson'}{file.SUFFIX}"
        suggested = self.path if is_work and self.path and file.is_scene(self.path) else fresh
        prompts.pick_to_save(self.window, "Save As", suggested, "Scenes", picked)

    def _write(self, is_work: bool, then: Callable[[], object] | None, path: Path) -> None:
        self.saving.settle()
        scene = self.document.work if is_work else self.document.scene

        def written(_: None) -> None:
            self._saved(scene, path, is_work)
            if then:
                QTimer.singleShot(0, self, then)  # outside whichever dialog or errand led here

        at_once = len(scene.points) <= file.MOST_LISTED
        self.saving.run(Job(file.save, scene, path), written, self._complain, at_once)
        self.waiting.on(self.saving, "Saving…", can_cancel=False)

    def _saved(self, scene: Scene, path: Path, is_work: bool) -> None:
        self._saves += 1
        memory.note_recent(path)
        if is_work:
            self.path, self.name = path.absolute(), path.stem
            self.document.mark_saved(scene)

    # Closing.

    def may_close(self) -> bool:
        """If not, it asks, and closes the window once it has an answer."""
        self.saving.settle()
        if self.asks_on_closing and self.document.is_modified:
            self.after_asking(self._close_anyway)
            return False
        return True

    def _close_anyway(self) -> None:
        self.asks_on_closing = False
        self.window.close()

    def _end(self) -> None:
        self.reading.stop()
        self.autosave.end()
        self.recovery.end()
