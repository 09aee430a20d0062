"""Weight space: the loss contours and the path so far, or the prior, likelihood and posterior."""

from dataclasses import replace
from functools import partial

from glmviz.analysis import Job
from glmviz.analysis.learning import objective
from glmviz.analysis.weight_space import surfaces
from glmviz.analysis.weight_space.loss_slice import Pair
from glmviz.analysis.weight_space.surfaces import LossSurface, PriorAndPosterior
from glmviz.fitting import Setting
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, ResponsiveLayout, Statistic, Statistics
from glmviz.plots.chart import Chart, ChartAxis, Drag
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.layers.references import outline_for
from glmviz.plots.marks import Heatmap
from glmviz.plots.views.loss import LIKELIHOOD, contour_label, loss_statistics
from glmviz.plots.views.view import (
    Need,
    Offer,
    View,
    caption,
    frame_units,
    in_words,
    need_points,
)
from glmviz.plots.views.weights.axes import (
    axis_options,
    chosen_pair,
    pair_options,
    square_for,
    weight_axes,
    weight_choices,
)
from glmviz.plots.views.weights.marks import (
    ellipse_marks,
    path_marks,
    sample_dots,
    surface_mark,
    truth_marks,
)
from glmviz.plots.views.weights.rows import Update, rows_block, updates
from glmviz.scene import Scene, choices
from glmviz.text import Labels, Notation, literal, number, spoken, tr, tr_in, tr_noop

__all__ = ["VIEW", "axis_options", "weight_axes", "weight_choices"]

_CHOICES = {"latest": tr_noop("Latest update"), "rows": tr_noop("Point by point")}
_SHOW = Setting(
    tr_noop("Show"),
    tr_noop("One update of the posterior, or a row for each"),
    str,
    choices=Labels(_CHOICES),
)
SHOW = Option("weights-show", _SHOW, "latest")
Result = LossSurface | PriorAndPosterior | list[Update]
_ROWS = PanelShape(6.0, max_stretch=100)  # it takes any room, and arranges itself in that
_RINGS = tr_noop("Rings are 1, 2 and 3 sd from the mean. Small dots are the samples.")
_FACTOR = PanelShape(1.05, 0, (90, 90), max_stretch=1.2)
_POSTERIOR = PanelShape(1.05, 1, (125, 100), max_stretch=1.2, share=0.66)
MIN_LABELLED = 150  # the width below which the posterior's axes serve for its factors too
_AVERAGED = tr_noop(
    "Other weights are averaged out, or for the last point's likelihood held at their mean."
)


def _move_weights(theta: Array, pair: Pair, scene: Scene, x: float, y: float) -> Scene:
    theta = theta.copy()
    theta[list(pair)] = x, y
    if scene.learning.rule_for(scene.model) == "sequential":
        scene = choices.choose_rule(scene, "batch")  # a posterior cannot be placed by hand
    return choices.start_from(scene, theta)


def _is_sequential(state: RenderState) -> bool:
    return state.snapshot.trace is not None and state.snapshot.trace.rule == "sequential"


def _has_rows(state: RenderState) -> bool:
    return state.snapshot.best.fit.has_covariance and state[SHOW] == "rows"


