"""What the view's pictures share: a colour for each idea, and the way that they set α."""

import math
from collections.abc import Callable

from glmviz.analysis.occam.sweep import ALPHA
from glmviz.models.bases.scale import Scale
from glmviz.plots.blocks import Block, Statistic
from glmviz.plots.chart import Drag
from glmviz.plots.drawing import RenderState
from glmviz.plots.marks import LabelStyle
from glmviz.plots.theme import TITLE
from glmviz.plots.views import sweeping
from glmviz.plots.views.view import frame_units
from glmviz.scene import Scene
from glmviz.text import Notation, number, tr, two_decimals

EVIDENCE, POSTERIOR, PRIOR, LIKELIHOOD = "series1", "curve", "series2", "series0"
SYMBOL_LABEL = LabelStyle(TITLE, is_minor=False)


def about_the_units(state: RenderState) -> list[Block]:
    """A density depends on the response's units, so a note says where they are not the data's."""
    is_mapped = state.fit.problem.scale != Scale()
    return frame_units(state) if is_mapped else []


def one_decimal(value: float) -> str:
    """A log probability. Only differences matter, so even a large one keeps its decimal."""
    return f"{round(value, 1) + 0.0:.1f}".replace("-", "−") if abs(value) < 1e7 else number(value)


def gamma_statistic(gamma: float) -> Statistic:
    return Statistic(
        Notation(tr(r"Effective parameters $\gamma$")), two_decimals(gamma), LIKELIHOOD
    )


def alpha_drag(chart: str, log_alpha: Callable[[float, float], float]) -> Drag:
    """The drag that sets α, on a chart where ln α is this function of the place."""
    plain = sweeping.parameter_drag(ALPHA, chart)

    def edit(scene: Scene, x: float, y: float) -> Scene:
        place = log_alpha(x, y)
        return plain.edit(scene, place, 0.0) if math.isfinite(place) else scene

    return plain._replace(edit=edit)
