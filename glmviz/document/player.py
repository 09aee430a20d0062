"""Plays a learning run, by moving the scene's playhead on a timer."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from glmviz.document.fit_controller import FitController
from glmviz.fitting.learning.trace import PerceptronTrace, Trace
from glmviz.scene import hand_weights

SPEEDS = (1, 2, 5, 15, 60, 300, 3000)  # steps a second
DEFAULT_SPEED = 15
RULE_SPEEDS = {"perceptron": 2, "sequential": 2, "newton": 1, "stochastic": 60}  # where it differs


class Player(QObject):
    changed = Signal()  # it has started or stopped, or its speed is new

    def __init__(self, controller: FitController) -> None:
        super().__init__(controller)
        self.controller, self.document = controller, controller.document
        self._speeds = dict(RULE_SPEEDS)
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._waiting: list[Callable[[], None]] = []  # moves asked for before their run arrived
        self._waiting_scene = self.document.scene
        controller.changed.connect(self._make_waiting_moves)

    @property
    def is_open(self) -> bool:
        return self.document.scene.look.step is not None

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    @property
    def trace(self) -> Trace | None:
        snapshot = self.controller.partial or self.controller.snapshot
        return snapshot.trace if snapshot else None

    @property
    def length(self) -> int:
        return self.trace.known_length if self.trace else 0

    @property
    def step(self) -> int:
        return min(self.document.scene.look.step or 0, self.length)

    @property
    def _rule(self) -> str:
        return self.document.scene.learning.rule_for(self.document.scene.model)

    @property
    def speed(self) -> int:
        return self._speeds.get(self._rule, DEFAULT_SPEED)

    def take_over(self, old: "Player") -> None:
        self._speeds = old._speeds

    def set_speed(self, speed: int) -> None:
        self._speeds[self._rule] = speed
        self._timer.setInterval(self._interval)
        self.changed.emit()

    @property
    def _interval(self) -> int:
        return max(1000 // self.speed, 16)

    def set_open(self, is_open: bool) -> None:
        """Show the run from its start, or go back to the optimum."""
        self.pause()
        if is_open:
            self._go_to_start()
        else:
            self.document.set_look(step=None)

    def _go_to_start(self) -> None:
        """A run takes the place of any weights set by hand, which Undo brings back."""
        scene = hand_weights.reset(self.document.scene).looking(step=0)
        self.document.edit(scene, hand_weights.RESET)

    def toggle(self) -> None:
        if self.is_playing:
            self.pause()
            return
        if not self.is_open or self.step >= self.length:
            self._go_to_start()
        self._timer.start(self._interval)
        self.changed.emit()

    def pause(self) -> None:
        if self.is_playing:
            self._timer.stop()
            self.changed.emit()

    def seek(self, step: int) -> None:
        """Go to a step, or to the end of a run that is shorter."""
        self._waiting.clear()
        if self.controller.partial and self.trace:  # the way out of a wait for a distant step
            self.pause()
            self._go_to(step)
        else:
            self._move(partial(self._go_to, step))

    def step_by(self, steps: int) -> None:
        self._move(lambda: self._go_to(self.step + steps))

    def next_mistake(self) -> None:
        self._move(self._go_to_next_mistake)

    def _go_to_next_mistake(self) -> None:
        if isinstance(self.trace, PerceptronTrace):
            self._go_to(self.trace.next_mistake(self.step) or self.length)

    @property
    def _awaits_run(self) -> bool:
        """Whether the scene's run is still being worked out, so that its length is unknown."""
        snapshot = self.controller.snapshot
        if not (self.is_open and self.controller.is_fitting):
            return False
        return not (
            snapshot and snapshot.trace and snapshot.scene.has_content_of(self.document.scene)
        )

    def _move(self, move: Callable[[], None]) -> None:
        self.pause()
        if self._awaits_run:
            self._waiting.append(move)
            self._waiting_scene = self.document.scene
        else:
            move()

    def _make_waiting_moves(self) -> None:
        if not self._waiting:
            return
        scene, asked = self.document.scene, self._waiting_scene
        if scene.look.step != asked.look.step or not scene.has_content_of(asked):
            self._waiting.clear()  # they were meant for another run
        elif not self._awaits_run:
            moves, self._waiting = self._waiting, []
            for move in moves:
                move()

    def _go_to(self, step: int) -> None:
        self.document.set_look(step=min(max(step, 0), self.length))

    def _tick(self) -> None:
        if self.is_open and self.controller.is_fitting:
            return
        if self.is_open and self.step < self.length:
            self._go_to(self.step + max(1, round(self.speed * self._interval / 1000)))
        if not self.is_open or self.step >= self.length:
            self.pause()
        elif self._timer.interval() != self._interval:  # the rule has changed
            self._timer.setInterval(self._interval)
