"""The perceptron's radius R and margin γ, and the bound that they set on its updates."""

import math

import numpy as np

from glmviz.analysis import Job
from glmviz.analysis.data_space.margin import MAX_WEIGHTS, Margin, MarginLines, margin_lines
from glmviz.analysis.learning import Plane, input_plane
from glmviz.fitting.learning.trace import PerceptronTrace
from glmviz.models.perceptron import mistake_bound
from glmviz.plots.drawing import Layer, Option, RenderState, switch
from glmviz.plots.marks import Area, Arrow, LabelStyle, Line, Mark, Region
from glmviz.text import Notation, maths, number, tr, tr_in, tr_noop, tr_plural

_HELP = tr_noop("The longest input R, the widest margin γ, and the most updates that they allow")
MARGIN = switch("margin", tr_noop("Margin"), _HELP, False)
GAMMA_COLOUR, R_COLOUR = "accent", "series2"
LENGTH_LABEL = LabelStyle(16, is_minor=False)
COUNT_LABEL = LabelStyle(15, is_minor=False)
ANYWHERE = np.ones((1, 1), bool)


class MarginLayer(Layer):
    def applies(self, state: RenderState) -> bool:
        return not state.model.has_likelihood and state.has_fit

    def options(self, state: RenderState) -> list[Option]:
        return [MARGIN]

    def request(self, state: RenderState) -> Job | None:
        if not state[MARGIN]:
            return None
        return Job(margin_lines, state.snapshot.best.fit, state.viewport, state.slice)

    def draw(self, state: RenderState, lines: MarginLines | None) -> list[Mark]:
        if lines is None:
            return []
        margin = lines.margin
        strip = Region([*lines.strip], colour="background", alpha=0.75, is_under_grid=True)
        middle = Line(*lines.middle.T, colour=GAMMA_COLOUR, width=2.25, dash="dot")
        edges = Line(*lines.edges.T, colour=GAMMA_COLOUR, width=1.25)
        rim = Line(*lines.rim.T, colour=R_COLOUR, width=1.25)
        # Only with θ₀ held is a length among the features also one on the canvas.
        plane = input_plane(state.snapshot) if state.model.through_origin else None
        radius: Mark = rim
        rim.label, edges.label = _rim_formula(state), tr("widest margin")
        rim.label_style = edges.label_style = LabelStyle(has_key_entry=False)
        if plane:
            tip = _place(state, margin.longest)
            radius = Arrow(plane.origin, tip, colour=R_COLOUR, width=1.5, gap=7, label_share=0.6)
        else:
            rim.detail = _rim_words(state)
        radius.label, radius.label_style = maths(f"R = {number(margin.R)}"), LENGTH_LABEL
        marks = [rim, radius, _count(state, margin)]
        if margin.best is not None:
            width: Mark = edges
            if plane and margin.best.ndim == 1:
                width = _width_arrow(state, plane, margin)
            else:
                edges.detail = _edge_words(state, margin)
            width.label, width.label_style = (
                maths(rf"\gamma = {number(margin.gamma)}"),
                LENGTH_LABEL,
            )
            marks = [strip, middle, edges, width, *marks]
        return list(dict.fromkeys(marks))


def _place(state: RenderState, row: int) -> tuple[float, float]:
    x, y = state.snapshot.best.fit.data.X[row].tolist()
    return x, y


def _width_arrow(state: RenderState, plane: Plane, margin: Margin) -> Arrow:
    """From the best boundary, at right angles, to the nearest point."""
    assert margin.best is not None
    tip = _place(state, margin.nearest)
    u = plane.with_tip(margin.best, *tip)
    foot = plane.tip(u - (margin.best[1:] @ u[1:]) * margin.best)
    return Arrow(foot, tip, colour=GAMMA_COLOUR, width=1.5, gap=7)


def _rim_formula(state: RenderState) -> Notation:
    return maths(rf"\lVert {state.symbols.letters.features} \rVert = R")


def _rim_words(state: RenderState) -> Notation:
    length = _rim_formula(state)
    if state.model.through_origin:
        return Notation(tr_in("a place", "where {formula}", formula=length))
    return Notation(tr("where {length}, counting its leading 1", length=length))


def _edge_words(state: RenderState, margin: Margin) -> Notation:
    letters = state.symbols.letters
    if margin.best is not None and margin.best.ndim == 2:
        return Notation(tr(r"where the best unit weights give a lead of $\gamma$"))
    return Notation(
        tr(r"where the best unit ${weights}$ scores $\pm\gamma$", weights=letters.weights)
    )


def _count(state: RenderState, margin: Margin) -> Area:
    """The updates so far, and the most that this run can make."""
    run, best, label = state.snapshot.trace, margin.best, tr("updates")
    if isinstance(run, PerceptronTrace):
        updates = run.updates_by(state.snapshot.step or 0)
        label = tr_plural("{count:,} update", "{count:,} updates", updates)
    if best is None:
        label, detail = (label, _no_bound(state)) if run else (_no_bound(state), "")
        return Area(ANYWHERE, label=label, detail=detail, label_style=COUNT_LABEL)
    R, gamma = rf"\color{{{R_COLOUR}}}{{R}}", rf"\color{{{GAMMA_COLOUR}}}{{\gamma}}"
    from_zero = number(mistake_bound(margin.R, margin.gamma, best, 0 * best))
    bound = f"{'2' * (best.ndim == 2)}({R}/{gamma})^2 = {from_zero}"
    details = [tr(r"$R$ and $\gamma$ are in frame units.")] * bool(state.symbols.definitions)
    if run and run.start.any():
        details.insert(
            0,
            tr("That is from this start. From zero weights, the bound is ${bound}$.", bound=bound),
        )
        start, rate = run.start.reshape(best.shape), run.rate or 1.0
        most = mistake_bound(margin.R, margin.gamma, best, start, rate) * (1 + 1e-9)
        bound = number(math.floor(most) if most < 1e6 else most)
    label, detail = Notation(rf"{label} $\leq {bound}$"), Notation(" ".join(details))
    return Area(ANYWHERE, label=label, detail=detail, label_style=COUNT_LABEL)


def _no_bound(state: RenderState) -> str:
    optimum = state.snapshot.best.fit
    if optimum.status == "not_separable":
        return tr("There is no margin, so no bound.")
    if optimum.coefficients.size > MAX_WEIGHTS:
        return tr("There are too many weights to find the margin.")
    return tr("Any margin is too narrow to measure.")
