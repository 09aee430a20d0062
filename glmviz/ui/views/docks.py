"""Puts the views that the scene's look names into docks beside the canvas."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QDockWidget,
    QPushButton,
    QToolBar,
    QVBoxLayout,
    QWidget,
)

from glmviz.models.model import Model
from glmviz.ui.controls import keep_focus_on_canvas
from glmviz.ui.drawing.blocks import Block, Paragraph
from glmviz.ui.icons import icon
from glmviz.ui.keyed_board import KeyedBoard
from glmviz.ui.options_panel import OptionsPanel
from glmviz.ui.presenter import Presenter
from glmviz.ui.stage import Stage
from glmviz.ui.views import VIEWS, view_called
from glmviz.ui.views.view import Offer

if TYPE_CHECKING:
    from glmviz.ui.window import MainWindow

SHARE_OF_WIDTH = 0.31
ROOM_FOR_ONE = 290  # pixels of height; where there is less, docks share a place as tabs


def set_open(stage: Stage, name: str, is_open: bool) -> None:
    others = [other for other in stage.document.scene.look.views if other != name]
    stage.document.present(views=tuple(others + [name] * is_open))


def _sort_of(model: Model) -> object:
    return model.inputs, model.basis, model.method, model.kind


class ViewDock(QDockWidget):
    def __init__(self, name: str, stage: Stage) -> None:
        super().__init__(VIEWS[name].title)
        self.setObjectName(name)
        self.name, self.stage, self.view = name, stage, view_called(name)
        self.board, self.options = KeyedBoard(stage), OptionsPanel(stage.document, pairs_up=True)
        self.board.setAccessibleName(VIEWS[name].title)
        self.board.setMinimumSize(300, 150)
        self.buttons: list[QPushButton] = []
        self._offers: tuple[Offer, ...] = ()
        self._is_in_sight = False
        self._drawn_for: object = None
        self._presenter = Presenter(self.view, stage.scheduler, self._show, patience=0.004)

        self._footer = QVBoxLayout()
        self._footer.setContentsMargins(8, 3, 8, 3)
        self._footer.addWidget(self.options)
        body = QWidget()
        column = QVBoxLayout(body)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.board, 1)
        column.addLayout(self._footer)
        self.setWidget(body)
        self.visibilityChanged.connect(self._come_into_sight)
        self.topLevelChanged.connect(self._dress)
        stage.theme_changed.connect(self._dress)

    def _dress(self) -> None:
        """Qt's own title buttons are black, whatever the theme."""
        for name, picture in (("close", "close"), ("float", "dock-window")):
            for button in self.findChildren(QAbstractButton, f"qt_dockwidget_{name}button"):
                button.setIcon(icon(picture, self.stage.theme))

    def _come_into_sight(self, is_in_sight: bool) -> None:
        self._is_in_sight = is_in_sight
        if is_in_sight:
            self._dress()
            self.refresh()
        else:
            self._presenter.rest()
            self._drawn_for = None
            self.board.show_blocks([])

    def refresh(self) -> None:
        now = self.stage.now
        if now is None or not self._is_in_sight:
            return
        if spent := self.view.spent_options(now):
            options = self.stage.document.scene.look.options
            self.stage.document.present(options={k: options[k] for k in options if k not in spent})
        need = self.view.need(now)
        self._presenter.refresh(now)
        if need:
            self.board.show_blocks([Paragraph(need.text, size=14)])
        elif self._drawn_for != _sort_of(self.stage.document.scene.model):
            # While it catches up, another model's picture would mislead, as would a click on it.
            self.board.show_blocks([Paragraph("Working it out…", "muted", 14)])
        self.options.show_options([] if need else self.view.options(now), self.stage.document.scene)
        self._show_offers(need.offers if need else self.view.offers(now))

    def _show(self, blocks: list[Block]) -> None:
        if blocks and self.stage.now:
            self._drawn_for = _sort_of(self.stage.now.scene.model)
            self.board.show_blocks(blocks)

    def _show_offers(self, offers: tuple[Offer, ...]) -> None:
        self._offers = offers
        while len(self.buttons) < len(offers):
            button = QPushButton()
            button.clicked.connect(partial(self._accept, len(self.buttons)))
            keep_focus_on_canvas(button)
            self._footer.addWidget(button)
            self.buttons.append(button)
        for number, button in enumerate(self.buttons):
            button.setVisible(number < len(offers))
            if number < len(offers):
                button.setText(offers[number].label)

    def _accept(self, number: int) -> None:
        document, offer = self.stage.document, self._offers[number]
        document.edit(offer.edit(document.scene), offer.label)

    def closeEvent(self, event: QCloseEvent) -> None:
        set_open(self.stage, self.name, False)


class Views(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.window, self.stage = window, window.stage
        self.docks: dict[str, ViewDock] = {}
        self.rail = QToolBar("Views", movable=False)
        self.rail.setObjectName("views")
        self.rail.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        window.addToolBar(Qt.ToolBarArea.RightToolBarArea, self.rail)
        self.actions = {}
        for number, (name, entry) in enumerate(VIEWS.items(), start=1):
            shortcut = f"Ctrl+{number}" if number < 10 else None
            toggle = partial(set_open, self.stage, name)
            action = window.toggle("View", entry.title, toggle, shortcut, entry.icon)
            action.setIconText(entry.short)
            self.rail.addAction(action)
            self.actions[name] = action
        self._open: list[str] = []
        self.stage.moved_on.connect(self._refresh)

    def _refresh(self) -> None:
        wanted = [name for name in self.stage.document.scene.look.views if name in VIEWS]
        if wanted != self._open:
            self._arrange(wanted)
        for name in self._open:
            self.docks[name].refresh()

    def _arrange(self, wanted: list[str]) -> None:
        before, self._open = self._open, wanted
        for name, action in self.actions.items():
            action.setChecked(name in wanted)
            if name in before and name not in wanted:
                self.window.removeDockWidget(self.docks[name])
        placed = [self.docks[name] for name in wanted if name in before]
        for name in dict.fromkeys(wanted):
            if name not in before:
                placed.append(self._place(name, [d for d in placed if not d.isFloating()]))

    def share_width(self) -> None:
        """The views grow with the window, or presenting would put larger type in the same room."""
        area = Qt.DockWidgetArea.RightDockWidgetArea
        docks: list[QDockWidget] = [
            dock
            for dock in self.docks.values()
            if not dock.isFloating() and self.window.dockWidgetArea(dock) == area
        ]
        widths = [round(SHARE_OF_WIDTH * self.window.width())] * len(docks)
        self.window.resizeDocks(docks, widths, Qt.Orientation.Horizontal)

    def _place(self, name: str, others: list[ViewDock]) -> ViewDock:
        window = self.window
        if name not in self.docks:
            self.docks[name] = ViewDock(name, self.stage)
        dock = self.docks[name]
        in_front = [other for other in others if not window.tabifiedDockWidgets(other)]
        places = len(in_front) + (len(in_front) < len(others))
        height = window.body.geometry().height() / self.stage.theme.scale
        window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, dock)
        if others and (places + 1) * ROOM_FOR_ONE > height:
            window.tabifyDockWidget(others[-1], dock)
        dock.show()
        dock.raise_()
        everyone: list[QDockWidget] = [*others, dock]
        if not others:
            self.share_width()
        window.resizeDocks(everyone, [1000] * len(everyone), Qt.Orientation.Vertical)
        return dock
