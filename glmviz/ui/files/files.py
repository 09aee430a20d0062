"""Which file the window's work belongs to, and every way of replacing or saving that work."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication

from glmviz import tables
from glmviz.analysis.job import Job
from glmviz.document.io_queue import IoQueue
from glmviz.errors import InputError
from glmviz.files import importing, scene_file
from glmviz.files.importing import Imported
from glmviz.scene import teaching
from glmviz.scene.scene import Scene
from glmviz.ui import application, settings
from glmviz.ui.dialogs import prompts
from glmviz.ui.dialogs.prompts import Button
from glmviz.ui.dialogs.table_preview import Origin
from glmviz.ui.file_menu import FileMenu
from glmviz.ui.files import on_disk
from glmviz.ui.files.autosave import Autosave
from glmviz.ui.files.copies import Original
from glmviz.ui.files.lesson_edits import LessonEdits
from glmviz.ui.files.recovery import Recovery
from glmviz.ui.widgets.bars import Waiting

if TYPE_CHECKING:
    from glmviz.ui.window import MainWindow

SMALL_FILE = 2**20  # bytes; a scene of this size opens at once


class Files(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.window, self.document = window, window.document
        self.path: Path | None = None
        self.checksum = ""  # of that file, when this window last read or wrote it
        self.name = "Untitled"
        self.tables: set[Path] = set()  # those that the work's points have come from
        self.lesson_edits = LessonEdits(self)
        self.asks_on_closing = True
        frame = window.context.scheduler.frame
        self.reading, self.saving = IoQueue(self, frame), IoQueue(self, frame)
        self._table: tuple[Imported, Origin | None] | None = None  # for choosing columns again
        self._saves = 0  # counted, to notice one between reading a file and showing it
        self._has_written = False  # any file, since it started on this work
        self.menu = FileMenu(self)
        self.autosave, self.recovery = Autosave(self), Recovery(self)
        self.waiting = Waiting(window)
        self.document.history_changed.connect(self._show_title)
        window.closed.connect(self._end)
        if isinstance(program := QGuiApplication.instance(), QGuiApplication):
            program.commitDataRequest.connect(self.keep_everything)  # the user is logging out
            program.aboutToQuit.connect(self.keep_everything)

    def _show_title(self) -> None:
        # Qt turns [*] into the platform's mark of unsaved work, and shows a doubled one as it is.
        self.window.setWindowTitle(f"{self.name.replace('[*]', '[*][*]')}[*] – glmviz")
        self.window.setWindowModified(self.document.is_modified)

    def _complain(self, why: str) -> None:
        prompts.message(self.window, why).open()

    # Replacing the work, with no questions.

    def open_now(self, path: Path) -> None:
        if scene_file.is_scene(path):
            checksum, scene = on_disk.load(path)
            self.adopt(Imported(scene), (path, scene), checksum=checksum)
        else:
            table = tables.read_table(path)
            imported = importing.from_table(table, tables.choose_columns(table))
            self.adopt(importing.for_window(imported), None)

    def adopt(
        self,
        imported: Imported,
        saved: tuple[Path, Scene] | None,
        origin: Origin | None = None,
        checksum: str | None = None,
    ) -> None:
        """Start afresh on `imported`. `saved` is the scene file that it came from.

        `checksum` is of that file as it was read, unless that was just now.
        """
        self.document.commit()
        self.saving.settle()
        if origin is None and imported.table and imported.table.path:
            origin = Origin(imported.table.path, imported.table.overrides)
        self.path = saved[0].absolute() if saved else None
        if checksum is None:
            checksum = scene_file.checksum(self.path) if self.path else ""
        self.checksum, self.tables, self._has_written = checksum, set(), False
        source = self.path or (origin and origin.source)
        self.name = source.stem if isinstance(source, Path) else "Untitled"
        if isinstance(source, Path):
            settings.note_recent(source)
        self.document.reset(imported.scene)
        if saved:
            self.document.mark_saved(saved[1])
        self._keep_table(imported, origin)

    def adopt_unsaved(self, scene: Scene, original: Original) -> None:
        saved = (original.path, scene) if original.path else None
        self.adopt(Imported(scene), saved, checksum=original.checksum)
        self.document.mark_saved(None)

    def bring_in(self, imported: Imported, name: str, origin: Origin | None = None) -> None:
        """Replace the points with those of `imported`, as one undo entry."""
        look = self.document.scene.look.replace(view=None, probe=None, step=None)
        self.document.replace(imported.scene.replace(look=look), name)
        self._keep_table(imported, origin)

    def _keep_table(self, imported: Imported, origin: Origin | None) -> None:
        self._table = (imported, origin) if imported.table else None
        if origin and isinstance(origin.source, Path):
            self.tables.add(origin.source.absolute())
        self.menu.columns.setEnabled(self._table is not None)
        self.document.message.emit(" ".join(imported.notes))

    # Replacing the work, as the user does.

    def after_asking(self, go_on: Callable[[], object]) -> None:
        """Call `go_on` once unsaved work has been saved or given up; perhaps never."""
        loss = self._take_stock()
        if not self.document.is_modified:
            go_on()
            return
        text = f"{loss} Save your work?" if loss else f"Save the changes to “{self.name}”?"
        # It asks again if there were edits while the file was being written.
        save = partial(self._save_work, lambda: self.after_asking(go_on))
        prompts.ask(
            self.window, text, {Button.Save: ("Save", save), Button.Discard: ("Discard", go_on)}
        )

    def _take_stock(self) -> str:
        """Make `is_modified` true of the present moment. Says how the file was lost, if it was."""
        self.document.commit()
        self.saving.settle()
        if not (self.path and self.checksum):
            return ""
        if not (checksum := scene_file.checksum(self.path)):
            loss = f"“{self.path.name}” has been deleted or moved."
        elif self._has_written and checksum != self.checksum:
            loss = f"“{self.path.name}” has been replaced, and no longer holds this window's work."
        else:
            return ""
        self.document.mark_saved(None)
        return loss

    def new(self) -> None:
        self.reading.cancel_current()
        self._start_on(Imported(teaching.opening_scene()), None)

    def _start_on(self, imported: Imported, origin: Origin | None) -> None:
        """With the same views open."""
        scene = imported.scene.looking(views=self.document.own_scene.look.views)
        self.after_asking(lambda: self.adopt(replace(imported, scene=scene), None, origin))

    def open(self, path: Path) -> None:
        if scene_file.is_scene(path):
            self.read(Job(on_disk.load, path), [path], lambda found: self._take_scene(path, *found))
        else:
            self._preview(Origin(path), None, self._start_on)

    def read(self, job: Job, paths: list[Path], done: Callable[[Any], object]) -> None:
        """Run a job that reads these scene files."""
        self.saving.settle()
        self.reading.cancel_current()
        is_small = False
        with suppress(OSError):  # loading says what is wrong
            size = sum(path.stat().st_size for path in paths)
            is_small = size < SMALL_FILE and all(path.is_file() for path in paths)
        self.reading.run(job, done, self._complain, inline=is_small)
        self.waiting.on(self.reading, "Opening…", can_cancel=True)

    def _take_scene(self, path: Path, checksum: str, scene: Scene) -> None:
        saves = self._saves

        def go_on() -> None:
            if self._saves == saves:
                self.adopt(Imported(scene), (path, scene), checksum=checksum)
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
            new = old.replace(points=new.points, frame=new.frame, names=new.names, source=None)
        self.bring_in(replace(imported, scene=new), "Choose columns", origin)

    def _preview(
        self,
        origin: Origin | None,
        before: Imported | None,
        take: Callable[[Imported, Origin | None], object],
    ) -> None:
        from glmviz.ui.dialogs.table_dialog import TableDialog

        self.document.commit()
        for other in self.window.findChildren(TableDialog):
            other.reject()
        TableDialog(self.window, origin, before, take).open()

    # Saving. During a lesson, the scene on show is not the work.

    def refuse_overwriting(self, path: Path, is_export: bool) -> None:
        """Raise InputError if `path`, under whatever name, is a source of any window's work."""
        for files in {self, *(window.files for window in application.open_windows())}:
            scenes = [files.path] if is_export and files.path else []
            for source in (*files.tables, *scenes):
                if on_disk.is_same(path, source):
                    raise InputError(
                        f"Cannot write {path}: it would replace “{source.name}”, "
                        "which the points came from. Choose another name."
                    )

    def save(self, path: Path) -> None:
        """Write the scene on show, and return once it is written.

        Nobody is there to ask, so what another program has put in the work's file is copied aside.
        """
        self.document.commit()
        self.saving.settle()
        self.refuse_overwriting(path, is_export=False)
        is_own = self.path and on_disk.is_same(path, self.path)
        if is_own and on_disk.has_changed(path, self.checksum):
            backup = on_disk.back_up(path)
            self.document.message.emit(
                f"The file had been changed. That version is in {backup.name}."
            )
        scene = self.document.scene
        self._saved(scene, path, on_disk.save(scene, path), is_work=not self.document.is_temporary)

    def save_on_show(self) -> None:
        if self.document.is_temporary:
            self.save_as()
        else:
            self._save_work()

    def save_as(self) -> None:
        is_work = not self.document.is_temporary
        self._pick_path(is_work, partial(self._write, is_work, None))

    def _save_work(self, then: Callable[[], object] | None = None) -> None:
        write = partial(self._write, True, then)
        save_as = partial(self._pick_path, True, write)
        self.saving.settle()
        if not (path := self.path) or not scene_file.is_scene(path):
            save_as()
        elif on_disk.has_changed(path, self.checksum):
            text = (
                f"“{path.name}” has been changed by another window or program. "
                "Replacing it loses those changes."
            )
            overwrite = partial(write, path)
            answers = {Button.Save: ("Save As…", save_as), Button.Yes: ("Replace", overwrite)}
            prompts.ask(self.window, text, answers)
        else:
            write(path)

    def _pick_path(self, is_work: bool, picked: Callable[[Path], object]) -> None:
        fresh = settings.last_folder() / f"{self.name if is_work else 'Lesson'}{scene_file.SUFFIX}"
        suggested = self.path if is_work and self.path and scene_file.is_scene(self.path) else fresh
        prompts.pick_to_save(self.window, "Save As", suggested, "Scenes", picked)

    def _write(self, is_work: bool, then: Callable[[], object] | None, path: Path) -> None:
        self.saving.settle()
        scene = self.document.own_scene if is_work else self.document.scene

        try:
            self.refuse_overwriting(path, is_export=False)
        except InputError as error:
            self._complain(str(error))
            return

        def written(checksum: str) -> None:
            self._saved(scene, path, checksum, is_work)
            if then:
                QTimer.singleShot(0, self, then)  # outside whichever dialog or errand led here

        inline = len(scene.points) <= scene_file.MAX_LISTED
        self.saving.run(Job(on_disk.save, scene, path), written, self._complain, inline)
        self.waiting.on(self.saving, "Saving…", can_cancel=False)

    def _saved(self, scene: Scene, path: Path, checksum: str, is_work: bool) -> None:
        self._saves += 1
        self._has_written = True
        settings.note_recent(path)
        if is_work:
            self.path, self.name, self.checksum = path.absolute(), path.stem, checksum
            self.document.mark_saved(scene)
        else:
            self.lesson_edits.mark_saved(scene)

    # Closing.

    def may_close(self) -> bool:
        """If not, it asks, and closes the window once it has an answer."""
        self._take_stock()
        are_lessons_kept = not self.lesson_edits.unsaved() or self.autosave.write_now()
        if not self.asks_on_closing or (are_lessons_kept and not self.document.is_modified):
            return True
        close = partial(self.after_asking, self._close_anyway)
        if are_lessons_kept:
            close()
        else:
            text = (
                "Your changes in lessons could not be autosaved. "
                "To keep one, choose it under Lessons ▸ Your changes, and save it."
            )
            answers = {Button.Discard: ("Discard", close)}
            prompts.ask(self.window, text, answers)
        return False

    def keep_everything(self) -> None:
        """Autosave all that is unsaved, at once, since the program is about to end."""
        self.document.finish_gesture()
        self._take_stock()
        self.autosave.write_now()

    def _close_anyway(self) -> None:
        self.asks_on_closing = False
        self.window.close()

    def _end(self) -> None:
        self.reading.stop()
        self.autosave.end()
        self.recovery.end()
