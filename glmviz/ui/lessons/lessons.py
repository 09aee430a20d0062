"""The Lessons menu, and moving through the pages of the open lesson."""

from functools import cached_property, partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction

from glmviz import lessons
from glmviz.document.player import Player
from glmviz.errors import InputError
from glmviz.lessons import figures, scene_words
from glmviz.lessons.lesson import Lesson, Page
from glmviz.lessons.translation import FIGURES, bundled_name
from glmviz.scene import Scene
from glmviz.scene.history import Change
from glmviz.text import tr, tr_noop
from glmviz.ui import settings
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.commands import Menu
from glmviz.ui.dialogs import prompts
from glmviz.ui.files.copies import Draft, Original
from glmviz.ui.files.opener import Opener
from glmviz.ui.lessons.page_edits import PageEdits, original_of

if TYPE_CHECKING:
    from glmviz.homework.work import Work
    from glmviz.ui.lessons.homework import Homework
    from glmviz.ui.lessons.student_work import Mode

RESET = tr_noop("Reset the step")


class Lessons(QObject):
    changed = Signal()  # a page is shown, or the lesson has ended

    def __init__(self, menu: Menu, canvas: Canvas, player: Player, opener: Opener) -> None:
        super().__init__(menu)
        self._canvas, self._player, self._opener = canvas, player, opener
        self.document, self.menu = canvas.document, menu
        self.lesson: Lesson | None = None
        self.page_index = 0  # among its pages
        self.mode: Mode = "own"  # whose work the pages show
        self.edits = opener.file.lesson_edits
        self._initial_scene: Scene | None = None  # of the page

        self.bundled = self._list_lessons()
        self.from_file = menu.add(tr("Open a lesson file…"), self._choose_file)
        self.menu.addSeparator()
        help = tr("Continue from this scene: leave the lesson, and keep the scene as your own")
        self.actions = {
            "next": menu.add(tr("Next step or answer"), self.forward, "PgDown", "caret-right"),
            "back": menu.add(tr("Previous step"), self.back, "PgUp", "caret-left"),
            "reset": menu.add(tr(RESET), self.reset, "Ctrl+R", "arrow-counter-clockwise"),
            "continue": menu.add(
                tr("Continue from this scene"), self._keep_scene, "Ctrl+Shift+L", "sign-out", help
            ),
            "leave": menu.add(tr("Leave the lesson"), self.leave, "Ctrl+L", "x"),
        }
        self.menu.addSeparator()
        self.actions |= {
            "go on": menu.add(tr("Go on from the page reached"), self.go_on),
            "start again": menu.add(tr("Start again…"), self._ask_to_start_again),
            "hand in": menu.add(tr("Hand in…"), lambda: self.homework.hand_in()),
        }
        for action in self.actions.values():
            action.setEnabled(False)
            action.setAutoRepeat(False)  # a clicker held too long must not give an answer away
        self._page_edits = PageEdits(menu, self.document, self.edits)
        self._page_edits.chosen.connect(self._show_draft)
        self.document.temporary_ended.connect(self._end)
        opener.open_lesson = self.open
        opener.file.titles.append(self._title)
        self.changed.connect(opener.file.show_title)

    def _title(self) -> tuple[str, bool] | None:
        return (self.lesson.title, self.document.is_modified) if self.lesson else None

    @cached_property
    def homework(self) -> "Homework":
        from glmviz.ui.lessons.homework import Homework  # on first use, to keep the launch quick

        homework = Homework(self._canvas)
        homework.work.changed.connect(self._enable_actions)
        return homework

    @property
    def page(self) -> Page:
        assert self.lesson is not None
        return self.lesson.pages[self.page_index]

    def _list_lessons(self) -> dict[str, QAction]:
        """Add a command for each bundled lesson, in a submenu for each lecture."""
        actions = {}
        for lecture, entries in groupby(lessons.catalogue(), lambda entry: entry.lecture):
            menu = self.menu.add_menu(lecture)
            for entry in entries:
                actions[entry.name] = menu.add(entry.title, partial(self.open, entry.name))
        return actions

    def _choose_file(self) -> None:
        own = self.lesson if not self._neighbours else None  # a file, whose folder may hold more
        folder, kinds = (
            own.location.path.parent if own else settings.last_folder(),
            f"{tr('Lessons')} ({lessons.PATTERNS})",
        )
        prompts.pick_to_open(
            self._canvas.window(), tr("Open a lesson"), folder, kinds, self._opener.open_as_lesson
        )

    def _find(self, name: str | Path) -> Lesson:
        from glmviz.ui.lessons.checking import check

        check(lesson := lessons.find(name))
        return lesson

    def open(self, name: str | Path, scene: Scene | None = None, page_index: int = 0) -> None:
        """Open a lesson at a page, or raise InputError. `scene` replaces that page's."""
        self._show(self._find(name), page_index, scene)

    def preview(self, lesson: Lesson, page_index: int = 0) -> None:
        """Show a lesson that may have no file. Nothing that is done in it is kept."""
        self._begin(lesson, "preview")
        self.show_page(page_index)

    def review(self, lesson: Lesson, work: "Work", page_index: int) -> None:
        """Show a student's work, which is aligned with the lesson. Nothing in it can change."""
        self._begin(lesson, "review", work)
        self.show_page(page_index)

    def _begin(self, lesson: Lesson, mode: "Mode", work: "Work | None" = None) -> None:
        self._stop()
        self.homework.end_page()
        self._page_edits.stop_watching()
        self.lesson, self.page_index, self.mode = lesson, 0, mode
        self.document.message.emit("")
        is_kept = mode != "own" or not self.is_figure  # a figure has no progress
        self.homework.work.begin(lesson, mode if is_kept else "preview", work)

    @property
    def is_figure(self) -> bool:
        return self.lesson is not None and self.lesson.location.path.parent == FIGURES

    @property
    def _neighbours(self) -> tuple[lessons.Entry | None, ...]:
        """The bundled lessons, or figures, on either side; empty for a lesson from a file."""
        if self.mode != "own":
            return ()
        entries = (None, *(figures if self.is_figure else lessons).catalogue(), None)
        for number, entry in enumerate(entries):
            if entry and self.lesson and entry.path == self.lesson.location.path:
                return entries[number - 1], entries[number + 1]
        return ()

    @property
    def is_on_last_page(self) -> bool:
        return self.lesson is not None and self.page_index + 1 == len(self.lesson.pages)

    @property
    def following(self) -> lessons.Entry | None:
        return self._neighbours[1] if self._neighbours else None

    def forward(self) -> None:
        if not self.is_on_last_page:
            self.show_page(self.page_index + 1)
        elif self.following:
            self.open(self.following.path)
        else:
            self.leave()

    def back(self) -> None:
        if self.page_index:
            self.show_page(self.page_index - 1)
        elif self._neighbours and (previous := self._neighbours[0]):
            lesson = self._find(previous.path)
            self._show(lesson, len(lesson.pages) - 1)

    def leave(self) -> None:
        self._stop()
        lesson = self.lesson
        self.document.end_temporary()
        edited = {draft.original.path for draft in self.edits.unsaved().values()}
        if lesson and lesson.location.path.absolute() in edited:
            self.document.message.emit(
                tr("What you changed is kept, under Lessons ▸ Your changes.")
            )

    def _keep_scene(self) -> None:
        self._stop()
        self._make_own(self.document.scene)

    def _make_own(self, scene: Scene) -> None:
        """Put `scene` in the place of the user's own, once any unsaved work is dealt with."""

        def load() -> None:
            self._opener.load_unsaved(scene, Original())
            self.edits.mark_saved(scene)  # it is now autosaved as the user's own

        self._opener.file.confirm_discard(load)

    def reset(self) -> None:
        self._stop()
        self.document.replace(self.homework.opening_scene(self.page), tr(RESET))

    def go_on(self) -> None:
        self.show_page(self.homework.work.work.page)
        self.homework.challenge.show_kept()

    def _ask_to_start_again(self) -> None:
        self.homework.ask_to_start_again(self._start_again)

    def _start_again(self) -> None:
        if self.lesson:
            self._stop()
            self.homework.end_page()
            with self.document.reporting_errors():
                self.homework.work.clear()
            self._page_edits.stop_watching()
            if self.mode == "own":
                self.edits.discard(self.lesson.location.path.absolute())
            self.show_page(0)

    def show_page(self, page_index: int) -> None:
        assert self.lesson is not None
        self._show(self.lesson, page_index)

    def show_step(self, number: int) -> None:
        assert self.lesson is not None
        self.show_page([page.number for page in self.lesson.pages].index(number))

    def _stop(self) -> None:
        """End any typing, drag or playback, and close the page's draft."""
        self.document.commit()
        self._canvas.end_drag()
        self.document.finish_gesture()
        self._player.pause()
        self.edits.finish()

    def _show(self, lesson: Lesson, page_index: int, scene: Scene | None = None) -> None:
        """Open a page as it was written. Undo then restores the user's last version of it."""
        if lesson is self.lesson:
            self._stop()
            self.homework.end_page()
            self.document.message.emit("")
        else:
            self._begin(lesson, "own")
        self.page_index = page_index
        self.homework.work.visit(self.page, page_index)
        is_own = scene is None and self.mode == "own"
        versions = self.edits.versions_of(original_of(lesson, page_index)) if is_own else []
        self._initial_scene = scene = self.homework.opening_scene(self.page, scene)
        undo = Change.between(tr(RESET), scene, versions[-1], replaces=True) if versions else None
        self._enable_actions()
        self._watch_edits(lesson)
        self.document.begin_temporary(scene, undo)
        self.homework.begin_page(self.page)
        if undo:
            self.document.message.emit(tr("You changed this step before. Undo brings that back."))
        self.changed.emit()

    def _enable_actions(self) -> None:
        if self.lesson is None:
            return
        work, (previous, _) = self.homework.work, self._neighbours or (None, None)
        conditions = {
            "back": bool(self.page_index or previous),
            "go on": work.mode == "own" and work.work.page > self.page_index,
            "start again": work.mode != "review" and not self.is_figure,
            "hand in": work.mode == "own" and any(step.task.wording for step in work.work.steps),
        }
        for name, action in self.actions.items():
            action.setEnabled(conditions.get(name, True))

    # The user's edits to the pages.

    def _needs_no_draft(self, scene: Scene) -> bool:
        originals = filter(None, (self._initial_scene, self.page.setup.scene))
        return any(map(scene.has_content_of, originals)) or self.homework.holds(scene)

    def _watch_edits(self, lesson: Lesson) -> None:
        if self.mode == "own":
            self._page_edits.watch(original_of(lesson, self.page_index), self._needs_no_draft)

    def restore(self, drafts: list[Draft]) -> None:
        """Take over an earlier window's edits, and show the last."""
        self._stop()
        for draft in drafts:
            self.edits.add(draft)
        self._show_draft(drafts[-1])

    def _show_draft(self, draft: Draft) -> None:
        """Show a draft on its page; or as a scene of its own, if that page is gone."""
        try:
            lesson = self._find(draft.original.path or "")
        except InputError:
            lesson = None
        if lesson and (page_index := draft.original.page or 0) < len(lesson.pages):
            self._show(lesson, page_index, draft.scene)
        else:
            self._make_own(draft.scene)

    def take_over(self, old: "Lessons") -> None:
        """Go on from where `old` is, in the new language. The document already has its scene."""
        if (lesson := old.lesson) is None:
            return
        if bundled_name(lesson.location.path):
            lesson = self._find(lesson.location.path)
        self.lesson, self.page_index, self.mode = lesson, old.page_index, old.mode
        homework = self.homework
        homework.work.take_over(old.homework.work, lesson)
        words = scene_words.glossary(old.page.setup.scene, self.page.setup.scene)
        words[old.homework.sketching.label] = homework.sketching.label

        def reworded(scene: Scene) -> Scene:
            return scene_words.reworded(scene, lambda text: words.get(text, text))

        self._initial_scene = old._initial_scene and reworded(old._initial_scene)
        self.document.set_scene(reworded(self.document.scene))
        self._enable_actions()
        self._watch_edits(lesson)
        homework.begin_page(self.page)
        self.changed.emit()

    def _end(self) -> None:
        if self.lesson is None:
            return
        self.homework.end_page()
        self._page_edits.stop_watching()
        self.lesson = self._initial_scene = None
        self.edits.finish()
        self._player.pause()
        for action in self.actions.values():
            action.setEnabled(False)
        self.changed.emit()
