"""The edited lesson's file: opening it, saving to it, and asking before work is lost."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from glmviz.analysis import Job
from glmviz.errors import InputError
from glmviz.files import scene_file
from glmviz.lessons import PATTERNS, SUFFIX, SUFFIXES, file_stem, reader, writer
from glmviz.lessons.draft import LessonDraft
from glmviz.lessons.draft_file import Origin
from glmviz.lessons.editable import EditableLesson
from glmviz.lessons.location import LessonError
from glmviz.resources import ASSETS
from glmviz.text import tr, tr_noop, tr_plural
from glmviz.ui import settings
from glmviz.ui.dialogs import prompts
from glmviz.ui.dialogs.prompts import Answers, Button
from glmviz.ui.editor.lesson_document import LessonDocument
from glmviz.ui.editor.mistakes import finished_lesson, written_lesson
from glmviz.ui.files import on_disk
from glmviz.ui.files.current_file import CurrentFile

Then = Callable[[], object] | None


def _is_bundled(path: Path) -> bool:
    return path.resolve().is_relative_to(ASSETS.resolve())


def _is_the_editors(lesson: EditableLesson, path: Path) -> bool:
    """Whether the file is as the editor would write it, so that writing it again loses nothing."""
    with suppress(OSError):
        return writer.encode(lesson) == path.read_bytes()
    return False


def read(path: Path) -> tuple[LessonDraft, Origin]:
    checksum = scene_file.checksum(path)  # first, so that a change meanwhile is noticed later
    draft = LessonDraft.of(lesson := reader.read_editable(path))
    if _is_bundled(path):
        return draft, Origin()
    return draft, Origin(path.absolute(), checksum if _is_the_editors(lesson, path) else "")


def write(lesson: EditableLesson, path: Path, known: str) -> tuple[Origin, Path | None]:
    """Save it. A file that the editor did not write is backed up first, and that copy returned."""
    if _is_bundled(path):
        raise InputError(
            tr("Cannot write {path}: that folder is part of glmviz. Choose another.", path=path)
        )
    is_ours = scene_file.checksum(path) in ("", known)
    with suppress(InputError):
        is_ours = is_ours or _is_the_editors(reader.read_editable(path), path)
    backup = None if is_ours else on_disk.back_up(path)
    writer.save(lesson, path)
    return Origin(path.absolute(), scene_file.checksum(path)), backup


def _may_hold_solution(draft: LessonDraft) -> bool:
    """A teacher who tests a challenge leaves its solution as the step's changed scene."""
    return any(each.is_changed and each.step.goals for each in draft.steps)


def _uncaptured(draft: LessonDraft) -> str:
    """Which steps have changed scenes."""
    changed = [n for n, each in enumerate(draft.steps, start=1) if each.is_changed]
    text = tr_plural(
        "You changed the scene of step {numbers}, and have not updated the step.",
        "You changed the scenes of steps {numbers}, and have not updated the steps.",
        len(changed),
        numbers=", ".join(map(str, changed)),
    )
    if _may_hold_solution(draft):
        warning = tr("A challenge starts from its step's scene, so do not put the solution there.")
        return f"{text} {warning}"
    return text


def _warning(draft: LessonDraft) -> str:
    """Why students could not open the lesson, if they could not."""
    try:
        finished_lesson(draft)
    except LessonError as error:
        return tr("Students cannot open it until its mistake is mended. {error}", error=error)
    return ""