class WeightsView(View):
    aspect_ratio = 1.2
    follows_zoom = True  # the rows draw their fits over the viewport

    def summary(self, state: RenderState) -> str:
        if not state.snapshot.best.fit.has_covariance:
            return tr("Drag the dot, and the fit follows")
        if not len(state.snapshot.best.fit.data):
            return tr("Each place is one choice of the weights")
        if _has_rows(state):
            return tr("Each point narrows the posterior")
        if _is_sequential(state) or len(state.fit.data) > 1:
            return tr("Each posterior is the next prior")
        return tr("Posterior ∝ prior × likelihood")

    def description(self, state: RenderState, result: Result) -> str:
        pair, names, theta = chosen_pair(state), state.weight_names, state.fit.weights.ravel()
        x, y = (f"{spoken(names[j])} = {number(theta[j])}" for j in pair)
        place = tr("The weights are at {x} and {y}.", x=x, y=y)
        if state.fit.has_covariance:
            place = tr("The mean is at {x} and {y}.", x=x, y=y)
        return f"{place} {in_words(_loss(state))}".strip()

    def is_throttled(self, state: RenderState) -> bool:
        # The earlier posteriors are refitted, which only for a linear regression is quick.
        has_posterior = state.snapshot.best.fit.has_covariance
        return _has_rows(state) or (has_posterior and not state.model.is_linear_regression)

    def need(self, state: RenderState) -> Need | None:
        if state.fit.features.size < 2:
            offer = Offer(tr("Use degree 1"), partial(choices.set_model, degree=1))
            return Need(tr("This view needs at least two weights."), (offer,))
        has_prior = (
            state.snapshot.best.fit.has_covariance
            and not state.model.has_two_inputs
            and state.model.family
        )
        return None if has_prior else need_points(state)

    def options(self, state: RenderState) -> list[Option]:
        pair = pair_options(state) if state.fit.coefficients.size > 2 else []
        if state.snapshot.best.fit.has_covariance:
            return [SHOW, *pair]
        return pair + [LIKELIHOOD] * state.model.has_likelihood

    def request(self, state: RenderState) -> Job:
        # The square allows for the path, and a path of posteriors is too slow to find here.
        return Job(self._result, state) if _is_sequential(state) else self._job(state)

    def _result(self, state: RenderState) -> Result:
        result: Result = self._job(state)()
        return result

    def _job(self, state: RenderState) -> Job:
        pair, best = chosen_pair(state), state.snapshot.best.fit
        # Less of the prior is shown once the last posterior would otherwise be too small to see.
        is_narrow = _has_rows(state) or len(best.data) > 2
        over, seed = square_for(state, pair, 1.4 if is_narrow else 2.4), state.scene.seed
        if best.has_covariance:
            fit = state.fit if state.fit.has_covariance else best
            if _has_rows(state):
                outline = outline_for(state, state.model)
                return Job(updates, fit, pair, over, seed, outline, state.viewport, state.slice)
            return Job(surfaces.prior_and_posterior, fit, pair, over, seed, True)
        held = state.fit.weights.ravel().copy()
        held[list(pair)] = 0.0  # so that moving only the pair asks for nothing new
        return Job(surfaces.loss_surface, best, tuple(held.tolist()), pair, over)

    def draw(self, state: RenderState, result: Result) -> list[Block]:
        pair, theta = chosen_pair(state), state.fit.weights.ravel()
        has_points, has_others = len(state.snapshot.best.fit.data) > 0, len(theta) > 2
        drag = (
            Drag(tr("Move the weights"), partial(_move_weights, theta, pair))
            if has_points
            else None
        )
        units = frame_units(state)
        # A small view has no room for the note on the units, but must say what a tilde means.
        tilde = Statistic(
            Notation(tr("${weight}$ is in frame units", weight=state.symbols.letters.weight)), ""
        )
        averaged = [caption(tr(_AVERAGED))] * has_others
        if isinstance(result, list):
            rows = [(rows_block(state, pair, result), _ROWS)]
            (x, y), end = (
                (state.weight_names[j] for j in pair),
                number(result[0].densities.grid.over.top),
            )
            scale = Notation(
                tr("{x} and {y} run from −{end} to {end}.", x=literal(x), y=literal(y), end=end)
            )
            notes = [caption(scale), caption(tr(_RINGS)), *averaged, *units]
            return [Figure(rows, [Statistics([tilde])] * bool(units), notes)]

        over, truth = result.grid.over, truth_marks(state, pair, tr_in("the true weights", "truth"))
        axes = weight_axes(state, pair, over)
        text: list[Block] = [Statistics([*_loss(state).items, *[tilde] * bool(units)])]
        if isinstance(result, LossSurface):
            chart = Chart(
                [surface_mark(result, contour_label(state)), *truth, *path_marks(state, pair)],
                *axes,
                drag=drag,
            )
            text += [caption(tr("Redder is more points on the wrong side."))] * (
                result.contours is None
            )
            notes = [caption(tr("Other weights stay as they are now."))] * has_others
            panel = (
                ResponsiveLayout(partial(_square_if_near, chart)),
                PanelShape(1.25, max_stretch=1.7),
            )
            return [Figure([panel], text, [*notes, *units])]

        charts = []
        if result.likelihood is not None:  # or else no point has come, and there is only the prior
            prior, cross = ellipse_marks(result.prior, "muted"), truth_marks(state, pair)
            heatmap = Heatmap(result.likelihood, ["muted"], over, alpha=0.6)
            name = tr("Prior") if len(state.fit.data) == 1 else tr("Previous posterior")
            charts.append(Chart(prior + cross, *axes, name, is_square=True))
            charts.append(
                Chart([heatmap, *cross], *axes, tr("Likelihood, last point"), is_square=True)
            )
        marks = ellipse_marks(result.posterior, "curve")
        marks += sample_dots(result.samples, 3.5) if state.fit.has_covariance else []
        title = tr("Posterior") if charts else tr("Prior")
        chart = Chart(marks + path_marks(state, pair) + truth, *axes, title, drag, is_square=True)
        notes = [caption(tr(_RINGS)), *averaged]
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


def _loss(state: RenderState) -> Statistics:
    """The dot's loss beside the optimum's."""
    best = state.snapshot.best.fit
    if not len(best.data) or state.fit.has_covariance:  # a posterior has no one loss
        return Statistics([Statistic(tr("Points seen"), f"{len(state.fit.data):,}")])
    return loss_statistics(state, objective(state.snapshot.shown), "curve")


VIEW = WeightsView()
