"""The Edit, View, Data and Model commands."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence

from glmviz.analysis.notation.wording import describe_model
from glmviz.files import importing
from glmviz.scene import choices, edits, generators
from glmviz.scene.scene import MAX_PINS, Scene
from glmviz.tables.gallery import GALLERY

if TYPE_CHECKING:
    from glmviz.ui.window import MainWindow, Menu, Shortcut

Keys = QKeySequence.StandardKey


def _draw_again(scene: Scene) -> Scene:
    source = scene.source
    return generators.redraw(scene, source.replace(seed=source.seed + 1)) if source else scene


class Commands(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.window, self.document = window, window.document
        self._edit_menu()
        self._view_menu()
        self._data_menu()
        self._model_menu()
        self._enabled: object = None
        for signal in ("changed", "history_changed", "selection_changed"):
            getattr(self.document, signal).connect(self._enable)

    def _edit(
        self,
        menu: "Menu",
        text: str,
        edit: Callable[[Scene], Scene],
        shortcut: "Shortcut" = None,
        icon: str = "",
        help: str = "",
    ) -> QAction:
        def apply() -> None:
            self.document.edit(edit(self.document.scene), text)

        return self.window.command(menu, text, apply, shortcut, icon, help)

    def _edit_menu(self) -> None:
        window, document = self.window, self.document
        self.undo = window.command("Edit", "Undo", document.undo, Keys.Undo, "undo")
        self.redo = window.command("Edit", "Redo", document.redo, Keys.Redo, "redo")
        window.menus["Edit"].addSeparator()
        window.command("Edit", "Select all", self._select_all, Keys.SelectAll)
        self.delete = self._edit(
            "Edit", "Delete points", lambda s: edits.remove(s, document.selection)
        )
        self.delete.setShortcuts([QKeySequence("Del"), QKeySequence("Backspace")])
        help = "Remove every point, those out of view too"
        self.clear = self._edit(
            "Edit", "Clear", edits.clear, "Ctrl+Backspace", "trash-can-outline", help
        )
        window.menus["Edit"].addSeparator()

    def _select_all(self) -> None:
        self.document.select(np.arange(len(self.document.scene.points)))

    def _view_menu(self) -> None:
        window, canvas = self.window, self.window.canvas
        help = "Show the frame and every point"
        self.fit = window.command(
            "View", "Fit the view", self._fit, "F", "fit-to-screen-outline", help
        )
        zoom_in = window.command("View", "Zoom in", partial(canvas.zoom, 0.8))
        zoom_in.setShortcuts([QKeySequence("+"), QKeySequence("="), QKeySequence(Keys.ZoomIn)])
        zoom_out = window.command("View", "Zoom out", partial(canvas.zoom, 1.25))
        zoom_out.setShortcuts([QKeySequence("-"), QKeySequence(Keys.ZoomOut)])
        self.probe = window.toggle("View", "Pin a probe at the pointer", self._probe, "O")
        window.menus["View"].addSeparator()

    def _fit(self) -> None:
        self.document.set_look(view=edits.show_everything(self.document.scene).look.view)

    def _probe(self, is_on: bool) -> None:
        transform = self.window.canvas.data_transform
        place = self.window.context.cursor or transform.place(transform.area.center())
        self.window.views.follow_canvas()
        self.document.set_look(probe=place if is_on else None)

    def _data_menu(self) -> None:
        window, data = self.window, self.window.menus["Data"]
        groups = {1: data.addMenu("Generate a curve"), 2: data.addMenu("Generate classes")}
        for name, generator in generators.GENERATORS.items():
            window.command(groups[generator.inputs], generator.label, partial(self._generate, name))
        self.again = self._edit("Data", "Draw again", _draw_again, "R", "dice-5-outline")
        gallery = data.addMenu("Real data")
        gallery.setToolTipsVisible(True)
        for name, entry in GALLERY.items():
            window.command(
                gallery, entry.title, partial(self._open_gallery, name), help=entry.credit
            )
        data.addSeparator()
        hold = data.addMenu("Hold out test points")
        for share in (0.0, 0.1, 0.2, 0.3, 0.5):
            text = f"Hold out {share:.0%}" if share else "Hold out none"
            self._edit(hold, text, partial(edits.hold_out, share=share))
        self.refit = self._edit("Data", "Refit the frame to the data", edits.refit_frame, "Shift+F")
        data.addSeparator()

    def _generate(self, name: str) -> None:
        scene = generators.generate(self.document.scene, name)
        self.document.replace(scene, generators.GENERATORS[name].label)

    def _open_gallery(self, name: str) -> None:
        imported = importing.for_window(importing.from_name(name), name)
        self.window.files.bring_in(imported, GALLERY[name].title)

    def _model_menu(self) -> None:
        window, help = self.window, "Step, play and rewind the rule that finds the weights"
        self.learn = window.toggle(
            "Model", "Watch it learn", window.player.set_open, "L", "play-circle-outline", help
        )
        self.learn.setIconText("Learn")
        self.mistake = window.command("Model", "Next mistake", window.player.next_mistake, "M")
        self._edit(
            "Model", "Draw new samples", lambda scene: scene.replace(seed=scene.seed + 1), "N"
        )
        window.menus["Model"].addSeparator()
        help = "Keep this model on the canvas, to compare it with the next"
        self.pin = self._edit("Model", "Pin", choices.pin, "K", "pin-outline", help)
        self.unpins = [
            self._edit("Model", "Unpin", partial(choices.unpin, number=n)) for n in range(MAX_PINS)
        ]
        self.unpin_all = self._edit(
            "Model", "Unpin all", lambda s: s.replace(pins=()), "Shift+K", "pin-off-outline"
        )

    def _enable(self) -> None:
        document, scene = self.document, self.document.scene
        names = [stack[-1].name if stack else "" for stack in (document.undos, document.redos)]
        is_learning, has_probe = scene.look.step is not None, scene.look.probe is not None
        able = {
            self.undo: bool(names[0]),
            self.redo: bool(names[1]),
            self.delete: len(document.selection) > 0,
            self.clear: len(scene.points) > 0,
            self.refit: len(scene.points) > 0,
            self.again: scene.source is not None,
            self.mistake: is_learning and not scene.model.has_likelihood,
            self.pin: len(scene.pins) < MAX_PINS and scene.model not in scene.pins,
        }
        enabled = names, list(able.values()), scene.pins, is_learning, has_probe
        if enabled == self._enabled:  # as it is on nearly every frame of a drag
            return
        self._enabled = enabled
        for action, is_able in able.items():
            action.setEnabled(is_able)
        self.undo.setText(f"Undo {names[0]}".strip())
        self.redo.setText(f"Redo {names[1]}".strip())
        self.learn.setChecked(is_learning)
        self.probe.setChecked(has_probe)
        self.unpin_all.setVisible(bool(scene.pins))
        for n, action in enumerate(self.unpins):
            action.setVisible(n < len(scene.pins))
            if n < len(scene.pins):
                action.setText(f"Unpin {n + 1}: {describe_model(scene.pins[n], short=True)}")
