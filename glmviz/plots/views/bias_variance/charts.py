"""The charts of the fits and of their errors, and the sum that goes under them."""

import math
from typing import NamedTuple

import numpy as np

from glmviz.analysis.sweeps.bias_variance import Decomposition
from glmviz.fitting import Model
from glmviz.plots.blocks import Statistic, Statistics
from glmviz.plots.chart import Chart, ChartAxis, round_span
from glmviz.plots.marks import Band, Line, Mark, Segments
from glmviz.plots.views import sweeping
from glmviz.scene import Source, generators
from glmviz.text import number, tr, tr_plural

BIAS, VARIANCE = "series2", "curve"  # the variance is that of the fits, so it has their colour
SHOWN = 20  # fits, as in PRML's figure


class Context(NamedTuple):
    """All that the picture takes from the scene. The points are not among it."""

    model: Model
    source: Source | None
    axes: tuple[ChartAxis, ChartAxis]
    is_partial: bool


def _decimals(value: float, digits: int) -> int:
    """The decimal places that show `value` to this many significant digits."""
    return digits - 1 - math.floor(math.log10(value)) if 0 < value < math.inf else 0


def error_sum(result: Decomposition) -> Statistics:
    """The terms of the error, rounded alike so that they add up as printed."""
    bias, variance, test = map(float, result.current)
    terms = {(tr("Bias²"), BIAS): bias, (tr("+ variance"), VARIANCE): variance}
    if result.hides_bias(result.current.variance):
        terms = {(tr("Bias² + variance"), "foreground"): bias + variance}
    terms[tr("+ noise"), "foreground"] = result.noise
    total = sum(terms.values())
    # Three digits of the total, or up to six where the noise would otherwise have under two.
    for_noise = min(_decimals(result.noise or total, 2), _decimals(total, 6))
    decimals = max(_decimals(total, 3), for_noise)
    rounded = {name: round(value, decimals) for name, value in terms.items()}

    def text(value: float) -> str:
        return f"{value:.{decimals}f}" if 0 < decimals < 7 else number(round(value, decimals), 7)

    items = [Statistic(name, text(value), colour) for (name, colour), value in rounded.items()]
    items.append(Statistic(tr("= total"), text(sum(rounded.values()))))
    return Statistics([*items, Statistic(tr("Test error"), text(test), "test")])


def two_terms(result: Decomposition, has_bias: bool = True) -> Statistics:
    """Bias² and variance alone. A bias² that the sampling error could pass for is left out."""
    bias, variance, _ = map(float, result.current)
    items = [Statistic(tr("Variance"), number(variance, 2), VARIANCE)]
    if has_bias and not result.hides_bias(result.current.variance):
        items.insert(0, Statistic(tr("Bias²"), number(bias, 2), BIAS))
    return Statistics(items)


def fits_chart(
    context: Context, result: Decomposition, has_fits: bool = True, has_mean: bool = True
) -> Chart:
    x, sets, source = result.x, len(result.fits), context.source
    assert source is not None
    marks: list[Mark] = []
    if has_mean:
        mean = result.fits.mean(axis=0)
        marks.append(Band(x, mean, result.truth, colour=BIAS, alpha=0.14))  # the bias
    if has_fits:
        shown, stride = result.fits[:SHOWN], 1 + len(x) // 200
        label = tr("{count} of the fits", count=len(shown)) if sets > SHOWN else tr("fits")
        x_shown, shown, alpha = x[::stride], shown[:, ::stride], 0.25 if has_mean else 0.45
        marks.append(Line(x_shown, shown, colour="curve", width=1.0, alpha=alpha, label=label))
    if has_mean:
        marks.append(Line(x, mean, colour="curve", width=3.0, label=tr("average fit")))
    marks.append(Line(x, result.truth, colour="truth", dash="dash", label=tr("truth")))
    # Set by the truth alone, so that the fits are seen to spread as the setting changes.
    margin = max(1.5 * math.sqrt(result.noise), 0.15 * np.ptp(result.truth))
    floor = -np.inf if context.model.is_linear_regression else 0.0
    span = round_span([np.maximum(result.truth - margin, floor), result.truth + margin])
    axes = (
        context.axes[0]._replace(span=generators.extent_of(source)),
        context.axes[1]._replace(span=span),
    )
    return Chart(
        marks,
        *axes,
        tr_plural(
            "{sets} data sets of {count:,} point",
            "{sets} data sets of {count:,} points",
            source.size,
            sets=sets,
        ),
    )


def error_chart(context: Context, result: Decomposition) -> Chart:
    parameter, places, (bias, variance, test) = result.parameter, result.places, result.swept
    place = parameter.place_of(context.model)
    best = int(np.nan_to_num(bias + variance, nan=np.inf).argmin())
    near: tuple[float, float] | None = None
    least = test[best]
    if context.is_partial:  # the best may be anywhere
        near = (parameter.low, parameter.high) if parameter.is_log else None
        least = np.fmin(least, result.current.test)
    elif parameter.is_log:  # only the range about the best, where bias and variance trade
        near = sweeping.span_including(parameter, places[best] - 4, places[best] + 3, place)
    horizontal = sweeping.axis_of(parameter, near)
    curves = np.array([bias, variance, bias + variance, test])
    curves[0, result.hides_bias(variance)] = np.nan
    if not parameter.is_log and np.fmax.reduce(test) > 100 * least > 1e-12 * test[0]:
        # Large models are wrong by powers of ten, so the axis is logarithmic. It would magnify
        # the sampling error in a small bias², so that line stops sooner.
        curves[0, np.logical_or.accumulate(bias < 3 * variance / len(result.fits))] = np.nan
        curves, middle = np.log10(curves), round(math.log10(least))
        span = middle - 2.3, middle + 4.3
        ticks = sweeping.power_ticks(*span)
    else:
        simplest, ticks = test[-1 if parameter.is_log else 0], None
        span = round_span([0.0, np.fmin(np.fmax(simplest, 1.5 * least), 3 * least)])
    marks: list[Mark] = [
        *sweeping.marker(parameter, place, span),
        *[_noise(place, result)] * (ticks is None and math.isfinite(place)),
        Line(places, curves[0], colour=BIAS, label=tr("bias²")),
        Line(places, curves[1], colour=VARIANCE, label=tr("variance")),
        Line(
            places, curves[2], colour="muted", width=1.5, dash="dash", label=tr("bias² + variance")
        ),
        Line(places, curves[3], colour="test", label=tr("test error")),
    ]
    vertical = ChartAxis(tr("squared error"), span, ticks)
    return Chart(marks, horizontal, vertical, drag=sweeping.parameter_drag(parameter, "errors"))


def _noise(place: float, result: Decomposition) -> Mark:
    """The gap, at the canvas's model, between the test error and the terms that it can change."""
    bias, variance, test = map(float, result.current)
    return Segments(
        place, bias + variance, place, test, colour="muted", width=4.0, label=tr("noise")
    )
