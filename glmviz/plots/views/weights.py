"""Weight space: the loss contours and the path so far, or the prior, likelihood and posterior."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from glmviz.analysis.job import Job
from glmviz.analysis.learning.progress import best_loss, objective
from glmviz.analysis.weight_space import surfaces
from glmviz.analysis.weight_space.loss_slice import Pair
from glmviz.analysis.weight_space.surfaces import LossSurface, PriorAndPosterior
from glmviz.fitting.data import Frame
from glmviz.fitting.learning.trace import Trace
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, Paragraph, Row
from glmviz.plots.chart import Chart, ChartAxis, Drag
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.marks import Dots, Heatmap, Line, Mark, Region
from glmviz.plots.responsive import ResponsiveLayout, SharedLegend
from glmviz.plots.theme import series_colour
from glmviz.plots.views.view import (
    Need,
    Offer,
    View,
    axis_options,
    caption,
    frame_units,
    need_points,
)
from glmviz.scene import choices
from glmviz.scene.scene import Scene
from glmviz.text.numbers import number


def _names(state: RenderState) -> list[str]:
    return surfaces.weight_names(state.fit, state.snapshot.shown.split.classes)


def _pair_options(state: RenderState) -> list[Option]:
    names = {str(number): name for number, name in enumerate(_names(state))}
    first = int(state.model.has_two_inputs and len(names) > 2)  # θ₁ and θ₂ turn a boundary
    return axis_options("weights", names, str(first), str(first + 1))


def _pair(state: RenderState) -> Pair:
    horizontal, vertical = (int(state[option]) for option in _pair_options(state))
    return horizontal, (
        vertical if vertical != horizontal else (horizontal + 1) % state.fit.coefficients.size
    )


@lru_cache(maxsize=1)
def _path_of(trace: Trace) -> Array:
    return np.array(trace.thetas)


def _square(state: RenderState, pair: Pair) -> Frame:
    """About the origin, and large enough for where the weights are heading."""
    best, trace = state.snapshot.best.fit, state.snapshot.trace
    reach = np.abs(best.weights.ravel()[list(pair)]).max()
    if trace is not None and (
        best.status == "no_maximum" or trace.rate is None or not best.model.has_likelihood
    ):
        reach = np.abs(_path_of(trace)[:, list(pair)]).max()
    if (
        best.covariance_factor is not None and state.model.has_two_inputs
    ):  # whose prior is too wide to go by
        mean, covariance = surfaces.marginal(best, pair)
        reach = max(reach, (np.abs(mean) + 2.2 * np.sqrt(covariance.diagonal())).max())
    least = 2.4 / best.alpha**0.5 if best.alpha and not state.model.has_two_inputs else 0.75
    half = 2 ** (np.ceil(2 * np.log2(np.clip(np.fmax(1.25 * reach, least), 1e-100, 1e100))) / 2)
    return Frame().grown(float(half))


def _drop(theta: Array, pair: Pair, scene: Scene, x: float, y: float) -> Scene:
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
        has_prior = (
            state.snapshot.best.fit.covariance_factor is not None and not state.model.has_two_inputs
        )
        return None if has_prior else need_points(state)

    def options(self, state: RenderState) -> list[Option]:
        return _pair_options(state) if state.fit.coefficients.size > 2 else []

    def request(self, state: RenderState) -> Job:
        pair, best = _pair(state), state.snapshot.best.fit
        if best.covariance_factor is not None:
            posterior = best if state.fit.covariance_factor is None else state.fit
            over, seed = _square(state, pair), state.scene.seed
            return Job(
                surfaces.prior_and_posterior, posterior, pair, over, seed, _is_sequential(state)
            )
        held = state.fit.weights.ravel().copy()
        held[list(pair)] = 0.0  # so that moving only the pair asks for nothing new
        return Job(surfaces.loss_surface, best, tuple(held.tolist()), pair, _square(state, pair))

    def draw(self, state: RenderState, found: LossSurface | PriorAndPosterior) -> list[Block]:
        pair, names, theta, over = (
            _pair(state),
            _names(state),
            state.fit.weights.ravel(),
            found.grid.over,
        )

        horizontal = ChartAxis(names[pair[0]], (over.left, over.right))
        vertical = ChartAxis(names[pair[1]], (over.bottom, over.top))
        has_points, has_others = len(state.snapshot.best.fit.data) > 0, len(theta) > 2
        drag = Drag("Move the weights", partial(_drop, theta, pair)) if has_points else None
        main = partial(Chart, horizontal=horizontal, vertical=vertical, drag=drag)
        if isinstance(found, LossSurface):
            says = "Other weights stay as they are now." * has_others
            hint = "Drag the marker, and try to beat the fit."
            chart = main(_terrain(found) + _journey(state, pair))
            picture = ResponsiveLayout(partial(_lay_out_one, chart))
            return [caption(says, hint), *_score(state), picture, *frame_units(state)]

        says = "Posterior ∝ prior × every point's likelihood."
        if _is_sequential(state):
            says = "Posterior ∝ prior × the last point's likelihood. It is then the next prior."
        says += " Rings are 1, 2 and 3 sd."
        says += " Other weights are averaged out (in the likelihood, at their mean)." * has_others
        prior = _bell(found.prior)
        static = found.prior[0].tobytes(), len(prior)
        factors = [Chart(prior, horizontal, vertical, "Prior", is_square=True, static=static)]
        if found.likelihood is not None:
            ridge = Heatmap(
                found.likelihood.reshape(1, *found.grid.shape), ["train"], over, alpha=0.85
            )
            factors.append(Chart([ridge], horizontal, vertical, "Last point", is_square=True))
        draws = [
            Dots(draw[0], draw[1], 4.5, colour=series_colour(n), label="" if n else "samples")
            for n, draw in enumerate(
                found.samples if state.fit.covariance_factor is not None else []
            )
        ]
        marks = _bell(found.posterior) + draws + _journey(state, pair)
        chart = main(marks, title="Posterior", is_square=True)
        picture = ResponsiveLayout(partial(_lay_out_bayes, factors, chart))
        return [caption(says), *_score(state), picture, *frame_units(state)]


def _lay_out_one(chart: Chart, width: float, height: float) -> list[Block]:
    """At equal scale where there is the height, so that descent crosses contours squarely."""
    return [replace(chart, is_square=height > 0.8 * width)]


def _lay_out_bayes(
    factors: list[Chart], posterior: Chart, width: float, height: float
) -> list[Block]:
    if height > width:
        return [
            Row([replace(c, fixed_height=min(width, height / 1.4) / 2) for c in factors]),
            posterior,
        ]
    # In a low dock the posterior's axes serve for all three, and its legend runs under them.
    bare = [
        replace(
            chart,
            horizontal=ChartAxis(span=chart.horizontal.span, ticks=()),
            vertical=ChartAxis(span=chart.vertical.span, ticks=()),
        )
        for chart in factors
    ]
    unnamed = [replace(mark, label="") if mark.label else mark for mark in posterior.marks]
    main = replace(posterior, marks=unnamed, stretch=2.3)
    return [Row([*bare, main]), SharedLegend(posterior.marks)]


def _bell(outlines: list[Array]) -> list[Mark]:
    fills: list[Mark] = [Region([ring], colour="curve", alpha=0.16) for ring in outlines]
    return fills + [Line(*ring.T, colour="curve", width=1.0, alpha=0.7) for ring in outlines]


def _terrain(found: LossSurface) -> list[Mark]:
    if found.contours is not None:
        return [Line(*found.contours.T, colour="train", width=1.0, label="equal J")]
    share = (found.values / max(found.values.max(), 1)).reshape(1, *found.grid.shape)
    return [
        Heatmap(
            share, ["wrong"], found.grid.over, colour="wrong", alpha=0.45, label="more mistakes"
        )
    ]


def _journey(state: RenderState, pair: Pair) -> list[Mark]:
    """The path so far, the optimum, and the marker."""
    trace, best, here = (
        state.snapshot.trace,
        state.snapshot.best.fit,
        state.fit.weights.ravel()[list(pair)],
    )
    marks: list[Mark] = []
    if trace is not None:
        passed = int(np.searchsorted(trace.steps, state.snapshot.step or 0, side="right"))
        path = np.vstack([_path_of(trace)[:passed, list(pair)], here])
        marks.append(Line(*path.T, colour="step", label="path"))
    if (
        best.status in ("ok", "underdetermined")
        and best.model.has_likelihood
        and state.fit.covariance_factor is None
    ):
        at = best.at_mode.weights.ravel()[list(pair)]
        marks.append(Dots(at[0], at[1], 10, ring=2, colour="truth", label="optimum"))
    return [
        *marks,
        Dots(here[0], here[1], 6.5, label="now" if state.fit.covariance_factor is None else "mean"),
    ]


def _score(state: RenderState) -> list[Block]:
    """The marker's loss beside the optimum's."""
    best = state.snapshot.best.fit
    if not len(best.data) or state.fit.data is not best.data:  # a posterior on some of the points
        return [Paragraph("", size=12, lines=1)]  # so that the charts do not jump when it comes
    here, least = objective(state.snapshot.shown), best_loss(state.snapshot)
    if not best.model.has_likelihood:
        text = f"Misclassified: {here:,.0f}" + ("; a separator gets 0" if least == 0 else "")
    elif least is None:
        text = f"J = {number(here, 5)}; there is no optimum"
    else:
        text = f"J = {number(here, 5)}; at the optimum, {number(least, 5)}"
    return [Paragraph(text, bold=True, size=12)]


VIEW = WeightsView()
