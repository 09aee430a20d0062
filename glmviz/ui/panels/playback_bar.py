"""The bar under the canvas that steps, plays and rewinds a learning rule."""

from collections.abc import Callable

from PySide6.QtCore import QMarginsF, QSignalBlocker
from PySide6.QtWidgets import QLayout, QToolButton, QWidget

from glmviz.document import RenderContext
from glmviz.document.drawing_updater import DrawingUpdater
from glmviz.document.player import SPEEDS, Player
from glmviz.fitting.learning.rules import RULES, Learning, why_not
from glmviz.fitting.setting import settings_of
from glmviz.plots.blocks import Paragraph
from glmviz.plots.update_rule import UpdateRule
from glmviz.scene import choices
from glmviz.ui.painting.icons import icon, icon_size
from glmviz.ui.widgets.block_widget import BlockWidget
from glmviz.ui.widgets.controls import Choice, ComboBox, Slider, keep_focus_on_canvas
from glmviz.ui.widgets.layouts import hbox, vbox
from glmviz.ui.widgets.slider import DirectSlider

MIN_WIDTH = 440


class PlaybackBar(QWidget):
    def __init__(self, context: RenderContext, player: Player) -> None:
        super().__init__()
        self.player, self.context, document = player, context, context.document
        self._icons: dict[QToolButton, str] = {}
        start = self._button("Start", "skip-backward", lambda: player.seek(0))
        back = self._button("Back", "step-backward", lambda: player.step_by(-1))
        self._play = self._button("Play or pause", "play", player.toggle)
        forward = self._button("Forward", "step-forward", lambda: player.step_by(1))
        end = self._button("End", "skip-forward", lambda: player.seek(player.length))
        close = self._button("Back to the optimum", "close", lambda: player.set_open(False))
        self._next_mistake = self._button("Next mistake", "", player.next_mistake)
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
        self.counter = BlockWidget(context, "window", QMarginsF(6, 0, 0, 0), auto_height=True)
        widgets = start, back, self._play, forward, end, self.scrubber, self.counter, self.speed
        top = hbox(*widgets, close, stretch=self.scrubber, spacing=2)

        settings = settings_of(Learning)
        self.rule = Choice(document, settings["rule"], choices.choose_rule)
        self.rule.name.hide()
        self.rule.box.set_width(13)
        self.rate = Slider(document, settings["rate"], lambda s, v: choices.set_learning(s, rate=v))
        middle = hbox(self.rule, self._next_mistake)
        middle.addWidget(self.rate, 100)
        middle.addStretch(1)

        self.block_widget = BlockWidget(context, "window", QMarginsF(), auto_height=True)
        self.block_widget.setAccessibleName("The update rule")
        show = self.block_widget.show_blocks
        self._updater = DrawingUpdater(UpdateRule(), context.scheduler, show, inline_budget=0.01)
        column = vbox(top, middle, self.block_widget, margins=(8, 4, 8, 4), spacing=4)
        self.setLayout(column)
        # Its controls never all show at once, but Qt would widen the window as if they did.
        column.setHorizontalSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.hide()
        self._shown: object = None
        context.state_changed.connect(self.refresh)
        context.theme_changed.connect(self._show_state)
        player.changed.connect(self._show_state)

    def _button(self, name: str, icon_name: str, clicked: Callable[[], None]) -> QToolButton:
        button = QToolButton(autoRaise=bool(icon_name))
        button.setText(name)
        button.setToolTip(name)
        button.setAccessibleName(name)
        button.clicked.connect(lambda: clicked())
        keep_focus_on_canvas(button)
        if icon_name:
            self._icons[button] = icon_name
        return button

    def _show_state(self) -> None:
        if not self.player.is_open:  # so that a launch does not draw its icons
            return
        theme = self.context.theme
        self._icons[self._play] = "pause" if self.player.is_playing else "play"
        for button, icon_name in self._icons.items():
            button.setIcon(icon(icon_name, theme))
            button.setIconSize(icon_size(theme))
        self.setMinimumWidth(round(MIN_WIDTH * theme.scale))
        self.counter.setFixedWidth(round(118 * theme.scale))
        self.speed.setCurrentIndex(SPEEDS.index(self.player.speed))

    def refresh(self) -> None:
        player, scene, state = self.player, self.context.document.scene, self.context.state
        if player.is_open == self.isHidden():
            self._show_state()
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
        self.rule.box.set_items({name: RULES[name] for name in RULES if not why_not(name, model)})
        self.rule.show_value(rule)
        self.rule.setVisible(model.has_likelihood)
        self.rate.show_value(learning.rate, rate or None)
        self.rate.setVisible("rate" in in_use)
        self._next_mistake.setVisible(not model.has_likelihood)
        self.speed.setCurrentIndex(SPEEDS.index(player.speed))
