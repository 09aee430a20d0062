"""Which part of the plane the canvas shows."""

from glmviz.fitting.data import Frame
from glmviz.models.bases.scale import Scale
from glmviz.scene.points import LARGEST
from glmviz.scene.scene import Scene

MAX_ZOOM = 1e7  # in or out, from the frame


def _frame(horizontal: Scale, vertical: Scale) -> Frame:
    (x, wide), (y, high) = horizontal, vertical
    return Frame(x - wide, x + wide, y - high, y + high)


def visible(scene: Scene, width: float, height: float) -> Frame:
    """The scene's view. When classifying it is widened until both axes have the same scale."""
    view, model = scene.view, scene.model
    if not model.has_two_inputs:
        return view
    # That is in θ's units, so that θ stands at right angles to its boundary.
    is_raw = model.textbook and not model.has_likelihood
    units = (1.0, 1.0) if is_raw else (scene.frame.horizontal.half, scene.frame.vertical.half)
    (x, wide), (y, high) = view.horizontal, view.vertical
    per_pixel = max(wide / units[0] / width, high / units[1] / height)
    return _frame(Scale(x, per_pixel * width * units[0]), Scale(y, per_pixel * height * units[1]))


def zoomed(view: Frame, frame: Frame, about: tuple[float, float], factor: float) -> Frame:
    """`factor` times as much of the plane, within what floating point can draw."""
    for (centre, half), own in (
        (view.horizontal, frame.horizontal),
        (view.vertical, frame.vertical),
    ):
        least = max(own.half / MAX_ZOOM, abs(centre) * 1e-11)
        most = min(own.half * MAX_ZOOM, LARGEST)
        factor = min(max(factor, min(least / half, 1.0)), max(most / half, 1.0))
    sides = zip(about, (view.horizontal, view.vertical), strict=True)
    return _frame(
        *(Scale(at + (centre - at) * factor, half * factor) for at, (centre, half) in sides)
    )


def panned(view: Frame, right: float, vertical: float) -> Frame:
    return Frame(view.left + right, view.right + right, view.bottom + vertical, view.top + vertical)
