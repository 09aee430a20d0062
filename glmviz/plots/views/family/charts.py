"""The family view's three charts: p(y; η), A(η), and the response functions."""

import math
from functools import partial
from itertools import cycle

import numpy as np

from glmviz.analysis.probing import family as distributions
from glmviz.fitting.registry import families
from glmviz.models.families.family import Family
from glmviz.numerics.arrays import Array
from glmviz.plots.caching import cached_in_language
from glmviz.plots.chart import Chart, ChartAxis, Drag
from glmviz.plots.drawing import RenderState, switch
from glmviz.plots.marks import Arrow, Band, Bars, Dots, Line, Mark, Rule, Segments
from glmviz.plots.theme import class_colour
from glmviz.plots.ticks import round_step
from glmviz.plots.views.family.eta import ETA_COLOUR, FamilyState, letters_in, set_eta, set_score
from glmviz.text import Notation, maths, number, shortened, tr, tr_noop, two_decimals

NOISE = switch("family-noise", tr_noop("Fitted noise"), tr_noop("Overlay the fitted noise"), False)
MEAN, VARIANCE = "curve", "probe"
LINK_COLOURS = ("series3", "series4", "series1", "series0")
TALLEST = 5.0  # of the response axis; more would flatten the sigmoid and the step


def eta_latex(shown: FamilyState) -> str:
    return r"\eta" if shown.other_shares is None else r"\eta_k"


def masses(family: Family, y: Array, heights: Array, colour: str = "muted") -> Mark:
    """Heights over the family's values of y: bars if it is discrete, and otherwise an area."""
    if not family.is_discrete:
        return Band(y, 0 * heights, heights, 0.8, colour=colour, alpha=0.18)
    width = (0.5 if family.is_binary else 0.8) * (y[1] - y[0])
    return Bars(y, heights, width, colour=colour, alpha=0.35)


def target_axis(family: Family, symbol: str, over: distributions.Span) -> ChartAxis:
    return ChartAxis(maths(symbol), over, kind="whole" if family.is_discrete else "number")


