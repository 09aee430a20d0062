"""The constraint region and the loss contour that touches it. PRML figure 3.4."""

import math

import numpy as np

from glmviz.analysis.weight_space import constraint
from glmviz.analysis.weight_space.constraint import Touch
from glmviz.analysis.weight_space.surfaces import weight_names
from glmviz.fitting.data import Frame
from glmviz.plots.aspect import with_equal_scales
from glmviz.plots.blocks import Block
from glmviz.plots.chart import Chart, ChartAxis
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.marks import Dots, Line, Mark, Region, Rule
from glmviz.plots.views.view import axis_options
from glmviz.text.numbers import number


def names_of(state: RenderState) -> list[str]:
    return weight_names(state.fit, state.snapshot.best.split.classes)


def pair_options(state: RenderState) -> list[Option]:
    names = {"auto": "Automatic"} | {str(j): name for j, name in enumerate(names_of(state))}
    return axis_options("path", names, "auto", "auto")


def chosen_pair(state: RenderState) -> tuple[int | None, int | None]:
    horizontal, vertical = (
        None if state[o] == "auto" else int(state[o]) for o in pair_options(state)
    )
    return horizontal, vertical


def applies(state: RenderState) -> bool:
    best = state.snapshot.best.fit
    return best.features.size > 1 and best.status == "ok" and not best.model.is_unpenalised


def sentence(state: RenderState, found: Touch) -> str:
    held = " The other weights are held at the fit, so the contours move with them."
    return _about_the_touch(state, found) + held * found.holds_others


def _about_the_touch(state: RenderState, found: Touch) -> str:
    names, q = names_of(state), state.model.penalty.q
    is_penalised = constraint.penalised(state.snapshot.best.fit)[list(found.pair)]
    zeros = [names[j] for j in np.array(found.pair)[is_penalised & (found.at == 0)]]
    if not is_penalised.any():
        return "Intercepts are free, so nothing constrains these two weights."
    if len(zeros) == 2:
        return "Both weights are 0, so the constraint region has shrunk to a point."
    if zeros and not is_penalised.all():
        return f"{zeros[0]} is exactly 0 and the intercept is free, so the region is a line."
    if zeros and q <= 1:
        how = "The contour touches the constraint region"
        how = "The least loss is just outside. The fit is" if found.is_slight else how
        return f"{how} at a corner, so {zeros[0]} is exactly 0."
    if found.is_slight:
        return "The constraint region all but reaches the least loss. Tighten it to see more."
    return "The fit is where a loss contour just touches the constraint region."


def arrange(state: RenderState, found: Touch, width: float, height: float) -> list[Block]:
    names, q = names_of(state), state.model.penalty.q
    half = 2 ** (math.ceil(3 * math.log2(np.clip(1.2 * found.reach, 1e-100, 1e100))) / 3)
    over = with_equal_scales(Frame().grown(half), width, height)
    marks: list[Mark] = [
        Rule(x=0.0, colour="muted", width=1.0),
        Rule(y=0.0, colour="muted", width=1.0),
        Region([found.region], colour="test", alpha=0.25, label=f"q = {number(q)}"),
        Line(*found.region.T, colour="test"),
        Line(*found.contours[0].T, colour="train", label="loss"),
        *(Line(*other.T, colour="train", width=1.0, alpha=0.5) for other in found.contours[1:]),
    ]
    if (dot := found.unpenalised) is not None:
        name = state.model.method_label("ml").lower()
        marks.append(Dots(dot[0], dot[1], 4.5, colour="train", label=name))
    marks.append(Dots(found.at[0], found.at[1], 5.0, colour="curve", label="fit"))
    horizontal = ChartAxis(names[found.pair[0]], (over.left, over.right))
    return [Chart(marks, horizontal, ChartAxis(names[found.pair[1]], (over.bottom, over.top)))]
