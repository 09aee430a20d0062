"""Names each of a few points as the projection view names its axis."""

from glmviz.plots.drawing import Layer, RenderState
from glmviz.plots.drawn_points import positions
from glmviz.plots.marks import Dots, LabelStyle, Mark
from glmviz.plots.theme import HEADING
from glmviz.text import maths

MAX_NAMED = 3  # the view has no more axes
STYLE = LabelStyle(HEADING, is_minor=False, has_key_entry=False)


def point_names(state: RenderState) -> list[str]:
    """LaTeX for each training point's target; none if there are too many to have an axis each."""
    count = len(state.snapshot.best.fit.data)
    return [f"{state.letters.target}_{n + 1}" for n in range(count * (count <= MAX_NAMED))]


class PointNamesLayer(Layer):
    follows_zoom = False

    def applies(self, state: RenderState) -> bool:
        is_open = "projection" in state.scene.look.views
        return is_open and state.model.is_linear_regression and bool(point_names(state))

    def draw(self, state: RenderState, result: None) -> list[Mark]:
        xs, ys = (
            each[state.snapshot.best.rows].tolist() for each in positions(state.scene, state.fit)
        )
        return [
            Dots(x, y, 7.0, alpha=0.0, label=maths(name), label_style=STYLE)
            for name, x, y in zip(point_names(state), xs, ys, strict=True)
        ]
