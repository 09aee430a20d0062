"""The panel beside the stage: the lesson's title and commands, and the selected step's fields."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from glmviz.document import RenderContext
from glmviz.lessons.draft import LessonDraft
from glmviz.text import native_keys, tr, tr_in, tr_noop, tr_noop_in
from glmviz.ui.editor.challenge_page import ChallengePage
from glmviz.ui.editor.controls_page import ControlsPage
from glmviz.ui.editor.fields import Remark, TextField, is_typing
from glmviz.ui.editor.lesson_document import LessonDocument
from glmviz.ui.editor.mistakes import length_mistake
from glmviz.ui.editor.pages import FormPage, QuestionPage, TextPage, group
from glmviz.ui.editor.preview import Preview
from glmviz.ui.guard import guarded
from glmviz.ui.widgets.buttons import Button, IconButton
from glmviz.ui.widgets.card import Card
from glmviz.ui.widgets.choosers import Segmented
from glmviz.ui.widgets.labels import Heading, Label
from glmviz.ui.widgets.layouts import Panel, ScrollArea, hbox, vbox

WIDTH, SCROLL_BAR = 324, 10
FIELDS_HEIGHT, PREVIEW_HEIGHTS = 534, (72, 300)  # the preview has the rest, within these limits
TABS = {
    "text": tr_noop_in("a part of a step", "Text"),
    "question": tr_noop_in("a part of a step", "Question"),
    "challenge": tr_noop_in("a part of a step", "Challenge"),
    "controls": tr_noop_in("a part of a step", "Controls"),
}
FORMATS: dict[str, tuple[str, Callable[[TextField], None]]] = {  # by icon
    "text-bolder": (tr_noop("Bold (Ctrl+B)"), lambda field: field.surround("**")),
    "text-italic": (tr_noop("Italics (Ctrl+I)"), lambda field: field.surround("*")),
    "list-bullets": (tr_noop("List"), lambda field: field.make_list(is_numbered=False)),
    "list-numbers": (tr_noop("Numbered list"), lambda field: field.make_list(is_numbered=True)),
}


class Tabs(Segmented):
    """Segments, each of which can have a dot that says that its page has a mistake."""

    def __init__(self, labels: Mapping[str, str]) -> None:
        super().__init__(labels)
        self.dots = {name: Label("●", "wrong", 8) for name in labels}
        for name, dot in self.dots.items():
            (row := hbox(margins=(0, 1, 3, 0))).addStretch()
            row.addWidget(dot, alignment=Qt.AlignmentFlag.AlignTop)
            self.buttons[name].setLayout(row)
            dot.hide()

    def mark(self, name: str, is_wrong: bool) -> None:
        self.dots[name].setVisible(is_wrong)
        self.buttons[name].setAccessibleDescription(tr("It has a mistake.") if is_wrong else "")


class Form(Panel):
    moved = Signal()  # to another page, or the keyboard to another field

    def __init__(self, lesson: LessonDocument, context: RenderContext) -> None:
        super().__init__()
        self._lesson = lesson
        self.setAccessibleName(tr("Lesson editor"))
        self.setFixedWidth(WIDTH)
        self.title = TextField(tr("The lesson's title"), has_markup=False)
        self._title_remark = Remark()
        self.title.setObjectName("lesson-title")
        self.title.setPlaceholderText(tr("Give the lesson a title"))
        self.title.typed.connect(self._rename)
        self.leave = IconButton("x", tr("Close the editor"))
        self.try_it, self.save = (
            Button(tr_in("a lesson, in the editor", "Try it"), icon="play"),
            Button(tr("Save")),
        )
        self.try_it.setToolTip(tr("Follow the lesson from this step, as a student would"))
        self.more, self.menu = IconButton("dots-three-bold", tr("More"), style="flat"), QMenu(self)
        self.more.setMenu(self.menu)
        self.more.setPopupMode(Button.ToolButtonPopupMode.InstantPopup)
        self.status = Label(colour="muted", size=12)
        commands = hbox(self.try_it, self.save, self.more, self.status, spacing=6)
        commands.insertStretch(3)
        self.refusal = Remark()  # why the lesson cannot be tried, or opened by students

        self.text, self.question = TextPage(lesson), QuestionPage(lesson)
        self.challenge = ChallengePage(lesson, context.scheduler)
        self.controls = ControlsPage(lesson, context)
        pages = self.text, self.question, self.challenge, self.controls
        self.pages: dict[str, FormPage] = dict(zip(TABS, pages, strict=True))
        self.tabs = Tabs({name: tr_in("a part of a step", label) for name, label in TABS.items()})
        self.tabs.setAccessibleName(tr("Part of the step"))
        self.tabs.set_value("text")
        self.tabs.chosen.connect(self.show_page)
        self._area = ScrollArea(group(*pages))
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)

        self._heading = Label(bold=True)
        self.formats: dict[str, Button] = {
            icon: IconButton(icon, native_keys(tr(name)), partial(self._format, apply))
            for icon, (name, apply) in FORMATS.items()
        }
        self.formats["formula"] = formula = Button(tr("Formula"), "quiet")
        formula.setToolTip(
            tr(r"A formula in LaTeX, between dollar signs, such as $w_0 + \theta^2$")
        )
        formula.clicked.connect(lambda: self._format(lambda field: field.surround("$")))
        tools = hbox(self._heading, *self.formats.values(), stretch=self._heading, spacing=0)
        top = vbox(hbox(self.title, self.leave, spacing=2), self._title_remark, commands, spacing=4)
        top.addWidget(self.refusal)
        top.addSpacing(8)
        top.addLayout(tools)
        top.addWidget(self.tabs)
        top.setContentsMargins(0, 0, SCROLL_BAR, 0)
        self.preview, card = Preview(context), Card(context)
        card.setLayout(vbox(self.preview))
        self._lower = group(Heading(tr("Preview")), card)
        self._lower.setContentsMargins(0, 0, SCROLL_BAR, 0)
        self.setLayout(vbox(top, self._area, self._lower, margins=(2, 0, 2, 6), spacing=8))
        self._field: TextField | None = None  # the last that had the keyboard
        for field in self.findChildren(TextField):
            field.entered.connect(partial(self._focus_field_after, field))
            context.theme_changed.connect(field.highlighter.rehighlight)
            lesson.document.committing.connect(field.commit)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    @property
    def page(self) -> FormPage:
        return self.pages[self.tabs.value]

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        """The preview's height never follows its text, so that typing moves no field."""
        low, high = PREVIEW_HEIGHTS
        self.preview.setFixedHeight(min(max(self.height() - FIELDS_HEIGHT, low), high))

    def show_preview(self, draft: LessonDraft) -> None:
        """Keep in sight the field that has the keyboard, or else the page's first."""
        fields = self.page.fields
        key = next((key for key in fields if fields[key].hasFocus()), next(iter(fields), ""))
        self._lower.setVisible(bool(fields))
        self.preview.show_step(draft.step, draft.is_answer, key)

    def is_typing_on(self, page: FormPage) -> bool:
        return (focus := self.window().focusWidget()) is not None and page.isAncestorOf(focus)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if new and self._area.isAncestorOf(new):
            self._area.ensureWidgetVisible(new, 0, 30)
            self._field = new if isinstance(new, TextField) else self._field
        if any(each and self.isAncestorOf(each) for each in (old, new)):
            self.moved.emit()

    def _focus_field_after(self, field: TextField) -> None:
        self.order_tabs()
        following = field.nextInFocusChain()
        while following and not (isinstance(following, TextField) and following.isVisible()):
            following = following.nextInFocusChain()
        if following and following is not self.title:
            following.setFocus()

    def event(self, event: QEvent) -> bool:
        """Letters that are typed at a tick box or a button must not act on the scene."""
        if isinstance(event, QKeyEvent) and is_typing(event):
            event.accept()
            return True
        return super().event(event)

    def _format(self, apply: Callable[[TextField], None]) -> None:
        if self._field and self._field.isVisible():
            self._field.setFocus()
            self._field.commit()
            apply(self._field)

    def _rename(self, title: str) -> None:
        draft = self._lesson.commit()
        growth = len(title) - len(draft.title)
        self.text.typed(draft._replace(title=title), "lesson", growth)

    def show_page(self, name: str, key: str = "") -> None:
        """Show a page, with the keyboard in one of its fields, lest typing reach the canvas."""
        self.tabs.set_value(name)
        if name == "challenge" and (draft := self._lesson.draft).step.revealed:
            self._lesson.select(draft.number, is_answer=True)  # which a challenge starts from
        self.show_draft(self._lesson.draft)
        self._area.verticalScrollBar().setValue(0)
        if fields := self.page.fields:
            fields.get(key, next(iter(fields.values()))).setFocus()
        self.moved.emit()

    def show_field(self, key: str) -> None:
        self.show_page(next((n for n, p in self.pages.items() if key in p.remarks), "text"), key)

    def show_draft(self, draft: LessonDraft) -> None:
        self.title.show_text(draft.title)
        self._title_remark.say(length_mistake(draft.title), is_mistake=True)
        self._heading.setText(
            tr("Step {number} of {count}", number=draft.number + 1, count=len(draft.steps))
        )
        self.page.show_draft(draft)
        for page in sorted(self.pages.values(), key=lambda each: each is self.page):
            page.setVisible(page is self.page)
        for button in self.formats.values():
            button.setEnabled(bool(self.page.fields))

    def show_mistakes(self, mistakes: Mapping[str, str], is_firm: bool) -> bool:
        """Returns whether any is shown as a mistake. Those where the user is typing are hints."""
        has_mistake = False
        for name, page in self.pages.items():
            is_calm = self.is_typing_on(page) and not is_firm
            page.show_mistakes(mistakes, is_calm)
            is_wrong = not is_calm and not mistakes.keys().isdisjoint(page.remarks)
            self.tabs.mark(name, is_wrong)
            has_mistake |= is_wrong
        return has_mistake
