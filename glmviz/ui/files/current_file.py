"""The scene's file: its name in the title, saving to it, and asking before work is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from glmviz.analysis import Job
from glmviz.document import Document
from glmviz.document.io_queue import IoQueue
from glmviz.errors import InputError
from glmviz.files import scene_file
from glmviz.scene import Scene
from glmviz.text import tr
from glmviz.ui import settings
from glmviz.ui.dialogs import prompts
from glmviz.ui.dialogs.prompts import Answers, Button
from glmviz.ui.files import on_disk
from glmviz.ui.files.lesson_edits import LessonEdits


class CurrentFile(QObject):
    """Saves the user's own scene to its file, and a lesson's scene to a new one."""

    def __init__(self, host: QWidget, document: Document, queue: IoQueue) -> None:
        super().__init__(host)
        self._host, self.document, self.queue = host, document, queue
        self.show_error = partial(prompts.show_error, host)
        self.save_count = 0
        self.lesson_edits = LessonEdits(self)
        # Each may give a name, and whether that is unsaved, to stand in the title for the scene's.
        self.titles: list[Callable[[], tuple[str, bool] | None]] = []
        self.reset(None, "", None)
        document.history_changed.connect(self.show_title)

    def reset(self, path: Path | None, checksum: str, source: Path | None) -> None:
        """Start on another scene. `source` is the scene file or table that gives it its name."""
        self.path = path
        self.checksum = checksum  # of that file, when this window last read or wrote it
        self._stem = source.stem if source else ""
        self.tables: set[Path] = set()  # those that the points have come from
        self.has_written = False  # any file, since then

    def take_over(self, old: "CurrentFile") -> None:
        self.path, self.checksum, self._stem = old.path, old.checksum, old._stem
        self.tables, self.has_written = old.tables, old.has_written
        self.lesson_edits.take_over(old.lesson_edits)

    @property
    def name(self) -> str:
        return self._stem or tr("Untitled")

    def show_title(self) -> None:
        own = self.name, self.document.is_modified
        name, is_modified = next(filter(None, (title() for title in self.titles)), own)
        # Qt turns [*] into the platform's mark of unsaved work, and shows a doubled one as it is.
        self._host.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – glmviz")
        self._host.setWindowModified(is_modified)

    def refuse_overwriting(self, path: Path, is_export: bool) -> None:
        """Raise InputError if `path`, under whatever name, is a source of any window's scene."""
        windows = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
        for file in {self, *(file for each in windows for file in each.findChildren(CurrentFile))}:
            scenes = [file.path] if is_export and file.path else []
            for source in (*file.tables, *scenes):
                if on_disk.is_same(path, source):
                    message = tr(
                        "Cannot write {path}: it would replace “{name}”, "
                        "which the points came from. Choose another name."
                    )
                    raise InputError(message.format(path=path, name=source.name))

    def confirm_discard(self, proceed: Callable[[], object]) -> None:
        """Call `proceed` once unsaved work has been saved or discarded. Cancel never calls it."""
        loss = self.check_file()
        if not self.document.is_modified:
            proceed()
            return
        text = tr("Save the changes to “{name}”?", name=self.name)
        if loss:
            text = " ".join((loss, tr("Save your work?")))
        # It asks again if there were edits while the file was being written.
        save = partial(self._save_own, lambda: self.confirm_discard(proceed))
        answers: Answers = {
            Button.Save: (tr("Save"), save),
            Button.Discard: (tr("Discard"), proceed),
        }
        prompts.ask(self._host, text, answers)

    def check_file(self) -> str:
        """Bring `is_modified` up to date. If the file was lost, return a sentence on how."""
        self.document.commit()
        self.queue.settle()
        if not ((path := self.path) and self.checksum):
            return ""
        if not (checksum := scene_file.checksum(path)):
            loss = tr("“{name}” has been deleted or moved.", name=path.name)
        elif self.has_written and checksum != self.checksum:
            loss = tr(
                "“{name}” has been replaced, and no longer holds this window's work.",
                name=path.name,
            )
        else:
            return ""
        self.document.mark_saved(None)
        return loss

    def save_now(self, path: Path) -> None:
        """Write the scene that is shown, and return once it is written.

        It asks nothing, so a version that another program has written is backed up first.
        """
        self.document.commit()
        self.queue.settle()
        self.refuse_overwriting(path, is_export=False)
        is_current = self.path and on_disk.is_same(path, self.path)
        if is_current and on_disk.has_changed(path, self.checksum):
            backup = on_disk.back_up(path).name
            self.document.message.emit(
                tr("The file had been changed. That version is in {name}.", name=backup)
            )
        scene = self.document.scene
        self._saved(scene, path, on_disk.save(scene, path), is_own=not self.document.is_temporary)

    def save_shown(self) -> None:
        if self.document.is_temporary:
            self.save_as()
        else:
            self._save_own()

    def save_as(self) -> None:
        is_own = not self.document.is_temporary
        self._pick_path(is_own, partial(self._write, is_own, None))

    def _save_own(self, then: Callable[[], object] | None = None) -> None:
        write = partial(self._write, True, then)
        save_as = partial(self._pick_path, True, write)
        self.queue.settle()
        if not (path := self.path) or not scene_file.is_scene(path):
            save_as()
        elif on_disk.has_changed(path, self.checksum):
            text = tr(
                "“{name}” has been changed by another window or program. "
                "Replacing it loses those changes.",
                name=path.name,
            )
            overwrite = partial(write, path)
            answers = {
                Button.Save: (tr("Save As…"), save_as),
                Button.Yes: (tr("Replace"), overwrite),
            }
            prompts.ask(self._host, text, answers)
        else:
            write(path)

    def _pick_path(self, is_own: bool, picked: Callable[[Path], object]) -> None:
        path, name = (self.path, self.name) if is_own else (None, tr("Lesson"))
        if not (path and scene_file.is_scene(path)):
            path = settings.last_folder() / f"{name}{scene_file.SUFFIX}"
        prompts.pick_to_save(self._host, tr("Save As"), path, tr("Scenes"), picked)

    def _write(self, is_own: bool, then: Callable[[], object] | None, path: Path) -> None:
        self.queue.settle()
        scene = self.document.own_scene if is_own else self.document.scene
        try:
            self.refuse_overwriting(path, is_export=False)
        except InputError as error:
            self.show_error(str(error))
            return

        def written(checksum: str) -> None:
            self._saved(scene, path, checksum, is_own)
            if then:
                QTimer.singleShot(0, self, then)  # outside whichever dialog or job led here

        inline = len(scene.points) <= scene_file.MAX_LISTED
        self.queue.run(
            Job(on_disk.save, scene, path), written, self.show_error, inline, tr("Saving…")
        )

    def _saved(self, scene: Scene, path: Path, checksum: str, is_own: bool) -> None:
        self.save_count += 1
        self.has_written = True
        settings.add_recent(path)
        if is_own:
            self.path, self._stem, self.checksum = path.absolute(), path.stem, checksum
            self.document.mark_saved(scene)
        else:
            self.lesson_edits.mark_saved(scene)
