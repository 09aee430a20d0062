"""The Edit, View, Data and Model commands."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QKeySequence

from glmviz.analysis.notation.wording import describe_model
from glmviz.document.player import Player
from glmviz.files import importing
from glmviz.files.gallery import GALLERY
from glmviz.scene import choices, edits, generators
from glmviz.scene.scene import MAX_PINS, Scene
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.commands import Commands, Location, Menu, Shortcut

Keys = QKeySequence.StandardKey


def _draw_again(scene: Scene) -> Scene:
    source = scene.source
    return generators.redraw(scene, source.replace(seed=source.seed + 1)) if source else scene


class SceneMenus(QObject):
    data_chosen = Signal(object, str)  # an `Imported` from the gallery, and its title

    def __init__(self, commands: Commands, canvas: Canvas, player: Player) -> None:
        super().__init__(commands)
        self._commands, self._canvas, self._player = commands, canvas, player
        self.document = canvas.document
        self._edit_menu()
        self._view_menu()
        self._data_menu()
        self._model_menu()
        self._enabled: object = None
        self.document.changed.connect(self._update_actions)
        self.document.history_changed.connect(self._update_actions)
        self.document.selection_changed.connect(self._update_actions)

    def _edit(
        self,
        menu: Location,
        text: str,
        edit: Callable[[Scene], Scene],
        shortcut: Shortcut = None,
        icon: str = "",
        help: str = "",
    ) -> QAction:
        def apply() -> None:
            self.document.edit(edit(self.document.scene), text)

        return self._commands.add(menu, text, apply, shortcut, icon, help)

    def _edit_menu(self) -> None:
        commands, document = self._commands, self.document
        self.undo = commands.add(Menu.EDIT, "Undo", document.undo, Keys.Undo, "undo")
        self.redo = commands.add(Menu.EDIT, "Redo", document.redo, Keys.Redo, "redo")
        commands.menus[Menu.EDIT].addSeparator()
        commands.add(Menu.EDIT, "Select all", self._select_all, Keys.SelectAll)
        self.delete = self._edit(
            Menu.EDIT, "Delete points", lambda s: edits.remove(s, document.selection)
        )
        self.delete.setShortcuts([QKeySequence("Del"), QKeySequence("Backspace")])
        help = "Remove every point, those out of view too"
        self.clear = self._edit(
            Menu.EDIT, "Clear", edits.clear, "Ctrl+Backspace", "trash-can-outline", help
        )
        commands.menus[Menu.EDIT].addSeparator()

    def _select_all(self) -> None:
        self.document.select(np.arange(len(self.document.scene.points)))

    def _view_menu(self) -> None:
        commands, canvas = self._commands, self._canvas
        help = "Show the frame and every point"
        self.fit = commands.add(
            Menu.VIEW, "Fit the view", self._fit, "F", "fit-to-screen-outline", help
        )
        zoom_in = commands.add(Menu.VIEW, "Zoom in", partial(canvas.zoom, 0.8))
        zoom_in.setShortcuts([QKeySequence("+"), QKeySequence("="), QKeySequence(Keys.ZoomIn)])
        zoom_out = commands.add(Menu.VIEW, "Zoom out", partial(canvas.zoom, 1.25))
        zoom_out.setShortcuts([QKeySequence("-"), QKeySequence(Keys.ZoomOut)])
        self.probe = commands.add_toggle(Menu.VIEW, "Pin a probe at the pointer", self._probe, "O")
        commands.menus[Menu.VIEW].addSeparator()

    def _fit(self) -> None:
        self.document.set_look(view=edits.show_everything(self.document.scene).look.view)

    def _probe(self, is_on: bool) -> None:
        transform = self._canvas.data_transform
        place = self._canvas.context.cursor or transform.to_data(transform.area.center())
        self._canvas.pointed_at.emit()
        self.document.set_look(probe=place if is_on else None)

    def _data_menu(self) -> None:
        commands, data = self._commands, self._commands.menus[Menu.DATA]
        groups = {1: data.addMenu("Generate a curve"), 2: data.addMenu("Generate classes")}
        for name, generator in generators.GENERATORS.items():
            commands.add(groups[generator.inputs], generator.label, partial(self._generate, name))
        self.redraw = self._edit(Menu.DATA, "Draw again", _draw_again, "R", "dice-5-outline")
        gallery = data.addMenu("Real data")
        gallery.setToolTipsVisible(True)
        for name, entry in GALLERY.items():
            commands.add(gallery, entry.title, partial(self._open_gallery, name), help=entry.credit)
        data.addSeparator()
        hold = data.addMenu("Hold out test points")
        for share in (0.0, 0.1, 0.2, 0.3, 0.5):
            text = f"Hold out {share:.0%}" if share else "Hold out none"
            self._edit(hold, text, partial(edits.hold_out, share=share))
        self.refit = self._edit(
            Menu.DATA, "Refit the frame to the data", edits.refit_frame, "Shift+F"
        )
        data.addSeparator()

    def _generate(self, name: str) -> None:
        scene = generators.generate(self.document.scene, name)
        self.document.replace(scene, generators.GENERATORS[name].label)

    def _open_gallery(self, name: str) -> None:
        imported = importing.for_window(importing.from_name(name), name)
        self.data_chosen.emit(imported, GALLERY[name].title)

    def _model_menu(self) -> None:
        commands, help = self._commands, "Step, play and rewind the rule that finds the weights"
        self.learn = commands.add_toggle(
            Menu.MODEL, "Watch it learn", self._player.set_open, "L", "play-circle-outline", help
        )
        self.learn.setIconText("Learn")
        self.mistake = commands.add(Menu.MODEL, "Next mistake", self._player.next_mistake, "M")
        self._edit(
            Menu.MODEL, "Draw new samples", lambda scene: scene.replace(seed=scene.seed + 1), "N"
        )
        commands.menus[Menu.MODEL].addSeparator()
        help = "Keep this model on the canvas, to compare it with the next"
        self.pin = self._edit(Menu.MODEL, "Pin", choices.pin, "K", "pin-outline", help)
        self.unpins = [
            self._edit(Menu.MODEL, "Unpin", partial(choices.unpin, number=n))
            for n in range(MAX_PINS)
        ]
        self.unpin_all = self._edit(
            Menu.MODEL, "Unpin all", lambda s: s.replace(pins=()), "Shift+K", "pin-off-outline"
        )

    def _update_actions(self) -> None:
        document, scene = self.document, self.document.scene
        names = [stack[-1].name if stack else "" for stack in (document.undos, document.redos)]
        is_learning, has_probe = scene.look.step is not None, scene.look.probe is not None
        wanted = {
            self.undo: bool(document.undos),
            self.redo: bool(document.redos),
            self.delete: len(document.selection) > 0,
            self.clear: len(scene.points) > 0,
            self.refit: len(scene.points) > 0,
            self.redraw: scene.source is not None,
            self.mistake: is_learning and not scene.model.has_likelihood,
            self.pin: len(scene.pins) < MAX_PINS and scene.model not in scene.pins,
        }
        enabled = names, list(wanted.values()), scene.pins, is_learning, has_probe
        if enabled == self._enabled:  # as it is on nearly every frame of a drag
            return
        self._enabled = enabled
        for action, is_enabled in wanted.items():
            action.setEnabled(is_enabled)
        self.undo.setText(f"Undo {names[0]}" if document.undos else "Undo")
        self.redo.setText(f"Redo {names[1]}" if document.redos else "Redo")
        self.learn.setChecked(is_learning)
        self.probe.setChecked(has_probe)
        self.unpin_all.setVisible(bool(scene.pins))
        for n, action in enumerate(self.unpins):
            action.setVisible(n < len(scene.pins))
            if n < len(scene.pins):
                action.setText(f"Unpin {n + 1}: {describe_model(scene.pins[n], short=True)}")
