"""Weight space: the loss contours and the path so far, or the prior, likelihood and posterior."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from glmviz.analysis import Job
from glmviz.analysis.learning import best_loss, objective
from glmviz.analysis.notation.units import weight_names
from glmviz.analysis.weight_space import surfaces
from glmviz.analysis.weight_space.loss_slice import Pair
from glmviz.analysis.weight_space.surfaces import LossSurface, PriorAndPosterior
from glmviz.fitting import Rect, Setting
from glmviz.fitting.learning.trace import Trace
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, Paragraph, ResponsiveLayout, Row
from glmviz.plots.chart import Chart, ChartAxis, Drag, SharedLegend, without_legend
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.marks import Dots, Heatmap, Line, Mark, Region
from glmviz.plots.theme import series_colour
from glmviz.plots.views.view import Need, Offer, View, caption, frame_units, need_points
from glmviz.scene import Scene, choices
from glmviz.text import number


def _pair_options(state: RenderState) -> list[Option]:
    names = {str(number): name for number, name in enumerate(weight_names(state.snapshot))}
    first = int(state.model.has_two_inputs and len(names) > 2)  # θ₁ and θ₂ turn a boundary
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
    if best.has_covariance and state.model.has_two_inputs:  # whose prior is too wide to go by
        mean, covariance = surfaces.marginal(best, pair)
        extent = max(extent, (np.abs(mean) + 2.2 * np.sqrt(covariance.diagonal())).max())
    least = 2.4 / best.alpha**0.5 if best.alpha and not state.model.has_two_inputs else 0.75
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
    def need(self, state: RenderState) -> Need | None:
        if state.fit.features.size < 2:
            offer = Offer("Use degree 1", partial(choices.set_model, degree=1))
            return Need("This view needs at least two weights.", (offer,))
        has_prior = state.snapshot.best.fit.has_covariance and not state.model.has_two_inputs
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
        if isinstance(result, LossSurface):
            text = "Other weights stay as they are now." * has_others
            hint = "Drag the marker, and try to beat the fit."
            chart = Chart([_surface(result), *_path(state, pair)], *axes, drag=drag)
            picture = ResponsiveLayout(partial(_lay_out_one, chart))
            return [caption(text, hint), _loss_text(state), picture, *frame_units(state)]

        text = "Posterior ∝ prior × every point's likelihood."
        if _is_sequential(state):
            text = "Posterior ∝ prior × the last point's likelihood. It is then the next prior."
        text += " Rings are 1, 2 and 3 sd."
        text += " Other weights are averaged out (in the likelihood, at their mean)." * has_others
        prior = _ellipses(result.prior)
        static = result.prior[0].tobytes(), len(prior)
        factors = [Chart(prior, *axes, "Prior", is_square=True, static=static)]
        if result.likelihood is not None:
            heatmap = Heatmap(result.likelihood, ["train"], over, alpha=0.85)
            factors.append(Chart([heatmap], *axes, "Last point", is_square=True))
        marks = _ellipses(result.posterior)
        for n, (x, y) in enumerate(result.samples if state.fit.has_covariance else []):
            marks.append(Dots(x, y, 4.5, colour=series_colour(n), label="" if n else "samples"))
        chart = Chart(marks + _path(state, pair), *axes, "Posterior", drag, is_square=True)
        picture = ResponsiveLayout(partial(_lay_out_bayes, factors, chart))
        return [caption(text), _loss_text(state), picture, *frame_units(state)]


def _lay_out_one(chart: Chart, width: float, height: float) -> list[Block]:
    """The chart, square where there is the height, so that descent is normal to the contours."""
    return [replace(chart, is_square=height > 0.8 * width)]


def _lay_out_bayes(factors: list[Chart], main: Chart, width: float, height: float) -> list[Block]:
    if height > width:
        side = min(width, height / 1.4) / 2
        return [Row([replace(chart, fixed_height=side) for chart in factors]), main]
    # In a low dock the posterior's axes serve for all three, and its legend runs under them.
    x, y = (ChartAxis(span=axis.span, ticks=()) for axis in (main.horizontal, main.vertical))
    bare = [replace(chart, horizontal=x, vertical=y) for chart in factors]
    return [Row([*bare, replace(without_legend(main), stretch=2.3)]), SharedLegend(main.marks)]


def _ellipses(outlines: list[Array]) -> list[Mark]:
    fills: list[Mark] = [Region([ring], colour="curve", alpha=0.16) for ring in outlines]
    return fills + [Line(*ring.T, colour="curve", width=1.0, alpha=0.7) for ring in outlines]


def _surface(surface: LossSurface) -> Mark:
    grid, values, contours = surface
    if contours is not None:
        return Line(*contours.T, colour="train", width=1.0, label="equal J")
    share = (values / max(values.max(), 1)).reshape(1, *grid.shape)
    return Heatmap(share, ["wrong"], grid.over, colour="wrong", alpha=0.45, label="more mistakes")


def _path(state: RenderState, pair: Pair) -> list[Mark]:
    """The path so far, the optimum, and the marker."""
    fit, trace, best = state.fit, state.snapshot.trace, state.snapshot.best.fit
    here, marks = fit.weights.ravel()[list(pair)], list[Mark]()
    if trace is not None:
        passed = int(np.searchsorted(trace.steps, state.snapshot.step or 0, side="right"))
        path = np.vstack([_thetas(trace)[:passed, list(pair)], here])
        marks.append(Line(*path.T, colour="step", label="path"))
    if best.has_optimum and best.model.has_likelihood and not fit.has_covariance:
        at = best.at_mode.weights.ravel()[list(pair)]
        marks.append(Dots(at[0], at[1], 10, ring=2, colour="truth", label="optimum"))
    return [*marks, Dots(here[0], here[1], 6.5, label="mean" if fit.has_covariance else "now")]


def _loss_text(state: RenderState) -> Block:
    """The marker's loss beside the optimum's."""
    best = state.snapshot.best.fit
    if not len(best.data) or state.fit.data is not best.data:  # a posterior on some of the points
        return Paragraph("", size=12, lines=1)  # so that the charts do not jump when it comes
    here, least = objective(state.snapshot.shown), best_loss(state.snapshot)
    if not best.model.has_likelihood:
        text = f"Misclassified: {here:,.0f}" + ("; a separator gets 0" if least == 0 else "")
    elif least is None:
        text = f"J = {number(here, 5)}; there is no optimum"
    else:
        text = f"J = {number(here, 5)}; at the optimum, {number(least, 5)}"
    return Paragraph(text, bold=True, size=12)


def axis_options(view: str, weights: dict[str, str], defaults: tuple[str, str]) -> list[Option]:
    """The choice of which two weights a chart shows. The keys are those of saved scenes."""
    x = Setting("Horizontal", "The weight on the horizontal axis", str, choices=weights)
    y = Setting("Vertical", "The weight on the vertical axis", str, choices=weights)
    return [Option(f"{view}-across", x, defaults[0]), Option(f"{view}-up", y, defaults[1])]


def weight_axes(state: RenderState, pair: Pair, over: Rect) -> tuple[ChartAxis, ChartAxis]:
    x, y = (weight_names(state.snapshot)[weight] for weight in pair)
    return ChartAxis(x, (over.left, over.right)), ChartAxis(y, (over.bottom, over.top))


VIEW = WeightsView()
