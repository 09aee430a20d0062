"""The toolbar: the tools, the class of new points, and the commands most used in teaching."""

from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar

from glmviz.text import tr
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.commands import Commands
from glmviz.ui.guard import guarded
from glmviz.ui.menus.tools_menu import ToolsMenu
from glmviz.ui.panels.class_chips import ClassChips
from glmviz.ui.widgets.buttons import Button, MenuCaret
from glmviz.ui.widgets.layouts import Panel, hbox

RIGHT = "learn", "compare", "views", "lessons"  # names in `Commands.named`


class _Row(Panel):
    """A row of buttons, whose labels give way to their icons when it is narrow."""

    def __init__(self) -> None:
        super().__init__()
        self.groups: list[Sequence[Button]] = []  # in the order in which they lose their labels
        self.row = hbox(margins=(10, 2, 10, 5), spacing=1)
        self.setLayout(self.row)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def fit(self) -> None:
        def saving(group: Sequence[Button], when_shown: bool) -> int:
            buttons = (b for b in group if b.isVisibleTo(self) and b.shows_label == when_shown)
            return sum(button.width_for(True) - button.width_for(False) for button in buttons)

        for child in self.findChildren(ClassChips):
            child.updateGeometry()
        width = self.row.sizeHint().width() + sum(saving(group, False) for group in self.groups)
        for group in self.groups:
            has_labels = width <= self.width()
            width -= 0 if has_labels else saving(group, True) + saving(group, False)
            for button in group:
                button.set_label_shown(has_labels)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()


class Toolbar(QToolBar):
    """It is empty until `arrange` is called, once every part has named its commands."""

    def __init__(self, commands: Commands, canvas: Canvas) -> None:
        super().__init__(tr("Tools"), movable=False)
        self.setObjectName("tools")
        self._commands, self._toolbox = commands, canvas.toolbox
        self.tools_menu = ToolsMenu(commands, canvas)
        self.tools, self.test = self.tools_menu.tools, self.tools_menu.test
        self.class_chips = ClassChips(self.tools_menu)
        self.buttons: dict[QAction, Button] = {}
        self._row = _Row()
        self.addWidget(self._row)

    def arrange(self) -> None:
        row, named = self._row.row, self._commands.named
        tools = [self._add(action) for tool, action in self.tools.items() if tool.edits_points]
        tools += self._add_drawing_tools()
        row.addSpacing(8)
        row.addWidget(self.class_chips)
        test = self._add(self.test)
        row.addSpacing(8)
        for name in ("undo", "redo"):
            self._add(named[name]).set_label_shown(False)
        data = [self._add(named["data"])] if "data" in named else []
        row.addStretch()
        right = [self._add(named[name]) for name in RIGHT if name in named]
        self._add(named["language"]).set_label_shown(False)
        row.addSpacing(4)
        present = [self._add(named["present"], "primary")] if "present" in named else []
        self._row.groups = [[test], tools, data + right, self.class_chips.chips, present]
        self.class_chips.changed.connect(self._row.fit)

    def _add(self, action: QAction, style: str = "flat") -> Button:
        button = self.buttons[action] = Button.for_action(action, style)
        self._row.row.addWidget(button)
        return button

    def _add_drawing_tools(self) -> list[Button]:
        """The tools that leave the points alone share a place, which shows the last one used."""
        actions = [action for tool, action in self.tools.items() if not tool.edits_points]
        buttons = [self._add(action) for action in actions]
        (menu := QMenu(self)).addActions(actions)
        self._row.row.addWidget(MenuCaret(menu, tr("Other drawing tools")))

        def show(chosen: QAction) -> None:
            if chosen in actions:
                for action in actions:
                    self.buttons[action].setVisible(action is chosen)
                self._row.fit()

        for button in buttons[1:]:
            button.hide()
        self._toolbox.changed.connect(lambda: show(self.tools[self._toolbox.chosen]))
        return buttons
