"""The open scene, with its undo history and its selection. Every edit goes through here."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QObject, Signal

from glmviz.errors import InputError
from glmviz.numerics.arrays import Array
from glmviz.scene import Scene, hand_weights
from glmviz.scene.history import Change, trim
from glmviz.text import tr

NO_ROWS = np.empty(0, dtype=np.intp)


class Gesture:
    """A drag, or anything else whose many edits make one undo entry.

    Any other edit, or an undo, closes it; what it is given after that is ignored.
    """

    def __init__(self, document: "Document", name: str) -> None:
        self.document, self.name, self.before = document, name, document.scene
        self.generation = document.generation

    @property
    def is_open(self) -> bool:
        return self.document.gesture is self

    def update(self, scene: Scene) -> None:
        if self.is_open:
            self.document.set_scene(hand_weights.without_stale(self.before, scene))

    def finish(self) -> None:
        if self.is_open:
            self.document.finish_gesture()

    def cancel(self) -> None:
        self.update(self.before.replace(look=self.document.scene.look))
        self.finish()


class Document(QObject):
    """A scene and its history. A method's `name` is the label of its undo entry."""

    changed = Signal()  # the scene, during a gesture too
    history_changed = Signal()  # an entry was made, undone or redone, or the scene was saved
    selection_changed = Signal()
    highlight_changed = Signal()
    message = Signal(str)  # a sentence for the user about the last edit
    gesture_ended = Signal()
    temporary_ended = Signal()
    committing = Signal()  # a box that holds a typed value must now make its edit

    def __init__(self, scene: Scene, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.scene = scene
        # It goes up, before `changed`, whenever the scene is replaced by another and not edited.
        self.generation = 0
        self.selection: Array = NO_ROWS
        self.highlighted: Array = NO_ROWS  # the points behind the mark that the mouse is on
        self.gesture: Gesture | None = None
        self.undos: list[Change] = []
        self.redos: list[Change] = []
        self._saved: Scene | None = scene
        self._suspended: tuple[Scene, list[Change], list[Change]] | None = None

    def edit(self, scene: Scene, name: str, merge: bool = False) -> None:
        """Make one undo entry; or none, if only the look changes.

        `merge` folds it into the last entry, as for a key that is held down.
        """
        if scene.has_content_of(self.scene):
            self.set_scene(scene)
            return
        gesture = self.begin(name)
        if merge:
            gesture.before = self.undos.pop().applied_to(self.scene)
        gesture.update(scene)
        gesture.finish()

    def replace(self, scene: Scene, name: str) -> None:
        """Put another scene in this one's place, such as a pasted table, as one undo entry."""
        gesture = self.begin(name)
        if not scene.has_content_of(self.scene):
            self.generation += 1
            self.select(NO_ROWS)
        gesture.update(scene)
        gesture.finish()

    def set_look(self, **look: object) -> None:
        """Change the zoom, the playhead or the like. It leaves an open gesture open."""
        self.set_scene(self.scene.looking(**look))

    def begin(self, name: str) -> Gesture:
        self.finish_gesture()
        self.gesture = Gesture(self, name)
        return self.gesture

    def finish_gesture(self) -> None:
        gesture, self.gesture = self.gesture, None
        if gesture and not self.scene.has_content_of(gesture.before):
            replaces = gesture.generation != self.generation
            self.undos.append(Change.between(gesture.name, self.scene, gesture.before, replaces))
            trim(self.undos)
            self.redos.clear()
            self.history_changed.emit()
        if gesture:
            self.gesture_ended.emit()

    def commit(self) -> None:
        """Apply any value that has been typed without Enter."""
        self.committing.emit()

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        """Turn an InputError in the block into a message."""
        try:
            yield
        except InputError as error:
            self.message.emit(str(error))

    def undo(self) -> None:
        self._move_in_history(self.undos, self.redos)

    def redo(self) -> None:
        self._move_in_history(self.redos, self.undos)

    def _move_in_history(self, source: list[Change], opposite: list[Change]) -> None:
        self.finish_gesture()
        if source:
            change = source.pop()
            scene = change.applied_to(self.scene)
            opposite.append(Change.between(change.name, scene, self.scene, change.replaces))
            if change.replaces:
                self.generation += 1
                self.select(NO_ROWS)
            self.set_scene(scene)
            self.history_changed.emit()

    def reset(self, scene: Scene) -> None:
        """Show `scene`, with no history and nothing unsaved."""
        self._saved = scene
        self._resume(scene, [], [])

    def take_over(self, old: "Document") -> None:
        """Go on where another document is, with its scenes, histories and selection."""
        self._saved, self._suspended, self.generation = old._saved, old._suspended, old.generation
        self._start(old.scene, old.undos, old.redos)
        self.select(old.selection)

    def begin_temporary(self, scene: Scene, undo: Change | None = None) -> None:
        """Show `scene`, as a lesson does, and keep the user's own scene and history for later."""
        self.finish_gesture()
        self._suspended = self._suspended or (self.scene, self.undos, self.redos)
        self._start(scene, [undo] if undo else [], [])

    def end_temporary(self) -> None:
        if self._suspended:
            self.finish_gesture()
            self._resume(*self._suspended)

    def _resume(self, scene: Scene, undos: list[Change], redos: list[Change]) -> None:
        was_temporary, self._suspended = self.is_temporary, None
        self._start(scene, undos, redos)
        if was_temporary:
            self.temporary_ended.emit()

    def _start(self, scene: Scene, undos: list[Change], redos: list[Change]) -> None:
        self.gesture, self.undos, self.redos = None, undos, redos
        self.generation += 1
        self.select(NO_ROWS)
        self.set_scene(scene)
        self.history_changed.emit()

    @property
    def is_temporary(self) -> bool:
        return self._suspended is not None

    @property
    def own_scene(self) -> Scene:
        """The user's own scene, even while a temporary one is shown."""
        return self._suspended[0] if self._suspended else self.scene

    def mark_saved(self, scene: Scene | None) -> None:
        """Record what the file holds; None, if no file holds any state of the user's scene."""
        self._saved = scene
        self.history_changed.emit()

    @property
    def is_modified(self) -> bool:
        return self._saved is None or not self.own_scene.has_content_of(self._saved)

    def select(self, rows: Array) -> None:
        if not np.array_equal(rows, self.selection):
            self.selection = rows
            self.selection_changed.emit()

    def highlight(self, rows: Array) -> None:
        if len(rows) or len(self.highlighted):
            self.highlighted = rows
            self.highlight_changed.emit()

    def set_scene(self, scene: Scene) -> None:
        """Change the scene with no undo entry. It is for gestures and for the look."""
        before, self.scene = self.scene, scene
        if len(scene.points) != len(before.points):
            self.select(NO_ROWS)
        self.changed.emit()
        old, new = before.model, scene.model
        if self.gesture and old.kind != new.kind and scene.points is not before.points:
            classes = len(scene.points.labels_present())
            if old.has_two_inputs and old.for_classes(classes).kind == new.kind:
                message = tr(
                    "{model} takes two classes, so the model is now softmax.", model=old.label
                )
                self.message.emit(message)
