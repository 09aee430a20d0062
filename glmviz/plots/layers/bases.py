"""Each basis function times its weight, in the colour of that weight's bar."""

import numpy as np

from glmviz.analysis import Job
from glmviz.analysis.data_space.curves import places
from glmviz.fitting import Fit, Rect
from glmviz.numerics.arrays import Array
from glmviz.plots.drawing import Option, RenderState, switch
from glmviz.plots.layers.curve import RegressionLayer
from glmviz.plots.marks import Line, Mark
from glmviz.plots.theme import SERIES, series_colour
from glmviz.scene import Slice
from glmviz.text import Notation, maths, number, tr, tr_noop

BASES = switch("bases", tr_noop("Bases"), tr_noop("Each basis function, times its weight"), False)


def shows_bases(state: RenderState) -> bool:
    return bool(state[BASES]) and not state.model.has_two_inputs


def basis_colour(j: int) -> str:
    return series_colour(j - 1) if j else "muted"


def weighted_bases(fit: Fit, viewport: Rect, slice_: Slice) -> tuple[Array, Array]:
    """x, and a row for each weight: the curve that it would give with the others at 0.

    Under a link the terms do not add, and mean little alone, so each then keeps the intercept.
    The terms that are constant on the slice count as part of the intercept, and their rows are NaN.
    """
    x, link = places(fit, viewport, slice_), fit.family.link
    terms = fit.weights[:, None] * fit.problem.basis.design(slice_.inputs(x)).T
    if not slice_.is_whole:
        is_held = np.ones(len(terms), dtype=bool)
        is_held[fit.problem.basis.terms.of_input(slice_.shown[0])] = False
        terms[is_held], terms[0] = np.nan, terms[is_held].sum(axis=0)
    if not link.is_identity:
        terms[1:] += terms[0]
    return x, link.mean(fit.problem.scale.to_data(terms))


def _label(state: RenderState) -> str:
    weight = state.symbols.letters.weight
    term = rf"{weight}_j\phi_j"
    if not state.slice.is_whole:
        return tr("the constant and the other inputs’ terms")
    if not state.fit.family.link.is_identity:
        return Notation(
            tr("each {term}, with {intercept}", term=maths(term), intercept=maths(f"{weight}_0"))
        )
    if centre := state.fit.problem.scale.centre:
        return Notation(
            tr("each {term}, from {centre}", term=maths(term), centre=number(centre, 4))
        )
    return Notation(tr("each {term}", term=maths(term)))


class BasesLayer(RegressionLayer):
    def options(self, state: RenderState) -> list[Option]:
        return [BASES]

    def request(self, state: RenderState) -> Job | None:
        return Job(weighted_bases, state.fit, state.viewport, state.slice) if state[BASES] else None

    def draw(self, state: RenderState, result: tuple[Array, Array] | None) -> list[Mark]:
        if result is None:
            return []
        x, curves = result
        marks: list[Mark] = [
            Line(x, curves[0], colour=basis_colour(0), width=1.0, label=_label(state))
        ]
        # Those of one colour are one mark, which is quicker to paint.
        for j in range(1, min(len(curves), SERIES + 1)):
            width = 1.3 if len(curves) <= 12 else 1.0
            marks.append(Line(x, curves[j::SERIES], colour=basis_colour(j), width=width))
        return marks
