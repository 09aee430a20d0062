"""The lesson that is being edited, with one undo history for its steps, texts and scenes."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from glmviz.document.debouncer import Debouncer
from glmviz.document.player import Player
from glmviz.lessons.draft import LessonDraft
from glmviz.text import tr_noop
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.lessons.lessons import Lessons

MAX_CHANGES = 2_000
MAX_VALUES = 20_000_000  # of the points that the history keeps


class Change(NamedTuple):
    name: str  # in English
    before: LessonDraft
    after: LessonDraft
    run: object  # changes that follow each other in one run, such as typing, are undone together


class LessonDocument(QObject):
    """It shows the selected step as the window's temporary scene, so the user's own is kept."""

    changed = Signal()

    def __init__(self, canvas: Canvas, player: Player, lessons: Lessons) -> None:
        super().__init__(canvas)
        self._canvas, self._player, self._lessons = canvas, player, lessons
        self.document = document = canvas.document
        self._draft: LessonDraft | None = None
        self.undos: list[Change] = []
        self.redos: list[Change] = []
        self._own = document.own_scene
        self._is_switching = False
        self.is_typing = False  # whether the last change was a text's
        # A zoom or a new view makes no entry in the scene's own history.
        self._look = Debouncer(self._record_look, self)
        document.changed.connect(self._wait_for_rest)
        document.committing.connect(self._record_look)
        document.history_changed.connect(self._record_edit)
        document.temporary_ended.connect(self._resume)
        lessons.changed.connect(self.changed)

    @property
    def is_open(self) -> bool:
        return self._draft is not None

    @property
    def is_shown(self) -> bool:
        """Whether it has the stage. A lesson that is being followed takes that for a while."""
        return self.is_open and self._lessons.lesson is None

    @property
    def draft(self) -> LessonDraft:
        assert self._draft is not None
        return self._draft

    def open(self, draft: LessonDraft | None) -> None:
        """Start on a lesson, with no history; or with None, give the user's own scene back."""
        was_shown, self._draft, self.undos, self.redos = self.is_shown, None, [], []
        if draft and self._lessons.lesson:
            self._lessons.leave()
        if draft:
            self._own = self.document.own_scene
            self._show(draft)
            return
        if was_shown:
            self._player.pause()
            self.document.end_temporary()
        self.changed.emit()

    def take_over(self, old: "LessonDocument") -> None:
        """Go on with its draft and history. The document has taken over the scenes already."""
        self._draft, self.undos, self.redos, self._own = old._draft, old.undos, old.redos, old._own
        self.changed.emit()

    def commit(self) -> LessonDraft:
        """The draft, once it holds all that has been done to the scene."""
        self._canvas.end_drag()
        self.document.finish_gesture()
        self.document.commit()
        return self.draft

    def edit(
        self, draft: LessonDraft, name: str, run: object = None, is_typing: bool = False
    ) -> None:
        """Make an undo entry. `draft` must have been made from what `commit` returns."""
        before = self.draft
        if draft.content != before.content:
            if run is not None and self.undos and not self.redos and self.undos[-1].run == run:
                before = self.undos.pop().before
            self.undos.append(Change(name, before, draft, run))
            self.redos.clear()
            self._trim()
        self._show(draft, is_typing)

    def select(self, number: int, is_answer: bool = False) -> None:
        self._show(self.commit()._replace(number=number, is_answer=is_answer))

    def undo(self) -> None:
        self.commit()
        if self.undos:
            self.redos.append(change := self.undos.pop())
            self._show(change.before)

    def redo(self) -> None:
        self.commit()
        if self.redos:
            self.undos.append(change := self.redos.pop())
            self._show(change.after)

    def _trim(self) -> None:
        del self.undos[:-MAX_CHANGES]
        sizes: dict[int, int] = {}
        for age, change in enumerate(reversed(self.undos), start=1):
            points = change.before.scene.points
            if id(points) not in sizes:
                sizes[id(points)] = len(points) * points.width
                if sum(sizes.values()) > MAX_VALUES:
                    del self.undos[:-age]
                    return

    def _show(self, draft: LessonDraft, is_typing: bool = False) -> None:
        self.is_typing = is_typing
        old, self._draft, document = self._draft, draft, self.document
        is_other_page = old is None or old[2:] != draft[2:]
        if self.is_shown and (document.scene != draft.scene or not document.is_temporary):
            self._is_switching = True
            self._player.pause()
            document.begin_temporary(draft.scene)
            self._is_switching = False
        if is_other_page:
            document.message.emit("")
        self.changed.emit()

    # What is done to the scene.

    def _wait_for_rest(self) -> None:
        if self._draft is not None:
            self._look.start()

    def _record(self, name: str, run: object) -> None:
        document = self.document
        is_at_rest = document.is_temporary and not (document.gesture or self._is_switching)
        if self.is_shown and is_at_rest and document.scene != self.draft.scene:
            self.edit(self.draft.showing(document.scene), name, run)

    def _record_look(self) -> None:
        self._record(tr_noop("Change what is shown"), self._draft and ("look", *self.draft[2:]))

    def _record_edit(self) -> None:
        if undos := self.document.undos:  # where a held key makes one entry, it does here too
            self._record(undos[-1].name, (self.document.generation, len(undos), undos[-1].name))

    def _resume(self) -> None:
        """Take the stage back. A scene that has been opened meanwhile is offered for the step."""
        if self.is_shown:
            own, self._own = self._own, self.document.scene
            if self._own is own:
                self._show(self.draft)
            else:
                self.edit(self.draft.showing(self._own), tr_noop("Open"))