def class_axis(state: RenderState) -> ChartAxis:
    """A place for each class. The chart cuts the ends off names that do not fit."""
    classes = state.snapshot.shown.split.classes
    begin_alike = len({name[:3] for name in classes}) < len(classes)
    names = [
        shortened(name, max(18 // len(classes), 3)) if begin_alike else name for name in classes
    ]
    return ChartAxis("", (-0.6, len(classes) - 0.4), tuple(enumerate(names)), "category")


def class_chart(state: RenderState, p: Array) -> Chart:
    """A bar for each class's probability."""
    colours = map(class_colour, state.snapshot.shown.split.labels)
    marks = [Bars(k, p[k], 0.7, colour=colour, alpha=0.8) for k, colour in enumerate(colours)]
    vertical = ChartAxis(maths(rf"p({state.letters.target}; \boldsymbol{{\eta}})"), (0.0, 1.06))
    return Chart(marks, class_axis(state), vertical, is_aligned=True)


def density_chart(state: RenderState, shown: FamilyState) -> Chart:
    if shown.other_shares is not None:
        p = shown.other_shares * (1 - shown.distribution.mean)
        p[shown.label] = shown.distribution.mean
        return class_chart(state, p)
    distribution, symbol = shown.distribution, letters_in(state).target
    family, mean, sd = distribution.family, distribution.mean, math.sqrt(distribution.variance)
    over = distributions.y_span(distribution, shown.etas)
    dispersion = shown.dispersion if state[NOISE] else None
    if dispersion and family.is_unbounded:  # closer, for the narrower density
        over = round(mean) - 3.0, round(mean) + 3.0
    y, p = distributions.density(distribution, over)
    marks = [masses(family, y, p)]
    tallest = 1.0 if family.is_binary else p.max()
    if dispersion:
        y, p = distributions.density(distribution, over, dispersion)
        marks.append(Line(y, p, width=1.5, dash="dash", label=tr("fitted")))
        tallest = max(tallest, p.max() if dispersion < 1 or family.is_unbounded else 0.0)
    top = 1.06 * round_step(max(tallest, 1e-300))
    marks.append(Rule(x=mean, colour=MEAN, label=tr("mean")))
    marks.append(
        Segments(
            mean - sd, top / 4, mean + sd, top / 4, colour=VARIANCE, width=3, label=tr("±1 sd")
        )
    )
    vertical = ChartAxis(maths(rf"p({symbol}; \eta)"), (0.0, top))
    return Chart(marks, target_axis(family, symbol, over), vertical, is_aligned=True)


def log_partition_chart(shown: FamilyState) -> Chart:
    distribution, (low, high) = shown.distribution, shown.etas
    eta, heights = distributions.log_partition_curve(distribution.family, shown.etas)
    least, most = heights.min(), heights[eta <= high].max()
    far = distribution.eta + (high - low) * np.array([-0.3, 0.3])
    # The parabola is a picture of A only nearby, and exp and ln bend away from it soonest.
    limit = 1.0 if distribution.family.is_count else 0.25 * (high - low)
    limit = -0.9 * distribution.eta if distribution.family.has_negative_eta else limit
    near = distribution.eta + limit * np.linspace(-1, 1, 21)
    here = maths(f"{eta_latex(shown)} = {two_decimals(distribution.eta)}")
    marks = [
        Line(eta, heights, width=1.5),
        Line(
            near,
            distributions.taylor(distribution, near, 2),
            colour=VARIANCE,
            width=3.0,
            label=tr("curvature"),
        ),
        Line(far, distributions.taylor(distribution, far, 1), colour=MEAN, label=tr("slope")),
        Dots(distribution.eta, distribution.log_partition, 6, colour=ETA_COLOUR, label=here),
    ]
    margin = 0.04 * (high - low)
    horizontal = ChartAxis(maths(eta_latex(shown)), (low - margin, high + margin))
    vertical = ChartAxis(
        maths(r"A(\eta)"), (least - 0.18 * (most - least), most + 0.06 * (most - least))
    )
    drag = Drag(tr("Set η"), partial(set_eta, distribution.family, shown.etas))
    return Chart(marks, horizontal, vertical, drag=drag, is_aligned=True)


@cached_in_language
def _response_curves(family: Family, limit: float) -> list[Mark]:
    z, marks = limit * np.linspace(-1, 1, 61), list[Mark]()
    links = dict.fromkeys(each.link for each in (*families().values(), family))
    for link, colour in zip(links, cycle(LINK_COLOURS)):
        h, width = np.fmin(link.mean(z), 1e300), 3.0 if link is family.link else 1.0
        marks.append(Line(z, h, colour=colour, width=width, label=maths(link.latex.format("z"))))
    # The step is 1 at z = 0, where the sigmoid is a half.
    lower = Line(np.array([-limit, 0.0]), np.zeros(2), width=1.5)
    upper = Line(np.array([0.0, limit]), np.ones(2), width=1.5, label=tr("perceptron"))
    open_end = Dots(0, 0, 3.5, colour="background"), Dots(0, 0, 3, ring=1.3)
    return [*marks, lower, upper, *open_end, Dots(0, 1, 4)]


def response_chart(state: RenderState, shown: FamilyState) -> Chart:
    family, z, h = shown.distribution.family, shown.distribution.score, shown.distribution.mean
    limit = shown.etas[1] if family.is_canonical and not family.is_count else 4.0
    limit = limit if abs(z) <= limit else round_step(abs(z))
    curves = _response_curves(family, limit)
    marks = [*curves, Dots(z, h, 6, colour=ETA_COLOUR)]
    low = -0.3 if h >= -0.2 else -1.15 * round_step(min(max(-h, 1.0), TALLEST))
    high = 1.35 if h <= 1.25 else 1.1 * round_step(min(h, TALLEST))
    letters = letters_in(state)
    if not low < h < high:  # an arrow points to it
        edge, inward = (high, -0.25) if h > 0 else (low, 0.25)
        label = maths(f"{letters.prediction} = {number(h)}")
        marks.append(
            Arrow(
                (z, edge + inward * (high - low)),
                (z, edge),
                colour=ETA_COLOUR,
                label=label,
                label_share=0.5,
            )
        )
    name: str = maths(f"z = {letters.score()}" + r" = \eta" * family.is_canonical)
    if shown.label is not None and state.fit.problem.is_multiclass:  # η is no one class's score
        name = Notation(tr("$z$, the class's log odds"))
    elif letters.target == "v":  # the score is in the target's units, and η is not
        name = maths(r"z = \eta")
    horizontal = ChartAxis(name, (-1.02 * limit, 1.02 * limit))
    vertical = ChartAxis(
        Notation(tr("response ${prediction}$", prediction=letters.prediction)),
        (min(low, -0.08 * high), high),
    )
    drag = Drag(tr("Set the score"), partial(set_score, family, shown.etas))
    return Chart(marks, horizontal, vertical, drag=drag, is_aligned=True, fixed=len(curves))
