"""The user's edits to lessons' pages. They outlive the lesson, and are autosaved."""

from itertools import count
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from glmviz.scene import Scene
from glmviz.ui.files.copies import Draft, Original


class LessonEdits(QObject):
    """The drafts: one for each visit to a page, and for each table pasted there."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.drafts: dict[int, Draft] = {}  # by number, the oldest first
        self._numbers = count()
        self._open = next(self._numbers)  # of the draft that edits now go to
        self._saved: set[int] = set()

    def take_over(self, old: "LessonEdits") -> None:
        self.drafts, self._saved = old.drafts, old._saved
        self._numbers, self._open = old._numbers, old._open
        self.changed.emit()

    def versions_of(self, page: Original) -> list[Scene]:
        """The drafts' scenes for this page, the oldest first."""
        return [draft.scene for draft in self.drafts.values() if draft.original == page]

    def update(self, draft: Draft | None) -> None:
        """Set the open draft. None means that its page is as it was written."""
        before = self.drafts.pop(self._open, None)
        if draft and not any(map(draft.scene.has_content_of, self.versions_of(draft.original))):
            self.drafts[self._open] = draft
        if before or draft:
            self.changed.emit()

    def finish(self) -> None:
        """Keep the open draft as it is. Later edits go to a new one."""
        self._open = next(self._numbers)

    def add(self, draft: Draft) -> None:
        self.finish()
        self.update(draft)
        self.finish()

    def discard(self, lesson: Path) -> None:
        self.drafts = {
            n: draft for n, draft in self.drafts.items() if draft.original.path != lesson
        }
        self.changed.emit()

    def mark_saved(self, scene: Scene) -> None:
        """Record that a file holds this scene, so the drafts that equal it need no autosave."""
        self._saved |= {n for n, draft in self.drafts.items() if draft.scene.has_content_of(scene)}
        if self._open in self._saved:
            self.finish()
        self.changed.emit()

    def unsaved(self) -> dict[int, Draft]:
        return {number: d for number, d in self.drafts.items() if number not in self._saved}
