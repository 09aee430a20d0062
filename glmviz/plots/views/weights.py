"""Weight space: the loss contours and the path so far, or the prior, likelihood and posterior."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from glmviz.analysis import Job
from glmviz.analysis.learning import objective
from glmviz.analysis.weight_space import surfaces
from glmviz.analysis.weight_space.loss_slice import Pair
from glmviz.analysis.weight_space.surfaces import LossSurface, PriorAndPosterior
from glmviz.fitting import Rect, Setting
from glmviz.fitting.learning.trace import Trace
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, ResponsiveLayout, Statistic, Statistics
from glmviz.plots.chart import Chart, ChartAxis, Drag
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.marks import Dots, Heatmap, Line, Mark, Region
from glmviz.plots.theme import series_colour
from glmviz.plots.views.loss import loss_statistics
from glmviz.plots.views.view import (
    ON_CONTOUR,
    Need,
    Offer,
    View,
    caption,
    frame_units,
    in_words,
    need_points,
)
from glmviz.scene import Scene, choices
from glmviz.text import Notation, number, spoken

_FACTOR = PanelShape(1.05, 0, (90, 90), max_stretch=1.2)
_POSTERIOR = PanelShape(1.05, 1, (125, 100), max_stretch=1.2, share=0.66)
MIN_LABELLED = 150  # the width below which the posterior's axes serve for its factors too
_AVERAGED = "Other weights are averaged out, or for the last point's likelihood held at their mean."


def _pair_options(state: RenderState) -> list[Option]:
    names = weight_choices(state)
    first = int(len(state.scene.inputs) > 1 and len(names) > 2)  # θ₁ and θ₂ turn a boundary
    return axis_options("weights", names, (str(first), str(first + 1)))


def _pair(state: RenderState) -> Pair:
    horizontal, vertical = (int(state[option]) for option in _pair_options(state))
    is_same = vertical == horizontal
    return horizontal, (horizontal + 1) % state.fit.coefficients.size if is_same else vertical


@lru_cache(maxsize=1)
def _thetas(trace: Trace) -> Array:
    return np.array(trace.thetas)


def _square(state: RenderState, pair: Pair) -> Rect:
    """The square to show: about the origin, and large enough for where the weights are heading."""
    best, trace = state.snapshot.best.fit, state.snapshot.trace
    extent = np.abs(best.weights.ravel()[list(pair)]).max()
    may_be_unbounded = best.status == "no_maximum" or not best.model.has_likelihood
    if trace is not None and (may_be_unbounded or trace.rate is None):
        extent = np.abs(_thetas(trace)[:, list(pair)]).max()
    if best.has_covariance and len(state.scene.inputs) > 1:  # whose prior is too wide to go by
        mean, covariance = surfaces.marginal(best, pair)
        extent = max(extent, (np.abs(mean) + 2.2 * np.sqrt(covariance.diagonal())).max())
    least = 2.4 / best.alpha**0.5 if best.alpha and len(state.scene.inputs) == 1 else 0.75
    half = 2 ** (np.ceil(2 * np.log2(np.clip(np.fmax(1.25 * extent, least), 1e-100, 1e100))) / 2)
    return Rect().grown(float(half))


def _move_weights(theta: Array, pair: Pair, scene: Scene, x: float, y: float) -> Scene:
    theta = theta.copy()
    theta[list(pair)] = x, y
    if scene.learning.rule_for(scene.model) == "sequential":
        scene = choices.choose_rule(scene, "batch")  # a posterior cannot be placed by hand
    return choices.start_from(scene, theta)


def _is_sequential(state: RenderState) -> bool:
    return state.snapshot.trace is not None and state.snapshot.trace.rule == "sequential"


class WeightsView(View):
    aspect_ratio = 1.2

    def summary(self, state: RenderState) -> str:
        if not state.snapshot.best.fit.has_covariance:
            return "Drag the dot, and the fit follows"
        if _is_sequential(state):
            return "Each posterior is the next prior"
        return "Posterior ∝ prior × likelihoods"

    def description(self, state: RenderState, result: LossSurface | PriorAndPosterior) -> str:
        pair, names, theta = _pair(state), state.weight_names, state.fit.weights.ravel()
        x, y = (f"{spoken(names[j])} = {number(theta[j])}" for j in pair)
        if state.fit.has_covariance:
            return f"The mean is at {x} and {y}. {in_words(_loss(state))}".strip()
        return f"The weights are at {x} and {y}. {in_words(_loss(state))}".strip()

    def need(self, state: RenderState) -> Need | None:
        if state.fit.features.size < 2:
            offer = Offer("Use degree 1", partial(choices.set_model, degree=1))
            return Need("This view needs at least two weights.", (offer,))
        has_prior = (
            state.snapshot.best.fit.has_covariance
            and not state.model.has_two_inputs
            and state.model.family
        )
        return None if has_prior else need_points(state)

    def options(self, state: RenderState) -> list[Option]:
        return _pair_options(state) if state.fit.coefficients.size > 2 else []

    def request(self, state: RenderState) -> Job:
        pair, best = _pair(state), state.snapshot.best.fit
        over, seed = _square(state, pair), state.scene.seed
        if best.has_covariance:
            fit = state.fit if state.fit.has_covariance else best
            return Job(surfaces.prior_and_posterior, fit, pair, over, seed, _is_sequential(state))
        held = state.fit.weights.ravel().copy()
        held[list(pair)] = 0.0  # so that moving only the pair asks for nothing new
        return Job(surfaces.loss_surface, best, tuple(held.tolist()), pair, over)

    def draw(self, state: RenderState, result: LossSurface | PriorAndPosterior) -> list[Block]:
        pair, theta, over = _pair(state), state.fit.weights.ravel(), result.grid.over
        axes = weight_axes(state, pair, over)
        has_points, has_others = len(state.snapshot.best.fit.data) > 0, len(theta) > 2
        drag = Drag("Move the weights", partial(_move_weights, theta, pair)) if has_points else None
        units = frame_units(state)
        # A small view has no room for the note on the units, but must say what a tilde means.
        tilde = Statistic(Notation(f"${state.symbols.letters.weight}$ is in frame units"), "")
        text: list[Block] = [Statistics([*_loss(state).items, *[tilde] * bool(units)])]
        if isinstance(result, LossSurface):
            chart = Chart([_surface(result), *_path(state, pair)], *axes, drag=drag)
            text += [caption("Redder is more points on the wrong side.")] * (
                result.contours is None
            )
            notes = [caption("Other weights stay as they are now.")] * has_others
            panel = (
                ResponsiveLayout(partial(_square_if_near, chart)),
                PanelShape(1.25, max_stretch=1.7),
            )
            return [Figure([panel], text, [*notes, *units])]

        charts = []
        if result.likelihood is not None:  # or else no point has come, and there is only the prior
            prior = _ellipses(result.prior, "muted")
            heatmap = Heatmap(result.likelihood, ["muted"], over, alpha=0.8)
            charts.append(Chart(prior, *axes, "Prior", is_square=True))
            charts.append(Chart([heatmap], *axes, "Last point", is_square=True))
        marks = _ellipses(result.posterior, "curve")
        for n, (x, y) in enumerate(result.samples if state.fit.has_covariance else []):
            marks.append(Dots(x, y, 3.5, colour=series_colour(n)))
        title = "Posterior" if charts else "Prior"
        chart = Chart(marks + _path(state, pair), *axes, title, drag, is_square=True)
        notes = [caption("Rings are 1, 2 and 3 sd from the mean. Small dots are the samples.")]
        notes += [caption(_AVERAGED)] * has_others
        panels = [
            *((ResponsiveLayout(partial(_bare_if_small, each)), _FACTOR) for each in charts),
            (chart, _POSTERIOR),
        ]
        return [Figure(panels, text, [*notes, *units])]


def _square_if_near(chart: Chart, width: float, height: float) -> list[Block]:
    """The chart, square unless it is low, so that descent is normal to the contours."""
    return [replace(chart, is_square=height > min(width / 1.6, 240))]


def _bare_if_small(chart: Chart, width: float, height: float) -> list[Block]:
    if width >= MIN_LABELLED:
        return [chart]
    square = chart.viewport()  # which is about the origin
    bare = ChartAxis(
        span=(square.left, square.right), ticks=((square.left, ""), (0, ""), (square.right, ""))
    )
    return [replace(chart, horizontal=bare, vertical=bare)]


def _ellipses(outlines: list[Array], colour: str) -> list[Mark]:
    fills: list[Mark] = [Region([ring], colour=colour, alpha=0.14) for ring in outlines]
    return fills + [Line(*ring.T, colour=colour, width=1.0, alpha=0.6) for ring in outlines]


def _surface(surface: LossSurface) -> Mark:
    grid, values, contours = surface
    if contours is not None:
        line = Line(*contours.T, colour="muted", width=1.0, alpha=0.5)
        return replace(line, label="equal loss", label_style=ON_CONTOUR)
    share = (values / max(values.max(), 1)).reshape(1, *grid.shape)
    return Heatmap(share, ["wrong"], grid.over, alpha=0.35)


def _path(state: RenderState, pair: Pair) -> list[Mark]:
    """The path so far, the optimum, and the dot for the weights on the canvas."""
    fit, trace, best = state.fit, state.snapshot.trace, state.snapshot.best.fit
    here, marks = fit.weights.ravel()[list(pair)], list[Mark]()
    if trace is not None:
        passed = int(np.searchsorted(trace.steps, state.snapshot.step or 0, side="right"))
        path = np.vstack([_thetas(trace)[:passed, list(pair)], here])
        marks.append(Line(*path.T, colour="step", label="path"))
    if fit.has_covariance:
        return [*marks, Dots(here[0], here[1], 5, colour="curve")]
    if best.has_optimum and best.model.has_likelihood:
        at = best.at_mode.weights.ravel()[list(pair)]
        marks.append(Dots(at[0], at[1], 9, ring=1.5, label="optimum"))
    name = "now" * (not (state.snapshot.shown.is_optimum and best.model.has_likelihood))
    return [*marks, Dots(here[0], here[1], 6, colour="curve", label=name)]


def _loss(state: RenderState) -> Statistics:
    """The dot's loss beside the optimum's."""
    best = state.snapshot.best.fit
    if not len(best.data) or state.fit.data is not best.data:  # a posterior on some of the points
        return Statistics([Statistic("Points seen", f"{len(state.fit.data):,}")])
    return loss_statistics(state, objective(state.snapshot.shown), "curve")


def weight_choices(state: RenderState) -> dict[str, str]:
    return {str(j): name for j, name in enumerate(state.weight_names)}


def axis_options(view: str, weights: dict[str, str], defaults: tuple[str, str]) -> list[Option]:
    """The choice of which two weights a chart shows. The keys are those of saved scenes."""
    x = Setting("Horizontal", "The weight on the horizontal axis", str, choices=weights)
    y = Setting("Vertical", "The weight on the vertical axis", str, choices=weights)
    return [Option(f"{view}-across", x, defaults[0]), Option(f"{view}-up", y, defaults[1])]


def weight_axes(state: RenderState, pair: Pair, over: Rect) -> tuple[ChartAxis, ChartAxis]:
    x, y = (state.weight_names[weight] for weight in pair)
    return ChartAxis(x, (over.left, over.right)), ChartAxis(y, (over.bottom, over.top))


VIEW = WeightsView()
