"""A plot that redraws its layers whenever the fit, its viewport or its cursor changes."""

from functools import partial
from operator import is_not

import numpy as np
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QAbstractSlider

from glmviz.document import RenderContext
from glmviz.document.debouncer import Debouncer
from glmviz.document.drawing_updater import DrawingUpdater
from glmviz.document.fit_controller import FitController, PanelController
from glmviz.document.progress import Progress
from glmviz.document.throttle import Throttle
from glmviz.fitting import Rect
from glmviz.plots import notes
from glmviz.plots.layers import LAYERS
from glmviz.text import tr
from glmviz.ui.canvas.animation import Animation
from glmviz.ui.canvas.note import CanvasNote
from glmviz.ui.canvas.plot import Plot


class LivePlot(Plot):
    progressed = Signal()  # `progress` has changed

    def __init__(self, controller: FitController) -> None:
        context = RenderContext(controller)
        super().__init__(controller.scene, context.theme)
        context.setParent(self)
        self.context, self.document = context, controller.document
        self.controller = controller
        self.note = CanvasNote(self, context, not isinstance(controller, PanelController))
        self._point_sources: tuple[object, ...] = (None, None, None)
        self._point_looks: object = ()
        updater = partial(
            DrawingUpdater, inline_budget=0.015, is_urgent=True, progressed=self.progressed.emit
        )
        self._updaters = [
            updater(layer, context.scheduler, partial(self.show_marks, layer)) for layer in LAYERS
        ]
        self._description = Debouncer(self._describe, self)
        context.progressed.connect(self._follow_progress)
        # Qt may shift a wide line's dashes where it repaints only a patch, so end with the whole.
        self._repaint_timer = QTimer(self, singleShot=True, interval=200)
        self._repaint_timer.timeout.connect(lambda: self.plot_area.repaint())
        self.animation = self.plot_area.animation = Animation(self._is_dragging)
        self.plot_area.frame_timer.setParent(self)
        self.plot_area.frame_timer.timeout.connect(lambda: self.plot_area.update())
        labels = Throttle(self.document, self.plot_area.place_labels, self)
        self.plot_area.request_labels = labels.request
        context.scheduler.settled.connect(self.finish_animation)
        # Left alone, Qt fills the background and then pyqtgraph copies an image of it on top.
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        controller.changed.connect(self._show_scene)
        self.document.selection_changed.connect(self._show_points)
        self.document.highlight_changed.connect(self._show_points)
        context.state_changed.connect(self._draw)
        context.progressed.connect(self.progressed)
        context.theme_changed.connect(lambda: self.set_theme(context.theme))
        self.plotItem.vb.sigRangeChanged.connect(self._store_range)
        self._show_scene()

    @property
    def progress(self) -> Progress | None:
        """That of a slow fit, or else of a slow layer."""
        layers = (updater.progress for updater in self._updaters)
        return self.context.progress or next(filter(None, layers), None)

    def _show_scene(self) -> None:
        """Lay out the axes, which sets the viewport; the context then asks for a redraw."""
        self.shown_scene = self.controller.scene
        super().arrange()
        self.context.update(self.data_transform)

    def arrange(self) -> bool:
        """Lay out the axes after a change of size or theme, and redraw for the new viewport."""
        has_changed = super().arrange()
        if has_changed and "context" in vars(self):
            self.context.update(self.data_transform)
        return has_changed

    def _draw(self) -> None:
        state = self.context.canvas_state
        for updater in self._updaters:
            updater.refresh(state)
        sources = self.shown_scene.points, self.shown_scene.model, state and state.snapshot.shown
        # Off the axes, the slice and the inputs' names also decide how the points are shown.
        scene, look = self.shown_scene, self.shown_scene.look
        looks = scene.others and (scene.others, look.slice, look.colour_by, look.options)
        if looks != self._point_looks or any(map(is_not, sources, self._point_sources)):
            self._point_sources, self._point_looks = sources, looks
            self._show_points()
            self._description.start()
        self.note.refresh()
        if state:
            scene, look = state.scene, state.scene.look
            choices = scene.model, scene.weights, look.step, look.options, look.slice
            self.animation.subject = choices, self.document.generation

    def _is_dragging(self) -> bool:
        sliders = self.window().findChildren(QAbstractSlider)
        return self.document.gesture is not None or any(each.isSliderDown() for each in sliders)

    def finish_animation(self) -> None:
        """Show the end state of every change so far."""
        if self.animation.finish():
            self.plot_area.update()

    def _show_points(self) -> None:
        state = self.context.canvas_state
        rows = [self.document.selection, self.document.highlighted]
        self.show_points(state.snapshot if state else None, rows)
        self._repaint_timer.start()

    def _follow_progress(self) -> None:
        if self.context.progress:
            self._describe()  # at once, or steady progress would put it off for ever
        else:
            self._description.start()

    def _describe(self) -> None:
        """Describe the picture for screen readers."""
        state, text = self.context.state, tr(notes.WORKING)
        if state and not self.context.progress:
            with np.errstate(all="ignore"):
                text = notes.description(state)
        self.setAccessibleDescription(text)

    def _store_range(self, _: object, ranges: list[list[float]]) -> None:
        """Store a range that a program has set through pyqtgraph."""
        viewport = Rect(*map(float, (*ranges[0], *ranges[1])))
        if not self.is_arranging and viewport != self.data_transform.viewport:
            self.document.set_look(view=viewport)
