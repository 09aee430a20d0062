"""The lesson editor. It builds its parts, keeps them showing the draft, and has its commands."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize
from PySide6.QtGui import QAction

from glmviz import lessons as bundled
from glmviz.document.debouncer import Debouncer
from glmviz.document.player import Player
from glmviz.errors import InputError
from glmviz.lessons.compiling import MAX_STEPS, MAX_TITLE
from glmviz.lessons.draft import NO_TEXTS, DraftStep, LessonDraft, setup_of
from glmviz.lessons.draft_file import Origin
from glmviz.lessons.editable import EditableStep
from glmviz.lessons.lesson import Lesson
from glmviz.lessons.location import LessonError
from glmviz.text import native_keys, tr, tr_noop
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.central_widget import CentralWidget
from glmviz.ui.choosers.catalogues import by_lecture
from glmviz.ui.choosers.picture_chooser import PictureChooser
from glmviz.ui.dialogs import prompts
from glmviz.ui.editor.controls_page import default_controls
from glmviz.ui.editor.form import Form
from glmviz.ui.editor.lesson_document import LessonDocument
from glmviz.ui.editor.lesson_file import LessonFile
from glmviz.ui.editor.mistakes import finished_lesson, mistakes_in
from glmviz.ui.editor.recovery import LessonRecovery
from glmviz.ui.editor.scene_bar import SceneBar
from glmviz.ui.editor.strip import SCROLL_BAR, AddTile, StepStrip
from glmviz.ui.files.autosave import Autosave
from glmviz.ui.lessons.lessons import Lessons
from glmviz.ui.menus.file_menu import FileMenu
from glmviz.ui.menus.scene_menus import SceneMenus
from glmviz.ui.presenting import Presenting
from glmviz.ui.widgets.bars import MessageBar
from glmviz.ui.widgets.buttons import IconButton
from glmviz.ui.widgets.layouts import Panel, hbox, vbox

NARROW = 1200  # pixels. In a narrower window the form and the inspector take turns.
LOW = 850  # in a lower one, the thumbnails are small
SMALLEST = QSize(800, 440)  # of the window under its toolbar
PAUSE = 700  # milliseconds without typing, after which mistakes are looked for


class Editor(QObject):
    def __init__(
        self,
        centre: CentralWidget,
        canvas: Canvas,
        player: Player,
        lessons: Lessons,
        presenting: Presenting,
        scene_menus: SceneMenus,
        file_menu: FileMenu,
        autosave: Autosave,
    ) -> None:
        super().__init__(centre)
        self._centre, self._context, self._document = centre, canvas.context, canvas.document
        self._lessons, self._presenting = lessons, presenting
        self._scene_menus, self._file_menu, self._scenes = scene_menus, file_menu, autosave.file
        self.lesson = lesson = LessonDocument(canvas, player, lessons)
        self.file = LessonFile(centre.window(), lesson, autosave.file)
        self.recovery = LessonRecovery(lesson, self.file, self._context.scheduler.clock)
        self.form, self.bar = Form(lesson, self._context), SceneBar(lesson)
        self.strip = StepStrip(lesson, self._context)
        self._checked: list[EditableStep] = []  # the steps, when they were last checked
        self._mistakes: list[dict[str, str]] = []  # of each of those
        self._is_firm = False  # whether they count even where the user is typing
        self._was_presenting, self._is_narrow = presenting.is_on, False
        self._proofreading = Debouncer(self._find_mistakes, self)
        self._proofreading.setInterval(PAUSE)
        self._lay_out()
        self._add_commands()
        autosave.file.titles.insert(0, self._title)
        autosave.flushing.connect(self.recovery.write_now)
        for changed in (lesson.changed, self.file.changed, self.bar.inspector.toggled):
            changed.connect(self._refresh)
        self.form.moved.connect(self._follow_form)
        presenting.changed.connect(self._follow_presenting)
        centre.installEventFilter(self)
        self._refresh()

    def _lay_out(self) -> None:
        self.add = AddTile(tr("Add this scene as a step"))
        self.add.setToolTip(f"{self.add.label} ({native_keys('Ctrl+M')})")
        self.duplicate = IconButton("copy", tr("Duplicate the step"), self._duplicate)
        self.delete = IconButton("trash", tr("Delete the step"), self.strip.delete)
        icons = vbox(self.duplicate, self.delete, spacing=2)
        tools = hbox(icons, self.add, spacing=4, margins=(0, 0, 0, SCROLL_BAR))
        self._under = Panel()
        steps = hbox(self.strip, tools, stretch=self.strip, spacing=8)
        self._under.setLayout(vbox(self.bar, steps, spacing=0))
        self.away = MessageBar("editor-away")
        self.back = self.away.add_button(tr("Back to the editor"), self._lessons.leave)
        self._centre.add_parts((self.recovery, self.away), self._under, self.form)

    def _add_commands(self) -> None:
        form = self.form
        self.add.clicked.connect(self._add_from_button)
        self.strip.duplicate_requested.connect(self._duplicate)
        form.leave.clicked.connect(lambda: self.file.close())
        form.save.clicked.connect(lambda: self.file.save_shown())
        form.try_it.clicked.connect(lambda: self._with_lesson(self._try))
        form.menu.addAction(tr("Save As…"), self.file.save_as)
        slides = {".pdf": tr("Slides as PDF…"), ".html": tr("Slides as a web page…")}
        for suffix, text in slides.items():
            form.menu.addAction(text, partial(self._with_lesson, partial(self._export, suffix)))

    # Commands.

    def new(self) -> None:
        """Start a lesson whose first step is the scene shown."""
        scene = self._document.scene
        step = EditableStep(NO_TEXTS, setup_of(scene, default_controls(scene, None)))

        def start() -> None:
            is_blank = not len(scene.points)
            self.file.start(LessonDraft("", (DraftStep(step),)), Origin(), is_saved=is_blank)
            self._start_typing()

        self.file.confirm_discard(start)

    def add_step(self) -> None:
        if not self.lesson.is_open:
            self.new()
            return
        draft, scene = self.lesson.commit(), self._document.scene
        if len(draft.steps) >= MAX_STEPS:
            raise InputError(tr("A lesson has at most {count} steps.", count=MAX_STEPS))
        if self._lessons.lesson:  # the scene is taken from it
            self._lessons.leave()
        setup = setup_of(scene, default_controls(scene, draft.selected.setup(True).scene))
        self.lesson.edit(draft.added(setup), tr_noop("Add a step"))
        self._start_typing()

    def _add_from_button(self) -> None:
        with self._document.reporting_errors():
            self.add_step()

    def _start_typing(self) -> None:
        if self._presenting.is_on:
            self._presenting.action.trigger()
        if self._is_narrow:
            self.bar.inspector.setChecked(False)
        self.form.show_page("text")

    def _duplicate(self) -> None:
        if len((draft := self.lesson.commit()).steps) < MAX_STEPS:
            self.lesson.edit(draft.duplicated(), tr_noop("Duplicate the step"))

    def edit_shown(self) -> None:
        """Edit the lesson that is being followed, at its present step."""
        lessons = self._lessons
        if lessons.lesson and lessons.mode == "preview" and self.lesson.is_open:
            number = lessons.page.number
            lessons.leave()
            self.lesson.select(min(number, len(self.lesson.draft.steps) - 1))
        elif lessons.lesson:
            self.file.open(lessons.lesson.location.path, lessons.page.number)

    def choose_bundled(self) -> None:
        host, actions = self._centre.window(), {}
        for entry in bundled.catalogue():
            actions[entry.name] = action = QAction(entry.title)
            action.triggered.connect(
                partial(lambda path, _=False: self.file.open(path), entry.path)
            )
        groups = by_lecture(bundled.catalogue(), actions)
        PictureChooser(host, self._context, tr("Edit a copy of a lesson"), groups, []).open()

    def _with_lesson(self, use: Callable[[Lesson], object]) -> None:
        try:
            lesson = finished_lesson(self.lesson.commit())
        except LessonError as error:
            self._show_mistake(error)
        else:
            use(lesson)

    def _try(self, lesson: Lesson) -> None:
        numbers = [page.number for page in lesson.pages]
        self._lessons.preview(lesson, numbers.index(self.lesson.draft.number))

    def _export(self, suffix: str, lesson: Lesson) -> None:
        self._file_menu.exporter().ask_for_slides(lesson, suffix)

    def _follow_presenting(self) -> None:
        """Presenting from the editor presents the lesson."""
        has_begun = self._presenting.is_on and not self._was_presenting
        self._was_presenting = self._presenting.is_on
        self._refresh()
        if has_begun and self.lesson.is_shown:
            try:
                self._try(finished_lesson(self.lesson.commit()))
            except LessonError as error:
                self._document.message.emit(tr("The lesson has a mistake. {error}", error=error))

    def end(self) -> None:
        self.recovery.end()

    def take_over(self, old: "Editor") -> None:
        self.recovery.take_over(old.recovery)
        self.file.take_over(old.file)
        self.form.tabs.set_value(old.form.tabs.value)
        self.bar.inspector.setChecked(old.bar.inspector.isChecked())
        self.lesson.take_over(old.lesson)

    # Mistakes.

    def _show_mistake(self, error: LessonError) -> None:
        """Go to the mistake that has stopped a command."""
        if self._lessons.lesson:
            self._lessons.leave()
        self._start_typing()
        match error.keys:
            case ("step", int(number), str(key), *_) if key in mistakes_in(
                self.lesson.draft.steps[number].step
            ):
                self.lesson.select(number)
                self.form.show_field(key)
                self._is_firm = True
                self._find_mistakes()
                text = tr("First mend the mistake in step {number}.", number=number + 1)
                self.form.refusal.say(text, is_mistake=True)
            case _:
                prompts.show_error(self._centre.window(), str(error))

    def _find_mistakes(self) -> None:
        if self.lesson.is_shown:
            self._proofreading.stop()
            known = {
                id(step): found for step, found in zip(self._checked, self._mistakes, strict=True)
            }
            self._checked = steps = [each.step for each in self.lesson.draft.steps]
            self._mistakes = [known[id(s)] if id(s) in known else mistakes_in(s) for s in steps]
            self._follow_form()

    # Showing.

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.lesson.is_open:
            self._show_parts()
            self._follow_form()
        return False

    def _show_parts(self) -> None:
        lesson, window = self.lesson, self._centre.window()
        is_shown = lesson.is_shown and not self._presenting.is_on
        if (is_narrow := window.width() < NARROW) != self._is_narrow:
            self._is_narrow = is_narrow
            self.bar.inspector.setChecked(not is_narrow)
        has_inspector = self.bar.inspector.isChecked()
        self.form.setVisible(is_shown and not (is_narrow and has_inspector))
        self._centre.allow_inspector(has_inspector or not is_shown)
        self._under.setVisible(is_shown)
        self.strip.set_small(window.height() < LOW)
        # The parts would give way, so their present sizes must not stop the window from shrinking.
        self._centre.setMinimumSize(SMALLEST if is_shown else QSize(0, 0))
        is_trying = self._lessons.mode == "preview"
        self.away.label.setText(
            tr("You are trying your lesson as a student would. Nothing that you do here is kept.")
            if is_trying
            else tr("Your own lesson is still open in the editor.")
        )
        self.away.setVisible(lesson.is_open and not (lesson.is_shown or self._presenting.is_on))

    @property
    def _is_ours(self) -> bool:
        """Whether the window shows the edited lesson, in the editor or being tried."""
        return self.lesson.is_shown or (self.lesson.is_open and self._lessons.mode == "preview")

    def _title(self) -> tuple[str, bool] | None:
        if not self._is_ours:
            return None
        return " ".join(self.lesson.draft.finished_title.split())[:MAX_TITLE], self.file.is_modified

    def _refresh(self) -> None:
        lesson = self.lesson
        self._scene_menus.show_history(lesson if lesson.is_shown else self._document)
        self._file_menu.saver = self.file if self._is_ours else self._scenes
        self._scenes.show_title()
        self._show_parts()
        if not lesson.is_shown:
            return
        draft, path = lesson.draft, self.file.origin.checksum and self.file.origin.path
        self.form.show_draft(draft)
        self.bar.show_draft(draft)
        self.form.status.setText(self.file.status)
        self.form.save.setToolTip(
            tr("Save as {path}", path=path) if path else tr("Save the lesson as one file")
        )
        self.delete.setEnabled(len(draft.steps) > 1)
        self.duplicate.setEnabled(len(draft.steps) < MAX_STEPS)
        self._is_firm = False
        self.form.refusal.say(self.file.warning, is_mistake=True)
        if lesson.is_typing and len(self._mistakes) == len(draft.steps):
            self._proofreading.start()
            self._follow_form()
        else:
            self._find_mistakes()

    def _follow_form(self) -> None:
        if not (self.lesson.is_shown and len(self._mistakes) == len(self.lesson.draft.steps)):
            return
        draft, form = self.lesson.draft, self.form
        wrong = {number for number, found in enumerate(self._mistakes) if found}
        if not form.show_mistakes(self._mistakes[draft.number], self._is_firm):
            wrong.discard(draft.number)
        self.strip.show_draft(draft, wrong)
        form.show_preview(draft)
