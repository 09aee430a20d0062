"""The bar under the stage that steps, plays and rewinds a learning rule."""

from functools import cached_property, partial

from PySide6.QtCore import QPoint, QSignalBlocker, Qt
from PySide6.QtWidgets import QFrame, QWidget

from glmviz.document import RenderContext
from glmviz.document.player import SPEEDS, Player
from glmviz.fitting.learning.rules import Learning
from glmviz.fitting.setting import settings_of
from glmviz.text import tr
from glmviz.ui.panels.settings_panel import SettingsPanel
from glmviz.ui.panels.update_rule_line import UpdateRuleLine
from glmviz.ui.widgets.buttons import IconButton
from glmviz.ui.widgets.combo_box import ComboBox
from glmviz.ui.widgets.labels import Heading, Label, LiveLabel
from glmviz.ui.widgets.layouts import hbox, vbox
from glmviz.ui.widgets.painted import scaled
from glmviz.ui.widgets.slider import DirectSlider


class LearningPopup(QFrame):
    """The rule's settings and the speed of play."""

    def __init__(self, context: RenderContext, player: Player, opener: QWidget) -> None:
        super().__init__(opener.window(), Qt.WindowType.Popup)
        self._player, self._opener = player, opener
        self.panel = SettingsPanel(context, settings_of(Learning))
        self.speed = ComboBox()
        self.speed.setAccessibleName(tr("Steps a second"))
        self.speed.set_items({speed: str(speed) for speed in SPEEDS})
        self.speed.chosen.connect(player.set_speed)
        rule, rate, shuffle, length = (self.panel.controls[name] for name in settings_of(Learning))
        speed = hbox(Label(tr("Steps a second"), "secondary"), self.speed, stretch=self.speed)
        self.panel.setLayout(
            column := vbox(Heading(tr("Learning")), rule, rate, length, speed, spacing=8)
        )
        column.addWidget(shuffle, alignment=Qt.AlignmentFlag.AlignLeft)
        self.panel.show_only(settings_of(Learning))
        self.setLayout(vbox(self.panel, margins=(14, 12, 14, 12)))
        context.state_changed.connect(lambda: self.speed.set_value(player.speed))

    def open(self) -> None:
        self.speed.set_value(self._player.speed)
        self.setFixedWidth(scaled(self, 270))
        self.adjustSize()
        self.move(self._opener.mapToGlobal(QPoint(0, -self.height() - 4)))
        self.show()


class PlaybackBar(QWidget):
    """Its controls are made when a rule is first shown, to keep the launch quick."""

    def __init__(self, context: RenderContext, player: Player) -> None:
        super().__init__()
        self.player, self.context = player, context
        self.hide()
        context.state_changed.connect(self.refresh)

    def _build(self) -> None:
        player = self.player
        back = IconButton("skip-back", tr("Step back"), lambda: player.step_by(-1), "flat")
        self.play = IconButton("play", tr("Play or pause"), player.toggle, "round")
        forward = IconButton("skip-forward", tr("Step forward"), lambda: player.step_by(1), "flat")
        self.next_mistake = IconButton(
            "fast-forward", tr("Next mistake"), player.next_mistake, "flat"
        )
        back.setAutoRepeat(True)
        forward.setAutoRepeat(True)
        self.scrubber, self.counter = DirectSlider(), LiveLabel("muted")
        self.scrubber.setAccessibleName(tr("Playhead"))
        self.scrubber.valueChanged.connect(player.seek)
        name = tr("Rule, rate and speed")
        self.settings = IconButton("sliders-horizontal", name, lambda: self.popup.open())
        close = IconButton("x", tr("Back to the best fit"), lambda: player.set_open(False))
        self.block_widget = UpdateRuleLine(self.context)

        buttons = hbox(back, self.play, forward, self.next_mistake, spacing=4)
        after = hbox(self.settings, close, spacing=0)
        controls = QWidget()
        row = hbox(buttons, self.scrubber, self.counter, after, stretch=self.scrubber, spacing=10)
        controls.setLayout(row)
        row = hbox(spacing=12)
        self.setLayout(vbox(row, self.block_widget.explanation, margins=(0, 6, 2, 2), spacing=0))
        row.addWidget(controls, 5, Qt.AlignmentFlag.AlignTop)
        row.addWidget(self.block_widget, 6, Qt.AlignmentFlag.AlignTop)
        player.changed.connect(lambda: self.play.set_icon("pause" if player.is_playing else "play"))
        self.play.set_icon("pause" if player.is_playing else "play")

    @cached_property
    def popup(self) -> LearningPopup:
        return LearningPopup(self.context, self.player, self.settings)

    def refresh(self) -> None:
        player = self.player
        if player.is_open and self.layout() is None:
            self._build()
        self.setVisible(player.is_open)
        if not player.is_open:
            return
        with QSignalBlocker(self.scrubber):
            self.scrubber.setRange(0, player.length)
            self.scrubber.setValue(player.step)
        counter = partial(tr("{step:,} of {length:,}").format, length=player.length)
        self.counter.show_text(counter(step=player.step), room=counter(step=player.length))
        self.next_mistake.setVisible(not self.context.document.scene.model.has_likelihood)
