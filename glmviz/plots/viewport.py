"""Which part of the plane the canvas shows."""

from glmviz.analysis.notation.letters import letters_of
from glmviz.fitting import Model, Rect
from glmviz.models.bases.scale import Scale
from glmviz.plots.chart import ChartAxis
from glmviz.plots.class_rows import class_rows
from glmviz.plots.point_values import response_name
from glmviz.scene import Axis, Names, Scene
from glmviz.scene.points import LARGEST
from glmviz.text import Notation, literal, maths

MAX_ZOOM = 1e7  # in or out, from the frame


def _frame(horizontal: Scale, vertical: Scale) -> Rect:
    (x, wide), (y, high) = horizontal, vertical
    return Rect(x - wide, x + wide, y - high, y + high)


def visible(scene: Scene, width: float, height: float) -> Rect:
    """The scene's viewport. Classes on the whole of their inputs' plane get one scale."""
    viewport, model = scene.view, scene.model
    if rows := class_rows(scene):
        return Rect(viewport.left, viewport.right, *rows.span)
    if not scene.has_labels or scene.others or any(scene.slice.levels):
        return viewport
    # That is in θ's units, so that θ stands at right angles to its boundary.
    is_raw = model.textbook and not model.has_likelihood
    units = (1.0, 1.0) if is_raw else (scene.frame.horizontal.half, scene.frame.vertical.half)
    (x, wide), (y, high) = viewport.horizontal, viewport.vertical
    per_pixel = max(wide / units[0] / width, high / units[1] / height)
    return _frame(Scale(x, per_pixel * width * units[0]), Scale(y, per_pixel * height * units[1]))


def as_view(scene: Scene, viewport: Rect) -> Rect:
    """The viewport as the scene keeps it. Class rows have a height that suits no other model."""
    if class_rows(scene):
        return Rect(viewport.left, viewport.right, scene.view.bottom, scene.view.top)
    return viewport


def zoomed(viewport: Rect, frame: Rect, about: tuple[float, float], factor: float) -> Rect:
    """`factor` times as much of the plane, within what floating point can draw."""
    scales = viewport.horizontal, viewport.vertical
    for (centre, half), own in zip(scales, (frame.horizontal, frame.vertical), strict=True):
        least = max(own.half / MAX_ZOOM, abs(centre) * 1e-11)
        most = min(own.half * MAX_ZOOM, LARGEST)
        factor = min(max(factor, min(least / half, 1.0)), max(most / half, 1.0))
    sides = zip(about, scales, strict=True)
    return _frame(*(Scale(at + (s.centre - at) * factor, s.half * factor) for at, s in sides))


def panned(viewport: Rect, dx: float, dy: float) -> Rect:
    return Rect(viewport.left + dx, viewport.right + dx, viewport.bottom + dy, viewport.top + dy)


def axis_names(scene: Scene) -> tuple[str, str]:
    """The user's names for the axes, or else the notation's letters; with "ln" if logged."""
    letters = [f"x_{{{number + 1}}}" if number > 8 else f"x_{number + 1}" for number in scene.shown]
    if not scene.model.has_two_inputs:
        letters = [letters[0] if scene.others else "x", letters_of(scene).target]

    def name(axis: Axis, letter: str) -> str:
        if axis.is_log:
            return f"ln({axis.name})" if axis.name else maths(rf"\ln {letter}")
        return axis.name or maths(letter)

    vertical = name(scene.names.vertical, letters[1])
    is_ratio = scene.role in ("trials", "exposure") and not scene.model.has_two_inputs
    return name(scene.names.horizontal, letters[0]), response_name(scene) if is_ratio else vertical


def axis_titles(scene: Scene) -> tuple[str, str]:
    """The axes' names, with their units."""
    (horizontal, vertical), names = axis_names(scene), scene.names
    if rows := class_rows(scene):
        return axis_title(horizontal, names.horizontal), rows.axis_title(names.vertical.name)
    return axis_title(horizontal, names.horizontal), axis_title(vertical, names.vertical)


def axis_title(name: str, axis: Axis) -> str:
    """The name with the axis's unit."""
    if axis.unit and isinstance(name, Notation):
        return Notation(f"{name} ({literal(axis.unit)})")
    return f"{name} ({axis.unit})" if axis.unit else name


def data_axes(names: Names, model: Model, over: Rect) -> tuple[ChartAxis, ChartAxis]:
    """The canvas's axes over this rectangle, for it or for a chart that shares them."""
    x_label, y_label = names.axes(model)
    horizontal = _chart_axis(x_label, names.horizontal, over.left, over.right)
    return horizontal, _chart_axis(y_label, names.vertical, over.bottom, over.top)


def _chart_axis(label: str, axis: Axis, low: float, high: float) -> ChartAxis:
    if axis.levels:
        ticks = tuple((at, name) for at, name in enumerate(axis.levels) if low <= at <= high)
        return ChartAxis(label, (low, high), ticks, "category")
    return ChartAxis(label, (low, high), kind="date" if axis.is_date else "number")
