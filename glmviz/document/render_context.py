"""One canvas's viewport, cursor and theme, combined with the fit into a `RenderState`."""

from dataclasses import replace

from PySide6.QtCore import QObject, QRectF, Signal

from glmviz.analysis import Snapshot
from glmviz.document.fit_controller import FitController
from glmviz.document.progress import Progress
from glmviz.document.throttle import Throttle
from glmviz.document.transform import Transform
from glmviz.plots.drawing import RenderState
from glmviz.plots.theme import THEMES, Theme
from glmviz.plots.viewport import visible


class RenderContext(QObject):
    """The state of one canvas, shared with the panels that are linked to it."""

    state_changed = Signal()
    numbers_changed = Signal()  # the same, but less often while points are dragged
    theme_changed = Signal()
    progressed = Signal()  # `progress` has changed

    def __init__(self, controller: FitController, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._controller = controller
        self.document, self.scheduler = controller.document, controller.scheduler
        self.transform = Transform(self.document.scene.view, QRectF())
        self.cursor: tuple[float, float] | None = None  # in the data's units
        self.theme = THEMES["light"]
        self.state: RenderState | None = None  # None while there is no fit to show
        self.canvas_state: RenderState | None = None  # `state`, or what a slow fit has reached
        self._pending_updates = 0
        self._numbers = Throttle(self.document, self.numbers_changed.emit, self)
        controller.progressed.connect(self._follow_progress)

    @property
    def progress(self) -> Progress | None:
        """The fit's, while it is slow."""
        return self._controller.progress

    @property
    def view_state(self) -> RenderState | None:
        """`state`; or while a run is slow, the step that it has reached, which is a true step."""
        state = self.canvas_state
        if state and state.is_partial and state.snapshot.trace:
            return replace(state, is_partial=False)
        return self.state

    def _follow_progress(self) -> None:
        shown = self.canvas_state and self.canvas_state.snapshot
        if shown is not (self._controller.partial or self._controller.snapshot):
            self.update(self.transform)
        self.progressed.emit()

    def set_cursor(self, cursor: tuple[float, float] | None) -> None:
        if cursor != self.cursor:
            self.cursor = cursor
            self.update(self.transform)

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.theme_changed.emit()

    def update(self, transform: Transform) -> None:
        """Rebuild `state` for the newest fit, and for the viewport that `transform` shows."""
        self.transform = transform
        # A listener may resize the canvas, and so call this again. That call is run afterwards.
        self._pending_updates += 1
        if self._pending_updates > 1:
            return
        try:
            while self._pending_updates:
                self._pending_updates = 1
                self.state = self._state_of(self._controller.snapshot)
                self.canvas_state = self._state_of(self._controller.partial, True) or self.state
                self.state_changed.emit()
                self._numbers.request()
                self._pending_updates -= 1
        finally:
            self._pending_updates = 0

    def _state_of(self, snapshot: Snapshot | None, is_partial: bool = False) -> RenderState | None:
        if snapshot is None:
            return None
        scene, look = snapshot.scene, self.document.scene.look
        if look is not scene.look:
            scene = scene.replace(look=look.replace(step=scene.look.step))
        # A hidden canvas keeps its last size, on which no view may depend.
        viewport = visible(scene, 4, 3) if scene.is_canvas_hidden else self.transform.viewport
        return RenderState(
            snapshot, scene, viewport, self.cursor, self._controller.fit_key, is_partial
        )
