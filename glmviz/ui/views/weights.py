"""Weight space: the loss contours and the path so far, or the prior, likelihood and posterior."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from glmviz.analysis import weight_space
from glmviz.analysis.loss_slice import Pair
from glmviz.analysis.progress import best_loss, objective
from glmviz.analysis.weight_space import Beliefs, Landscape
from glmviz.analysis.wording import number
from glmviz.models.data import Array, Frame
from glmviz.models.learning.trace import Trace
from glmviz.scene import choices
from glmviz.scene.scene import Scene
from glmviz.ui.drawing.blocks import Block, Paragraph, Row
from glmviz.ui.drawing.chart import Chart, ChartAxis, Drag
from glmviz.ui.drawing.marks import Dots, Line, Mark, Region, Tint
from glmviz.ui.drawing.roomwise import Roomwise, SharedLegend
from glmviz.ui.presenter import Moment, Option
from glmviz.ui.scheduler import Job
from glmviz.ui.theme import series_colour
from glmviz.ui.views.view import Need, Offer, View, axis_options, caption, frame_units, need_points


def _names(now: Moment) -> list[str]:
    return weight_space.weight_names(now.fit, now.snapshot.shown.split.classes)


def _pair_options(now: Moment) -> list[Option]:
    names = {str(number): name for number, name in enumerate(_names(now))}
    first = int(now.model.classifies and len(names) > 2)  # θ₁ and θ₂ turn a boundary
    return axis_options("weights", names, str(first), str(first + 1))


def _pair(now: Moment) -> Pair:
    across, up = (int(now[option]) for option in _pair_options(now))
    return across, (up if up != across else (across + 1) % now.fit.coefficients.size)


@lru_cache(maxsize=1)
def _path_of(trace: Trace) -> Array:
    return np.array(trace.thetas)


def _square(now: Moment, pair: Pair) -> Frame:
    """About the origin, and large enough for where the weights are heading."""
    best, trace = now.snapshot.best.fit, now.snapshot.trace
    reach = np.abs(best.weights.ravel()[list(pair)]).max()
    if trace is not None and (
        best.status == "no_maximum" or trace.rate is None or not best.model.has_likelihood
    ):
        reach = np.abs(_path_of(trace)[:, list(pair)]).max()
    if best.root is not None and now.model.classifies:  # whose prior is too wide to go by
        mean, covariance = weight_space.marginal(best, pair)
        reach = max(reach, (np.abs(mean) + 2.2 * np.sqrt(covariance.diagonal())).max())
    least = 2.4 / best.alpha**0.5 if best.alpha and not now.model.classifies else 0.75
    half = 2 ** (np.ceil(2 * np.log2(np.clip(np.fmax(1.25 * reach, least), 1e-100, 1e100))) / 2)
    return Frame().grown(float(half))


def _drop(theta: Array, pair: Pair, scene: Scene, x: float, y: float) -> Scene:
    theta = theta.copy()
    theta[list(pair)] = x, y
    if scene.learning.rule_for(scene.model) == "sequential":
        scene = choices.choose_rule(scene, "batch")  # a posterior cannot be placed by hand
    return choices.start_from(scene, theta)


def _is_sequential(now: Moment) -> bool:
    return now.snapshot.trace is not None and now.snapshot.trace.rule == "sequential"


class WeightsView(View):
    def need(self, now: Moment) -> Need | None:
        if now.fit.features.size < 2:
            offer = Offer("Use degree 1", partial(choices.set_model, degree=1))
            return Need("This view needs at least two weights.", (offer,))
        has_prior = now.snapshot.best.fit.root is not None and not now.model.classifies
        return None if has_prior else need_points(now)

    def options(self, now: Moment) -> list[Option]:
        return _pair_options(now) if now.fit.coefficients.size > 2 else []

    def request(self, now: Moment) -> Job:
        pair, best = _pair(now), now.snapshot.best.fit
        if best.root is not None:
            posterior = best if now.fit.root is None else now.fit
            over, seed = _square(now, pair), now.scene.seed
            return Job(weight_space.beliefs, posterior, pair, over, seed, _is_sequential(now))
        held = now.fit.weights.ravel().copy()
        held[list(pair)] = 0.0  # so that moving only the pair asks for nothing new
        return Job(weight_space.landscape, best, tuple(held.tolist()), pair, _square(now, pair))

    def draw(self, now: Moment, found: Landscape | Beliefs) -> list[Block]:
        pair, names, theta, over = _pair(now), _names(now), now.fit.weights.ravel(), found.grid.over

        across = ChartAxis(names[pair[0]], (over.left, over.right))
        up = ChartAxis(names[pair[1]], (over.bottom, over.top))
        has_points, has_others = len(now.snapshot.best.fit.data) > 0, len(theta) > 2
        drag = Drag("Move the weights", partial(_drop, theta, pair)) if has_points else None
        main = partial(Chart, across=across, up=up, drag=drag)
        if isinstance(found, Landscape):
            says = "Other weights stay as they are now." * has_others
            hint = "Drag the marker, and try to beat the fit."
            chart = main(_terrain(found) + _journey(now, pair))
            picture = Roomwise(partial(_lay_out_one, chart))
            return [caption(says, hint), *_score(now), picture, *frame_units(now)]

        says = "Posterior ∝ prior × every point's likelihood."
        if _is_sequential(now):
            says = "Posterior ∝ prior × the last point's likelihood. It is then the next prior."
        says += " Rings are 1, 2 and 3 sd."
        says += " Other weights are averaged out (in the likelihood, at their mean)." * has_others
        prior = _bell(found.prior)
        resting = found.prior[0].tobytes(), len(prior)
        factors = [Chart(prior, across, up, "Prior", is_square=True, resting=resting)]
        if found.likelihood is not None:
            ridge = Tint(
                found.likelihood.reshape(1, *found.grid.shape), ["train"], over, alpha=0.85
            )
            factors.append(Chart([ridge], across, up, "Last point", is_square=True))
        draws = [
            Dots(draw[0], draw[1], 4.5, colour=series_colour(n), label="" if n else "samples")
            for n, draw in enumerate(found.samples if now.fit.root is not None else [])
        ]
        marks = _bell(found.posterior) + draws + _journey(now, pair)
        chart = main(marks, title="Posterior", is_square=True)
        picture = Roomwise(partial(_lay_out_bayes, factors, chart))
        return [caption(says), *_score(now), picture, *frame_units(now)]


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
            across=ChartAxis(span=chart.across.span, ticks=()),
            up=ChartAxis(span=chart.up.span, ticks=()),
        )
        for chart in factors
    ]
    unnamed = [replace(mark, label="") if mark.label else mark for mark in posterior.marks]
    main = replace(posterior, marks=unnamed, share=2.3)
    return [Row([*bare, main]), SharedLegend(posterior.marks)]


def _bell(outlines: list[Array]) -> list[Mark]:
    fills: list[Mark] = [Region([ring], colour="curve", alpha=0.16) for ring in outlines]
    return fills + [Line(*ring.T, colour="curve", width=1.0, alpha=0.7) for ring in outlines]


def _terrain(found: Landscape) -> list[Mark]:
    if found.contours is not None:
        return [Line(*found.contours.T, colour="train", width=1.0, label="equal J")]
    share = (found.values / max(found.values.max(), 1)).reshape(1, *found.grid.shape)
    return [
        Tint(share, ["wrong"], found.grid.over, colour="wrong", alpha=0.45, label="more mistakes")
    ]


def _journey(now: Moment, pair: Pair) -> list[Mark]:
    """The path so far, the optimum, and the marker."""
    trace, best, here = (
        now.snapshot.trace,
        now.snapshot.best.fit,
        now.fit.weights.ravel()[list(pair)],
    )
    marks: list[Mark] = []
    if trace is not None:
        passed = int(np.searchsorted(trace.steps, now.snapshot.step or 0, side="right"))
        path = np.vstack([_path_of(trace)[:passed, list(pair)], here])
        marks.append(Line(*path.T, colour="step", label="path"))
    if (
        best.status in ("ok", "underdetermined")
        and best.model.has_likelihood
        and now.fit.root is None
    ):
        at = best.at_mode.weights.ravel()[list(pair)]
        marks.append(Dots(at[0], at[1], 10, ring=2, colour="truth", label="optimum"))
    return [*marks, Dots(here[0], here[1], 6.5, label="now" if now.fit.root is None else "mean")]


def _score(now: Moment) -> list[Block]:
    """The marker's loss beside the optimum's."""
    best = now.snapshot.best.fit
    if not len(best.data) or now.fit.data is not best.data:  # a posterior on some of the points
        return [Paragraph("", size=12, lines=1)]  # so that the charts do not jump when it comes
    here, least = objective(now.snapshot.shown), best_loss(now.snapshot)
    if not best.model.has_likelihood:
        text = f"Misclassified: {here:,.0f}" + ("; a separator gets 0" if least == 0 else "")
    elif least is None:
        text = f"J = {number(here, 5)}; there is no optimum"
    else:
        text = f"J = {number(here, 5)}; at the optimum, {number(least, 5)}"
    return [Paragraph(text, bold=True, size=12)]


VIEW = WeightsView()