class LessonFile(QObject):
    changed = Signal()  # it has been saved, or another lesson opened
    keep_requested = Signal(object)  # what to do once the lesson has been put by for later

    def __init__(self, host: QWidget, lesson: LessonDocument, scenes: CurrentFile) -> None:
        super().__init__(lesson)
        self._host, self._lesson, self._queue = host, lesson, scenes.queue
        self._show_error = scenes.show_error
        self.origin = Origin()
        self.saved: object = None  # the content that a file holds
        self._warning = ""  # about that content

    def start(self, draft: LessonDraft | None, origin: Origin, is_saved: bool) -> None:
        self.origin, self.saved = origin, draft.content if draft and is_saved else None
        self._warning = _warning(draft) if draft and origin.path and is_saved else ""
        self._lesson.open(draft)
        self.changed.emit()

    def take_over(self, old: "LessonFile") -> None:
        self.origin, self.saved = old.origin, old.saved
        self._warning = old.warning and _warning(old._lesson.draft)  # in the new language

    @property
    def warning(self) -> str:
        """A sentence, while the lesson is as it was saved and has a mistake."""
        is_saved = self._lesson.is_open and self._lesson.draft.captured_content == self.saved
        return self._warning if is_saved else ""

    @property
    def is_modified(self) -> bool:
        return self._lesson.is_open and self._lesson.draft.content != self.saved

    @property
    def status(self) -> str:
        if not (self.origin.checksum and self._lesson.draft.captured_content == self.saved):
            return tr("Not saved")
        return tr("Scene not saved") if self.is_modified else tr("Saved")

    def is_unsaved(self) -> bool:
        """`is_modified`, once all is up to date. So it is too if its file has been lost."""
        if self._lesson.is_open:
            self._lesson.commit()
            self._queue.settle()
            path, checksum = self.origin
            if path and checksum and scene_file.checksum(path) != checksum:
                self.saved = None
        return self.is_modified

    def confirm_discard(self, proceed: Callable[[], object]) -> None:
        """Call `proceed` once the lesson has been saved, kept or discarded. Cancel never does."""
        if not self.is_unsaved():
            proceed()
            return
        title = self._lesson.draft.finished_title[:100]
        answers: Answers = {
            Button.Save: (tr("Save"), partial(self.save_shown, proceed)),
            Button.Yes: (tr("Keep for later"), partial(self.keep_requested.emit, proceed)),
            Button.Discard: (tr("Discard"), proceed),
        }
        text = tr("Save the changes to the lesson “{title}”?", title=title)
        prompts.ask(self._host, f"{text}\n\n{_warning(self._lesson.draft)}".strip(), answers)

    def close(self, then: Then = None) -> None:
        def proceed() -> None:
            self.start(None, Origin(), is_saved=True)
            if then:
                QTimer.singleShot(0, self, then)  # outside the question that led here

        self.confirm_discard(proceed)

    # Opening.

    def pick_to_open(self) -> None:
        folder = self.origin.path.parent if self.origin.path else settings.last_folder()
        kinds = f"{tr('Lessons')} ({PATTERNS})"
        prompts.pick_to_open(self._host, tr("Edit a lesson"), folder, kinds, self.open)

    def open(self, path: Path, number: int = 0) -> None:
        def opened(before: object, result: tuple[LessonDraft, Origin]) -> None:
            draft, origin = result
            draft = draft._replace(number=min(number, len(draft.steps) - 1))
            start = partial(self.start, draft, origin, is_saved=True)
            start() if self._content() == before else self.confirm_discard(start)

        def proceed() -> None:  # after any save, which may have been to this very file
            done = partial(opened, self._content())
            self._queue.run(Job(read, path), done, self._show_error, label=tr("Opening…"))

        self.confirm_discard(proceed)

    def _content(self) -> object:
        return self._lesson.is_open and self._lesson.commit().content

    # Saving.

    def save_shown(self, then: Then = None) -> None:
        self._prepare(partial(self._save, then))

    def save_as(self) -> None:
        self._prepare(partial(self._pick_path, None))

    def _prepare(self, proceed: Callable[[], object]) -> None:
        """Call `proceed` once changed scenes have been asked about."""
        lesson = self._lesson
        if not any(step.is_changed for step in lesson.commit().steps):
            proceed()
            return

        def update() -> None:
            lesson.edit(lesson.commit().all_updated(), tr_noop("Update the steps"))
            proceed()

        text = _uncaptured(lesson.draft)
        both = [(tr("Update and save"), update), (tr("Save without updating"), proceed)]
        default, other = reversed(both) if _may_hold_solution(lesson.draft) else both
        answers: Answers = {Button.Save: default, Button.Discard: other}
        QTimer.singleShot(0, self, partial(prompts.ask, self._host, text, answers))

    def _save(self, then: Then) -> None:
        self._queue.settle()
        path, checksum = self.origin
        if not (path and checksum):
            self._pick_path(then)
        elif on_disk.has_changed(path, checksum):
            text = tr("“{name}” has been changed by another window or program.", name=path.name)
            answers: Answers = {
                Button.Save: (tr("Save As…"), partial(self._pick_path, then)),
                Button.Yes: (tr("Replace"), partial(self._write, then, path)),
            }
            QTimer.singleShot(0, self, partial(prompts.ask, self._host, text, answers))
        else:
            self._write(then, path)

    def _pick_path(self, then: Then) -> None:
        path, checksum = self.origin
        if path and not checksum:  # it was written by hand, and may have comments
            path = path.with_name(f"{path.stem}-edited{SUFFIX}")
        path = path or settings.last_folder() / f"{file_stem(self._lesson.draft.title)}{SUFFIX}"
        prompts.pick_to_save(
            self._host,
            tr("Save the lesson"),
            path,
            tr("Lessons"),
            partial(self._write, then),
            SUFFIXES,
        )

    def _write(self, then: Then, path: Path) -> None:
        if not self._lesson.is_open:
            return
        draft, history = self._lesson.commit(), self._lesson.undos

        def written(result: tuple[Origin, Path | None]) -> None:
            if history is not self._lesson.undos:  # another lesson is open by now
                return
            (self.origin, backup), is_current = result, draft.content == self._lesson.draft.content
            self.saved, self._warning = draft.captured_content, _warning(draft)
            settings.add_recent(path)
            text = tr("Saved {name}.", name=path.name)
            if backup:
                text += " " + tr("The file that was there is kept as {name}.", name=backup.name)
            self._lesson.document.message.emit(text)
            self.changed.emit()
            if then:
                QTimer.singleShot(
                    0, self, then if is_current else partial(self.confirm_discard, then)
                )

        job = Job(write, written_lesson(draft), path, self.origin.checksum)
        self._queue.run(job, written, self._show_error, label=tr("Saving…"))
