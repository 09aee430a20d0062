"""Replaces the scene: with a new one, a scene file, a table or pasted cells."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QDialog, QWidget

from glmviz import lessons, tables
from glmviz.analysis import Job
from glmviz.document import RenderContext
from glmviz.document.io_queue import IoQueue
from glmviz.document.scheduler import Deliver
from glmviz.errors import InputError
from glmviz.files import importing, scene_file
from glmviz.files.importing import Imported
from glmviz.scene import Scene, teaching
from glmviz.scene.columns import lowering_note, with_models_in_limits
from glmviz.text import tr
from glmviz.ui import settings
from glmviz.ui.dialogs import prompts
from glmviz.ui.dialogs.table_preview import Accept, TableInput
from glmviz.ui.files import on_disk
from glmviz.ui.files.copies import Original
from glmviz.ui.files.current_file import CurrentFile

SMALL_FILE = 2**20  # bytes; a scene of this size opens at once


class Opener(QObject):
    """Opens scenes. `new` and `open` ask about unsaved work; `open_now` and `load` do not."""

    table_changed = Signal(bool)  # whether there is a table to choose other columns of
    open_lesson: Callable[[Path], object]  # it is set by what shows lessons, and raises InputError
    edit_lesson: Callable[[Path], object]

    def __init__(
        self, host: QWidget, context: RenderContext, file: CurrentFile, queue: IoQueue
    ) -> None:
        super().__init__(host)
        self._host, self._context = host, context
        self.file, self.document, self.queue = file, file.document, queue
        self._last: Imported | None = None  # whose columns can be chosen once its points are gone
        self._origins: WeakKeyDictionary[tables.Table, TableInput] = WeakKeyDictionary()
        self.document.history_changed.connect(self._announce_table)

    def take_over(self, old: "Opener") -> None:
        self._last, self._origins = old._last, old._origins
        self._announce_table()

    @property
    def is_empty(self) -> bool:
        """Whether the window holds nothing, and is not in the middle of opening something."""
        document, dialogs = self.document, self._host.findChildren(QDialog)
        holds = self.file.path or len(document.scene.points) or document.is_modified
        is_busy = self.queue.is_busy or any(dialog.isVisible() for dialog in dialogs)
        return not (holds or document.is_temporary or is_busy)

    def open_now(self, path: Path) -> None:
        if lessons.is_lesson(path):
            self.open_lesson(path)
        elif scene_file.is_scene(path):
            checksum, scene = on_disk.load(path)
            self.load(Imported(scene), (path, scene), checksum=checksum)
        else:
            table = tables.read_table(path)
            self.load(importing.from_table(table, tables.choose_columns(table)), None)

    def load(
        self,
        imported: Imported,
        saved: tuple[Path, Scene] | None,
        origin: TableInput | None = None,
        checksum: str | None = None,
    ) -> None:
        """Show `imported`, with no history. `saved` is the scene file that it came from.

        `checksum` is of that file as it was read, unless that was just now.
        """
        self.document.commit()
        self.file.queue.settle()
        if origin is None and imported.table and imported.table.path:
            origin = TableInput(imported.table.path, imported.table.overrides)
        path = saved[0].absolute() if saved else None
        if checksum is None:
            checksum = scene_file.checksum(path) if path else ""
        source = path or (origin.source if origin and isinstance(origin.source, Path) else None)
        self.file.reset(path, checksum, source)
        if source:
            settings.add_recent(source)
        self.document.reset(imported.scene)
        if saved:
            self.document.mark_saved(saved[1])
        self._keep_table(imported, origin)

    def load_unsaved(self, scene: Scene, original: Original) -> None:
        saved = (original.path, scene) if original.path else None
        self.load(Imported(scene), saved, checksum=original.checksum)
        self.document.mark_saved(None)

    def replace_points(
        self, name: str, imported: Imported, origin: TableInput | None = None
    ) -> None:
        """Replace the points with those of `imported`, as one undo entry."""
        own = imported.scene.look
        look = self.document.scene.look.replace(view=None, probe=None, step=None)
        look = look.replace(slice=own.slice, colour_by=own.colour_by)
        self.document.replace(imported.scene.replace(look=look), name)
        self._keep_table(imported, origin)

    def _keep_table(self, imported: Imported, origin: TableInput | None) -> None:
        self._last = imported if imported.table else None
        if imported.table and origin:
            self._origins[imported.table] = origin
        if origin and isinstance(origin.source, Path):
            self.file.tables.add(origin.source.absolute())
        self._announce_table()
        self.document.message.emit(" ".join(imported.notes))

    def _announce_table(self) -> None:
        self.table_changed.emit(bool(self.document.scene.points.table or self._last))

    def new(self) -> None:
        self.queue.cancel_current()
        self._confirm_and_load(Imported(teaching.opening_scene()), None)

    def _confirm_and_load(self, imported: Imported, origin: TableInput | None) -> None:
        """Load `imported` with the same views open, once unsaved work is dealt with."""
        scene = imported.scene.looking(views=self.document.own_scene.look.views)
        self.file.confirm_discard(lambda: self.load(replace(imported, scene=scene), None, origin))

    def open_as_lesson(self, path: Path) -> None:
        self.queue.cancel_current()
        try:
            self.open_lesson(path)
        except InputError as error:
            if lessons.is_editable(path):  # as one that was saved half done is
                edit = tr("Edit this lesson"), partial(self.edit_lesson, path)
                prompts.ask(self._host, str(error), {prompts.Button.Open: edit})
            else:
                self.file.show_error(str(error))
        else:
            settings.add_recent(path)

    def open(self, path: Path) -> None:
        if lessons.is_lesson(path):
            self.open_as_lesson(path)
        elif scene_file.is_scene(path):
            self.read(Job(on_disk.load, path), [path], partial(self._scene_was_read, path))
        else:
            self._preview(TableInput(path), None, self._confirm_and_load)

    def read(self, job: Job, paths: list[Path], done: Deliver) -> None:
        """Run a job that reads these scene files."""
        self.file.queue.settle()
        self.queue.cancel_current()
        is_small = False
        with suppress(OSError):  # loading says what is wrong
            size = sum(path.stat().st_size for path in paths)
            is_small = size < SMALL_FILE and all(path.is_file() for path in paths)
        self.queue.run(job, done, self.file.show_error, is_small, tr("Opening…"))

    def _scene_was_read(self, path: Path, loaded: tuple[str, Scene]) -> None:
        (checksum, scene), saves = loaded, self.file.save_count

        def proceed() -> None:
            if self.file.save_count == saves:
                self.load(Imported(scene), (path, scene), checksum=checksum)
            else:
                self.open(path)  # the answer may have been to save over this very file

        self.file.confirm_discard(proceed)

    def paste(self, text: str) -> None:
        self._preview(TableInput(text), None, partial(self.replace_points, tr("Paste")))

    def choose_columns(self) -> None:
        """Open the points' own table with the columns that they have now; or else the last one."""
        from glmviz.files.table_columns import choice_of  # on first use, to keep the launch quick

        scene, before = self.document.scene, self._last
        if table := scene.points.table:
            choice = choice_of(scene, table) or tables.Choice((), 0, scene.model.kind)
            before = Imported(scene, table=table, choice=choice)
        if before and before.table:
            self._preview(self._origins.get(before.table), before, self._apply_columns)

    def _apply_columns(self, imported: Imported, origin: TableInput | None) -> None:
        """The same kind of model keeps its settings, and on the same axes all else stays too."""
        old, new = self.document.scene, imported.scene
        is_same_model = (old.model.kind, old.model.inputs) == (new.model.kind, new.model.inputs)
        if is_same_model and old.is_plain and new.is_plain:
            new = old.replace(points=new.points, frame=new.frame, names=new.names, source=None)
        elif old.model.kind == new.model.kind:
            new = with_models_in_limits(
                new.replace(model=old.model.replace(inputs=new.model.inputs))
            )
            if lowered := lowering_note(old, new):
                imported = replace(imported, notes=(lowered, *imported.notes))
        self.replace_points(tr("Choose columns"), replace(imported, scene=new), origin)

    def _preview(self, origin: TableInput | None, before: Imported | None, accept: Accept) -> None:
        from glmviz.ui.dialogs.table_dialog import TableDialog

        self.document.commit()
        for other in self._host.findChildren(TableDialog):
            other.reject()
        TableDialog(self._host, self._context, self.queue, origin, before, accept).open()
