"""Changes to the values that a point's position does not show: its response and its weight."""

from typing import Any

import numpy as np
from PySide6.QtCore import QPointF

from glmviz.analysis.contours import contour_step
from glmviz.document.document import Gesture
from glmviz.document.tools.tool import Stroke, Tool
from glmviz.numerics.arrays import Array
from glmviz.plots.layers.error_bars import MAX_CAPPED, has_error_bars
from glmviz.plots.marks import Mark, Text
from glmviz.plots.point_values import ColourScale, point_text
from glmviz.plots.pointer import HIT_RADIUS
from glmviz.plots.theme import SMALL
from glmviz.scene import Scene, edits, generators, row_weights
from glmviz.scene.points import LARGEST
from glmviz.text import native_keys, tr, tr_noop

# In pixels.
ACROSS_FRAME = 200  # a drag that takes a response from one end of its frame to the other
DOUBLING = 50  # a drag that doubles a weight
CENTRE, SHORTEST = 5, 1  # round a point, where it is taken before its bar's end; and of that bar
EDIT_NAMES = {
    None: tr_noop("Change response"),
    "sd": tr_noop("Change error bar"),
    "trials": tr_noop("Change trials"),
    "exposure": tr_noop("Change exposure"),
}


@np.errstate(all="ignore")
def add_points(tool: Tool, x: Any, y: Any) -> Scene:
    """Add points. On a heat map they get the truth with noise, if it is known, or else the fit."""
    scene, state, response = tool.document.scene, tool.context.state, None
    places = np.column_stack([x, y])
    if scene.is_heat_map and scene.source and (surface := generators.surface_of(scene.source)):
        random = np.random.default_rng([scene.source.seed, len(scene.points)])
        truth = np.clip(surface(*places.T), -LARGEST, LARGEST)
        response = generators.observed(truth, scene.source, scene.frame, random)
    elif (
        scene.is_heat_map
        and state
        and len(state.fit.data)
        and state.fit.problem.frame == scene.frame_for()
    ):
        mean = state.fit.mean(state.fit.features.design(scene.slice.inputs(places)))
        # A wild fit must not put a point where no drag could fetch it back.
        response = np.clip(np.nan_to_num(mean), *ColourScale.of(scene.response))
    return edits.add(scene, x, y, tool.options.class_label, tool.options.is_test, response)


def response_step(scene: Scene, rows: Array) -> float | Array:
    """How far a key moves these points' responses: at least to the next whole count."""
    step, family, weight = (
        contour_step(scene.response.scale) / 4,
        scene.model.family,
        scene.points.weight,
    )
    if family is None or not family.is_discrete:
        return step
    return np.maximum(step, 1.0 if weight is None else 1 / weight[rows])


class ValueTool(Tool):
    """A tool that shows a point's other values under the pointer, and lets a drag change them."""

    _held: int | None = None  # the point whose value a drag is changing

    @property
    def has_values(self) -> bool:
        scene = self.document.scene
        return scene.is_heat_map or scene.role is not None

    def bar_end_at(self, at: QPointF) -> int | None:
        """The point whose error bar ends under this pixel, unless a point is nearer."""
        scene = self.document.scene
        if not has_error_bars(scene) or len(scene.points) > MAX_CAPPED or not len(scene.points):
            return None
        (x, y), sd, pointer = self.positions, scene.points.weight, self.transform.pointer(at)
        ends = np.minimum(np.abs(pointer.offsets(x, y + sd)), np.abs(pointer.offsets(x, y - sd)))
        nearest, scale = float(np.abs(pointer.offsets(x, y)).min()), self.context.theme.scale
        is_on_end = (
            ends.min() <= min(0.7 * HIT_RADIUS * scale, nearest) and nearest > CENTRE * scale
        )
        return int(ends.argmin()) if is_on_end else None

    def marks(self, at: QPointF) -> list[Mark]:
        if not self.has_values or (self.document.gesture and self._held is None):
            return []
        scene, row, hint = self.document.scene, self._held, ""
        if row is None and (row := self.bar_end_at(at)) is not None:
            hint = tr("drag to change")
        elif row is None:
            row, hint = self.row_at(at), native_keys(tr("Shift+drag up or down to change"))
        if row is None or row >= len(scene.points):
            return []
        text = point_text(scene, row)
        text = f"{text}  ·  {hint}" if hint else text
        x, y = (float(each[row]) for each in self.positions)
        return [Text(x, y, text, (0.5, 1.9), SMALL, has_background=True)]

    def drag_bar_end(self, gesture: Gesture, row: int, start: QPointF) -> Stroke:
        """The end keeps its offset from the pointer. Selected points' bars change in proportion."""
        scene, centre = self.document.scene, float(self.positions[1][row])
        assert scene.points.weight is not None
        gesture.name, rows = tr(EDIT_NAMES["sd"]), self._rows_with(row)
        sd, grabbed = scene.points.weight[row], abs(self.transform.to_data(start)[1] - centre)
        self._held = row
        try:
            while True:
                at = yield
                wanted = sd + (abs(self.transform.to_data(at)[1] - centre) - grabbed)
                factor = max(wanted, min(sd, SHORTEST / self.transform.y_scale)) / sd
                gesture.update(self._with_points_of(row_weights.scale_weights(scene, rows, factor)))
        finally:
            self._held = None

    def drag_value(self, gesture: Gesture, row: int, start: QPointF) -> Stroke:
        """Upward is more: of the response on a heat map, and elsewhere of the weight."""
        scene, rows, self._held = self.document.scene, self._rows_with(row), row
        try:
            while True:
                at = yield
                rise = (start.y() - at.y()) / self.context.theme.scale
                if not rise:
                    changed = scene
                elif scene.is_heat_map:
                    amount = rise / ACROSS_FRAME * 2 * scene.response.scale.half
                    changed = row_weights.shift_responses(scene, rows, amount)
                else:
                    changed = row_weights.scale_weights(scene, rows, 2 ** (rise / DOUBLING))
                gesture.update(self._with_points_of(changed))
        finally:
            self._held = None

    def _rows_with(self, row: int) -> Array:
        return self.document.selection if row in self.document.selection else np.array([row])

    def _with_points_of(self, changed: Scene) -> Scene:
        """The look may have changed since the drag began."""
        return self.document.scene.replace(points=changed.points)
