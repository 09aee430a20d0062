"""The bar under the canvas that steps, plays and rewinds a learning rule."""

from collections.abc import Callable

from PySide6.QtCore import QMarginsF, QSignalBlocker
from PySide6.QtWidgets import QHBoxLayout, QLayout, QToolButton, QVBoxLayout, QWidget

from glmviz.document.drawing_updater import DrawingUpdater
from glmviz.document.player import SPEEDS, Player
from glmviz.document.render_context import RenderContext
from glmviz.fitting.learning.rules import RULES, Learning, why_not
from glmviz.fitting.setting import settings_of
from glmviz.plots.blocks import Paragraph
from glmviz.plots.update_rule import UpdateRule
from glmviz.scene import choices
from glmviz.scene.scene import Scene
from glmviz.ui.painting.icons import icon, icon_size
from glmviz.ui.widgets.block_widget import BlockWidget
from glmviz.ui.widgets.controls import Choice, ComboBox, DirectSlider, Slider, keep_focus_on_canvas

MIN_WIDTH = 440


def _set_rate(scene: Scene, rate: float | None) -> Scene:
    return choices.set_learning(scene, rate=rate)


class Transport(QWidget):
    def __init__(self, context: RenderContext, player: Player) -> None:
        super().__init__()
        self.player, self.context, document = player, context, context.document
        self._icons: dict[QToolButton, str] = {}
        top = QHBoxLayout()
        top.setSpacing(2)
        self._add_button(top, "Start", "skip-backward", lambda: player.seek(0))
        back = self._add_button(top, "Back", "step-backward", lambda: player.step_by(-1))
        self._play = self._add_button(top, "Play or pause", "play", player.toggle)
        forward = self._add_button(top, "Forward", "step-forward", lambda: player.step_by(1))
        self._add_button(top, "End", "skip-forward", lambda: player.seek(player.length))
        back.setAutoRepeat(True)
        forward.setAutoRepeat(True)
        self.scrubber, self.speed = DirectSlider(), ComboBox()
        self.scrubber.setAccessibleName("Playhead")
        self.scrubber.valueChanged.connect(player.seek)
        self.speed.setAccessibleName("Speed")
        self.speed.setToolTip("Steps a second")
        self.speed.addItems([f"{speed}/s" for speed in SPEEDS])
        self.speed.activated.connect(lambda index: player.set_speed(SPEEDS[index]))
        keep_focus_on_canvas(self.scrubber, self.speed)
        self.counter = BlockWidget(self.context, "window", QMarginsF(6, 0, 0, 0), auto_height=True)
        top.addWidget(self.scrubber, 1)
        top.addWidget(self.counter)
        top.addWidget(self.speed)
        self._add_button(top, "Back to the optimum", "close", lambda: player.set_open(False))

        settings, middle = settings_of(Learning), QHBoxLayout()
        self.rule = Choice(document, settings["rule"], choices.choose_rule)
        self.rule.name.hide()
        self.rule.box.setMinimumContentsLength(13)
        self.rate = Slider(document, settings["rate"], _set_rate)
        middle.addWidget(self.rule)
        self._next_mistake = self._add_button(middle, "Next mistake", "", player.next_mistake)
        middle.addWidget(self.rate, 100)
        middle.addStretch(1)

        self.block_widget = BlockWidget(self.context, "window", QMarginsF(), auto_height=True)
        self.block_widget.setAccessibleName("The update rule")
        self._updater = DrawingUpdater(
            UpdateRule(), self.context.scheduler, self.block_widget.show_blocks, 0.01
        )
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 4, 8, 4)
        column.setSpacing(4)
        column.addLayout(top)
        column.addLayout(middle)
        column.addWidget(self.block_widget)
        # Its controls never all show at once, but Qt would widen the window as if they did.
        column.setSizeConstraints(
            QLayout.SizeConstraint.SetNoConstraint, QLayout.SizeConstraint.SetDefaultConstraint
        )
        self._shown: object = None
        self._styled_for: object = None
        self.context.state_changed.connect(self.refresh)
        self.context.theme_changed.connect(self._show_state)
        player.changed.connect(self._show_state)
        self._show_state()

    def _add_button(
        self, row: QHBoxLayout, name: str, icon_name: str, clicked: Callable[[], None]
    ) -> QToolButton:
        button = QToolButton(autoRaise=bool(icon_name))
        button.setText(name)
        button.setToolTip(name)
        button.setAccessibleName(name)
        button.clicked.connect(lambda: clicked())
        keep_focus_on_canvas(button)
        row.addWidget(button)
        if icon_name:
            self._icons[button] = icon_name
        return button

    def _show_state(self) -> None:
        theme = self.context.theme
        self._icons[self._play] = "pause" if self.player.is_playing else "play"
        if (inputs := (theme, dict(self._icons))) != self._styled_for:
            self._styled_for = inputs
            for button, icon_name in self._icons.items():
                button.setIcon(icon(icon_name, theme))
                button.setIconSize(icon_size(theme))
            self.setMinimumWidth(round(MIN_WIDTH * theme.scale))
            self.counter.setFixedWidth(round(118 * theme.scale))
        self.speed.setCurrentIndex(SPEEDS.index(self.player.speed))

    def refresh(self) -> None:
        player, scene, state = self.player, self.context.document.scene, self.context.state
        self.setVisible(player.is_open)
        if not player.is_open:
            self._updater.reset()
            return
        self._updater.refresh(state)
        with QSignalBlocker(self.scrubber):
            self.scrubber.setRange(0, player.length)
            self.scrubber.setValue(player.step)
        self.counter.show_blocks([Paragraph(f"{player.step:,} of {player.length:,}", size=12)])
        rate = player.trace and player.trace.rate
        if (inputs := (scene.model, scene.learning, rate)) == self._shown:
            return
        self._shown, model, learning = inputs, scene.model, scene.learning
        rule, in_use = learning.rule_for(model), learning.settings_in_use(model)
        self.rule.offer({name: label for name, label in RULES.items() if not why_not(name, model)})
        self.rule.show_value(rule)
        self.rule.setVisible(model.has_likelihood)
        self.rate.show_value(learning.rate, rate or None)
        self.rate.setVisible("rate" in in_use)
        self._next_mistake.setVisible(not model.has_likelihood)
        self._show_state()
