"""The Edit, View, Data and Model commands."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Protocol

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence

from glmviz.analysis.notation.letters import CS229, PRML
from glmviz.analysis.notation.wording import describe_model
from glmviz.document.player import Player
from glmviz.files import importing
from glmviz.files.importing import GALLERY
from glmviz.scene import choices, edits, generators, hand_weights
from glmviz.scene.scene import MAX_PINS
from glmviz.text import tr, tr_noop
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.commands import Commands, Menu

Keys = QKeySequence.StandardKey
NOTATIONS = {"auto": tr_noop("Follow the model's lecture"), "cs229": CS229.name, "prml": PRML.name}


class History(Protocol):
    """What Undo and Redo act on. Each entry has a `name`."""

    @property
    def undos(self) -> Sequence[Any]: ...
    @property
    def redos(self) -> Sequence[Any]: ...
    def undo(self) -> None: ...
    def redo(self) -> None: ...


class SceneMenus(QObject):
    data_chosen = Signal(str, object)  # the title of a data set in the gallery, and its `Imported`

    def __init__(self, commands: Commands, canvas: Canvas, player: Player) -> None:
        super().__init__(commands)
        self._canvas, self.document = canvas, canvas.document
        self._history: History = self.document
        self.data_sets: dict[str, QAction] = {}  # the generators and the gallery, by name
        self._fill_edit_menu(commands.edit)
        self._fill_view_menu(commands.view)
        self._fill_data_menu(commands.data)
        self._fill_model_menu(commands.model, player)
        commands.named |= {"undo": self.undo, "redo": self.redo, "learn": self.learn}
        self.document.changed.connect(self._update_actions)
        self.document.history_changed.connect(self._update_actions)
        self.document.selection_changed.connect(self._update_actions)

    def show_history(self, history: History) -> None:
        """Let Undo and Redo act on this history, as it now is."""
        self._history = history
        self._update_actions()

    def _fill_edit_menu(self, menu: Menu) -> None:
        document = self.document
        self.undo = menu.add(tr("Undo"), lambda: self._history.undo(), Keys.Undo, "arrow-u-up-left")
        self.redo = menu.add(
            tr("Redo"), lambda: self._history.redo(), Keys.Redo, "arrow-u-up-right"
        )
        menu.addSeparator()
        menu.add(tr("Select all"), self._select_all, Keys.SelectAll)
        self.delete = menu.add_edit(
            tr("Delete points"), lambda s: edits.remove(s, document.selection)
        )
        self.delete.setShortcuts([QKeySequence("Del"), QKeySequence("Backspace")])
        help = tr("Remove every point and drawing")
        self.clear = menu.add_edit(tr("Clear"), edits.clear, "Ctrl+Backspace", help=help)
        self.clear_drawings = menu.add_edit(
            tr("Clear drawings"), edits.clear_annotations, "Shift+E"
        )
        menu.addSeparator()

    def _select_all(self) -> None:
        self.document.select(np.arange(len(self.document.scene.points)))

    def _fill_view_menu(self, menu: Menu) -> None:
        help = tr("Show the frame and every point")
        self.fit = menu.add(tr("Fit the view"), self._fit, "F", help=help)
        menu.add(tr("Zoom in"), partial(self._canvas.zoom, 0.8), "+; =; Ctrl++")
        menu.add(tr("Zoom out"), partial(self._canvas.zoom, 1.25), "-; Ctrl+-")
        self.probe = menu.add_toggle(tr("Pin a probe at the pointer"), self._probe, "O")
        notations, group = menu.add_menu(tr("Notation")), QActionGroup(self)
        self.notations = {
            name: group.addAction(
                notations.add_toggle(tr(label), partial(self._set_notation, name))
            )
            for name, label in NOTATIONS.items()
        }
        menu.addSeparator()

    def _set_notation(self, name: str, _: bool) -> None:
        self.document.set_look(notation=name)

    def _fit(self) -> None:
        self.document.set_look(view=edits.show_everything(self.document.scene).look.view)

    def _probe(self, is_on: bool) -> None:
        transform = self._canvas.data_transform
        position = self._canvas.context.cursor or transform.to_data(transform.area.center())
        self._canvas.pointed_at.emit()
        self.document.set_look(probe=position if is_on else None)

    def _fill_data_menu(self, menu: Menu) -> None:
        groups = {
            "curve": menu.add_menu(tr("Generate a curve")),
            "surface": menu.add_menu(tr("Generate a surface")),
            "classes": menu.add_menu(tr("Generate classes")),
        }
        for name, generator in generators.GENERATORS.items():
            generate = partial(self._generate, name)
            self.data_sets[name] = groups[generator.makes].add(generator.label, generate)
        self.redraw = menu.add_edit(tr("Draw again"), generators.draw_again, "R")
        gallery = menu.add_menu(tr("Real data"))
        gallery.setToolTipsVisible(True)
        for name, entry in GALLERY.items():
            open_it = partial(self._open_gallery, name)
            self.data_sets[name] = gallery.add(entry.title, open_it, help=entry.credit)
        menu.addSeparator()
        hold_out = menu.add_menu(tr("Hold out test points"))
        for share in (0.0, 0.1, 0.2, 0.3, 0.5):
            text = tr("Hold out {share:.0%}", share=share) if share else tr("Hold out none")
            hold_out.add_edit(text, partial(edits.hold_out, share=share))
        self.refit = menu.add_edit(tr("Refit the frame to the data"), edits.refit_frame, "Shift+F")
        menu.addSeparator()

    def _generate(self, name: str) -> None:
        scene = generators.generate_typical(self.document.scene, name)
        self.document.replace(scene, generators.GENERATORS[name].label)

    def _open_gallery(self, name: str) -> None:
        imported = importing.for_window(importing.from_name(name), name)
        self.data_chosen.emit(GALLERY[name].title, imported)

    def _fill_model_menu(self, menu: Menu, player: Player) -> None:
        help, icon = tr("Step, play and rewind the rule that finds the weights"), "play"
        self.learn = menu.add_toggle(tr("Watch it learn"), player.set_open, "L", icon, help)
        self.mistake = menu.add(tr("Next mistake"), player.next_mistake, "M")
        menu.add_edit(tr("Draw new samples"), lambda scene: scene.replace(seed=scene.seed + 1), "N")
        self.best_fit = menu.add_edit(tr(hand_weights.RESET), hand_weights.reset, "W")
        menu.addSeparator()
        help = tr("Keep this model on the canvas, to compare it with the next")
        self.pin = menu.add_edit(tr("Pin"), choices.pin, "K", help=help)
        self.unpins = [
            menu.add_edit(tr("Unpin"), partial(choices.unpin, number=n)) for n in range(MAX_PINS)
        ]
        self.unpin_all = menu.add_edit(tr("Unpin all"), lambda s: s.replace(pins=()), "Shift+K")

    def _update_actions(self) -> None:
        document, scene, history = self.document, self.document.scene, self._history
        for action, stack, text in (
            (self.undo, history.undos, tr_noop("Undo {edit}")),
            (self.redo, history.redos, tr_noop("Redo {edit}")),
        ):
            action.setEnabled(bool(stack))
            action.setText(tr(text, edit=tr(stack[-1].name)) if stack else action.data())
        self.delete.setEnabled(len(document.selection) > 0)
        self.clear.setEnabled(len(scene.points) > 0)
        self.clear_drawings.setEnabled(bool(scene.annotations))
        self.best_fit.setEnabled(scene.weights is not None)
        self.refit.setEnabled(len(scene.points) > 0)
        self.redraw.setEnabled(scene.source is not None)
        self.mistake.setEnabled(scene.look.step is not None and not scene.model.has_likelihood)
        self.pin.setEnabled(len(scene.pins) < MAX_PINS and scene.model not in scene.pins)
        self.learn.setChecked(scene.look.step is not None)
        self.notations[scene.look.notation].setChecked(True)
        self.probe.setChecked(scene.look.probe is not None)
        self.unpin_all.setVisible(bool(scene.pins))
        for n, action in enumerate(self.unpins):
            action.setVisible(n < len(scene.pins))
            if n < len(scene.pins):
                name = describe_model(scene.pins[n], scene.frame_for(scene.pins[n]))
                action.setText(tr("Unpin {number}: {model}", number=n + 1, model=name))
