"""The commands that open and close the views, and that give one the stage."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget, QWidgetAction

from glmviz.errors import InputError
from glmviz.plots.views import GROUPS, VIEWS
from glmviz.scene import staging
from glmviz.text import tr
from glmviz.ui.commands import Commands, Menu
from glmviz.ui.stage.open_card import OpenCard
from glmviz.ui.stage.stage import Stage
from glmviz.ui.widgets.labels import Heading
from glmviz.ui.widgets.layouts import hbox

if TYPE_CHECKING:
    from glmviz.ui.stage.view_card import ViewCard


class Views(QObject):
    def __init__(self, stage: Stage, commands: Commands) -> None:
        super().__init__(stage)
        self.stage, self.context, self.document = stage, stage.context, stage.document
        self.cards: dict[str, ViewCard] = {}  # those that have been opened
        self.actions: dict[str, QAction] = {}
        self.menu = QMenu(tr("Add a view"), stage)
        self.menu.menuAction().setProperty("icon_name", "squares-four")
        commands.named["views"] = self.menu.menuAction()
        for name, entry in VIEWS.items():
            self.add(commands.view, name, entry.title, entry.key, partial(self._build, name))
        self.menu.aboutToShow.connect(self._fill_menu)
        help = tr("Show each open view large in turn, and then the canvas again")
        commands.view.add(tr("Give a view the stage"), self._pass_on, "V", help=help)
        self.hide_canvas = commands.view.add_toggle(
            tr("Hide the canvas"), self._hide_canvas, "Shift+V"
        )
        self._look: object = None
        self.document.changed.connect(self._update_actions)

    def add(
        self, menu: Menu, name: str, title: str, key: str, build: Callable[[], OpenCard]
    ) -> QAction:
        """Add the command that opens and closes a card on the stage."""
        self.stage.register(name, build)
        self.actions[name] = menu.add_toggle(title, partial(self._set_open, name), key)
        return self.actions[name]

    def _fill_menu(self) -> None:
        """List the views under their headings. It waits for first use, for a quick launch."""
        if not self.menu.isEmpty():
            return
        for group in GROUPS:
            self.menu.addSeparator()
            heading = QWidgetAction(self.menu)
            heading.setText(tr(group))
            heading.setDefaultWidget(holder := QWidget())
            holder.setLayout(row := hbox(Heading(tr(group))))
            row.setContentsMargins(8, 3, 8, 3)
            heading.setEnabled(False)  # so that the arrow keys pass it by
            self.menu.addAction(heading)
            holder.setEnabled(True)  # or it would be painted faint
            self.menu.addActions([self.actions[n] for n in VIEWS if VIEWS[n].group == group])

    def _build(self, name: str) -> "ViewCard":
        from glmviz.ui.stage.view_card import ViewCard  # on first use, for a quick launch

        self.cards[name] = ViewCard(name, self.context)
        return self.cards[name]

    def _set_open(self, name: str, is_open: bool) -> None:
        self.document.set_scene(staging.set_open(self.document.scene, name, is_open))

    def _pass_on(self) -> None:
        if not self.document.scene.look.views:
            raise InputError(tr("Add a view first, and it can take the stage."))
        self.document.set_scene(staging.pass_stage_on(self.document.scene))

    def _hide_canvas(self, is_on: bool) -> None:
        self.hide_canvas.setChecked(False)  # until there is a view to take its place
        if not self.document.scene.staged_view:
            self._pass_on()
        self.document.set_look(hides_canvas=is_on)

    def _update_actions(self) -> None:
        scene = self.document.scene
        if scene.look is not self._look:
            self._look = scene.look
            for name, action in self.actions.items():
                action.setChecked(name in scene.look.views)
            self.hide_canvas.setChecked(scene.is_canvas_hidden)

    def picture_sizes(self) -> dict[str, tuple[int, int]]:
        """The size of the canvas, or the comparison, and of each open view, with their titles."""
        stage, scene = self.stage, self.document.scene
        rects = {"canvas": stage.rect() if scene.panels else stage.canvas_card.contentsRect()}
        rects |= {n: card.contentsRect() for n, card in self.cards.items() if n in scene.look.views}
        return {name: (rect.width(), rect.height()) for name, rect in rects.items()}

    def follow_canvas(self) -> None:
        """Reset what was set by hand in each view, so that it follows the cursor again."""
        document, state = self.document, self.context.state
        for card in self.cards.values():
            scene = card.view.on_pointer_moved(state, document.scene) if state else document.scene
            if scene is not document.scene:
                document.set_scene(scene)
