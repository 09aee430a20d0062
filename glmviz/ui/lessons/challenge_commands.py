"""Buttons for what a challenge lets a student change, where no setting's control does it."""

from collections.abc import Collection

from PySide6.QtWidgets import QWidget

from glmviz.analysis.learning import plane_of
from glmviz.document import RenderContext
from glmviz.plots.theme import SPACING
from glmviz.scene import hand_weights, staging
from glmviz.scene.generators import draw_again
from glmviz.text import tr
from glmviz.ui.widgets.buttons import Button
from glmviz.ui.widgets.layouts import hbox

DRAGGABLE = "coefficients", "weights"  # the views in which weights are set by hand


class ChallengeCommands(QWidget):
    def __init__(self, context: RenderContext) -> None:
        super().__init__()
        self._context, self._document = context, context.document
        self._allowed: Collection[str] = ()
        commands = {
            "seed": (tr("Draw again"), self._draw_again),
            "best-fit": (tr("Go to the best fit"), self._go_to_best_fit),
            "weights": (tr("Show the weights"), self._show_weights),
        }
        self.buttons = {name: Button(label) for name, (label, _) in commands.items()}
        for name, (_, run) in commands.items():
            self.buttons[name].clicked.connect(run)
        self.setLayout(hbox(*self.buttons.values(), spacing=SPACING))
        context.numbers_changed.connect(self._offer_weights)

    def show_for(self, allowed: Collection[str]) -> None:
        self._allowed = allowed
        for name, button in self.buttons.items():
            button.setVisible(name in allowed)
        self.setVisible(not self.buttons.keys().isdisjoint(allowed))
        self._offer_weights()

    def _offer_weights(self) -> None:
        """Offer a view of the weights, unless they can already be dragged in one or as θ."""
        if "weights" in self._allowed and (state := self._context.state):
            is_open = any(name in state.scene.look.views for name in DRAGGABLE)
            self.buttons["weights"].setVisible(not (is_open or plane_of(state.snapshot)))

    def _draw_again(self) -> None:
        scene = self._document.scene
        with self._document.reporting_errors():
            drawn = draw_again(scene) if scene.source else scene.replace(seed=scene.seed + 1)
            self._document.edit(drawn, tr("Draw again"))

    def _go_to_best_fit(self) -> None:
        scene = hand_weights.reset(self._document.scene).looking(step=None)
        self._document.edit(scene, tr(hand_weights.RESET))

    def _show_weights(self) -> None:
        self._document.set_scene(staging.set_open(self._document.scene, DRAGGABLE[0], True))
