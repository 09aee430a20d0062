"""The quiet row at the foot of a lesson, or of a presented window."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from glmviz.document.tools import TOOLS, PenTool, Tool
from glmviz.lessons.changes import CHANGES
from glmviz.lessons.setups import CONTROLS
from glmviz.plots.theme import SPACING
from glmviz.text import tr
from glmviz.ui.commands import shortcut_text
from glmviz.ui.lessons.challenge_commands import ChallengeCommands
from glmviz.ui.lessons.lessons import Lessons
from glmviz.ui.lessons.progress import Progress
from glmviz.ui.menus.tools_menu import ToolsMenu
from glmviz.ui.panels.class_chips import ClassChips
from glmviz.ui.panels.settings_panel import ControlStrip
from glmviz.ui.presenting import Presenting
from glmviz.ui.widgets.buttons import STYLES, Button, Colours, IconButton
from glmviz.ui.widgets.layouts import hbox

NEXT = STYLES["quiet"]._replace(off=Colours("accent", "tint"))  # so that a student finds it


def _icon_button(action: QAction) -> Button:
    return Button.for_action(action, "quiet", has_label=False)


class Footer(QWidget):
    """In a lesson it has the progress and the step's controls; otherwise the tools and classes."""

    def __init__(self, tools: ToolsMenu, lessons: Lessons, presenting: Presenting) -> None:
        super().__init__()
        canvas, classes = tools.canvas, QWidget(self)
        classes.setLayout(hbox(ClassChips(tools, classes)))  # the chips show and hide themselves
        self._toolbox, self._lessons, self._presenting = canvas.toolbox, lessons, presenting
        self.progress, self.strip, self.classes = Progress(), ControlStrip(canvas.context), classes
        self.tools = {tool: self._tool_button(tool) for tool in TOOLS}
        self.all_controls = _icon_button(presenting.all_controls)
        order = "reset", "continue", "leave", "back", "next"
        self.buttons = {name: _icon_button(lessons.actions[name]) for name in order}
        self.stop = IconButton("x", tr("Stop presenting (Esc)"), presenting.action.trigger)

        self.offers = {
            "go on": Button.for_action(lessons.actions["go on"], "primary"),
            "start again": Button.for_action(lessons.actions["start again"], "plain"),
            "hand in": Button.for_action(lessons.actions["hand in"], "primary"),
        }
        self.offers["table"] = Button(tr("Back to the class's table"), "primary")
        self.offers["table"].clicked.connect(lessons.actions["leave"].trigger)
        self.commands = ChallengeCommands(canvas.context)
        icons = *self.tools.values(), self.all_controls, *self.buttons.values(), self.stop
        row = hbox(spacing=2 * SPACING)
        row.addWidget(self.progress, 1000)  # it is the first to grow, and to give way
        row.addWidget(self.strip, alignment=Qt.AlignmentFlag.AlignVCenter)
        row.addWidget(self.commands)
        row.addStretch(1)
        row.addWidget(classes)
        row.addLayout(hbox(*self.offers.values(), spacing=SPACING))
        row.addLayout(hbox(*icons, spacing=0))
        self.setLayout(row)
        self.progress.chosen.connect(lessons.show_step)
        self._toolbox.changed.connect(self._show_tool)
        lessons.homework.work.changed.connect(self._show_progress)
        self._show_tool()

    def align_with(self, left: int, right: int) -> None:
        """Put the progress and the controls under the caption's columns, which start at these."""
        self.progress.setContentsMargins(left, 0, 0, 0)
        self.progress.setMaximumWidth(max(right - 2 * SPACING, 0))

    def _tool_button(self, tool: type[Tool]) -> Button:
        button = IconButton(tool.icon, tr(tool.name), partial(self._toggle, tool))
        button.setToolTip(f"{tr(tool.help)} ({tool.key})")
        button.setCheckable(True)
        return button

    def _toggle(self, tool: type[Tool]) -> None:
        self._toolbox.choose(TOOLS[0] if tool is self._toolbox.chosen else tool)

    def _show_tool(self) -> None:
        """A lesson offers only the pen, but shows any other tool that has been taken up."""
        for tool, button in self.tools.items():
            button.setChecked(is_chosen := tool is self._toolbox.chosen)
            is_offered = tool is PenTool or (is_chosen and tool is not TOOLS[0])
            button.setVisible(is_offered or self._lessons.lesson is None)

    def refresh(self) -> None:
        lessons, lesson = self._lessons, self._lessons.lesson
        for widget in (self.progress, *self.buttons.values()):
            widget.setVisible(lesson is not None)
        for widget in (self.classes, self.stop):
            widget.setVisible(lesson is None)
        self.strip.setVisible(lesson is not None and not self._presenting.all_controls.isChecked())
        self._show_tool()
        self._show_offers()
        page = lessons.page if lesson else None
        allowed = page.step.may_change if page and not page.is_pending else ()
        self.commands.show_for(allowed)
        if page:
            self._show_progress()
            names = *page.setup.controls, *(CHANGES[name].control for name in allowed)
            self.strip.show_only({CONTROLS.get(name, name) for name in names if name})
            self.classes.setVisible(not {"add-points", "classes"}.isdisjoint(allowed))
            self._name_next_button()

    def _show_progress(self) -> None:
        if self._lessons.lesson:
            self.progress.show_step(self._lessons.homework.work, self._lessons.page.number)

    def _show_offers(self) -> None:
        """The first page offers to go on from the page reached, and the last to hand in."""
        lessons, actions = self._lessons, self._lessons.actions
        can_go_on = lessons.page_index == 0 and actions["go on"].isEnabled()
        can_hand_in = lessons.is_on_last_page and actions["hand in"].isEnabled()
        if can_go_on and lessons.lesson:
            number = lessons.lesson.pages[lessons.homework.work.work.page].number
            self.offers["go on"].setText(tr("Go on from step {number}", number=number + 1))
        is_reviewing = lessons.lesson is not None and lessons.mode == "review"
        for name, button in self.offers.items():
            is_offered = {"hand in": can_hand_in, "table": is_reviewing}.get(name, can_go_on)
            button.setVisible(is_offered and not self._presenting.is_on)

    def _name_next_button(self) -> None:
        lessons, button = self._lessons, self.buttons["next"]
        name, following = lessons.actions["next"].text(), lessons.following
        if lessons.is_on_last_page:
            onward = tr("Next: {title}") if lessons.is_figure else tr("Next lesson: {title}")
            name = onward.format(title=following.title) if following else tr("Finish")
        button.look = STYLES["quiet"] if self._presenting.is_on else NEXT
        button.setText(name)
        button.setToolTip(f"{name} ({shortcut_text(lessons.actions['next'])})")
