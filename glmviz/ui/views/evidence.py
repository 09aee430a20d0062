"""The log evidence and the errors against the model's size. A click chooses that size."""

from functools import partial

import numpy as np

from glmviz.analysis import sweeps
from glmviz.analysis.model_sizes import Comparison, compare_sizes
from glmviz.models.data import Array
from glmviz.scene import choices
from glmviz.ui.drawing.blocks import Block
from glmviz.ui.drawing.chart import Chart, ChartAxis, round_span
from glmviz.ui.drawing.marks import Dots, Line, Mark
from glmviz.ui.drawing.roomwise import Roomwise
from glmviz.ui.presenter import Moment
from glmviz.ui.scheduler import Job
from glmviz.ui.views import sweeping
from glmviz.ui.views.view import Need, Offer, View, caption, is_noise_set, need_points


class EvidenceView(View):
    def need(self, now: Moment) -> Need | None:
        return need_points(now)

    def offers(self, now: Moment) -> tuple[Offer, ...]:
        offers = sweeping.offer_test_points(now)
        if is_noise_set(now.model):
            tune = partial(choices.set_model, alpha=None, beta=None)
            return offers or (Offer("Let the evidence choose α and β", tune),)
        return offers

    def request(self, now: Moment) -> Job:
        knob = sweeps.size_knob(now.model)
        return Job(compare_sizes, sweeps.without(now.scene, knob), knob)

    def draw(self, now: Moment, found: Comparison) -> list[Block]:
        return [Roomwise(partial(_arrange, now, found))]


def _is_rising(found: Comparison) -> bool:
    """The largest size has the most evidence, so the peak, if any, is off the chart."""
    return bool(np.nanargmax(found.log_evidence) == len(found.sizes) - 1)


def _arrange(now: Moment, found: Comparison, width: float, height: float) -> list[Block]:
    if np.isnan(found.log_evidence).all():
        why = "" if now.model.has_likelihood else "A perceptron has no evidence. "
        says = caption(f"{why}Rings mark the least error on unseen points.", "Click a size.")
        return [says, _errors(now, found, False)]
    is_misled = is_noise_set(now.model) and _is_rising(found)
    warning = " Too high a β takes noise for detail." if is_misled else ""
    says = caption(f"Rings mark the best sizes.{warning}", "Click to choose one.")
    is_short = height < sweeping.SHORT
    evidence, errors = _evidence(now, found, is_short), _errors(now, found, is_short)
    return [says, *(sweeping.side_by_side(evidence, errors) if is_short else [evidence, errors])]


def _ring(sizes: Array, values: Array, best: int, colour: str, label: str = "") -> Mark:
    return Dots(sizes[best], values[best], 6.0, ring=2, colour=colour, label=label)


def _evidence(now: Moment, found: Comparison, is_narrow: bool) -> Chart:
    knob, sizes, values = found.knob, found.sizes, found.log_evidence
    best = int(np.nanargmax(values))
    # A hopeless model leaves by the bottom, or the peak could not be seen.
    floor = values[best] - max(5 * (values[best] - np.nanpercentile(values, 25)), 20)
    span = round_span([np.maximum(values, floor)])
    top = "still rising" if _is_rising(found) else "peak"
    ring = _ring(sizes, values, best, "truth", f"{top} at {sizes[best]:.0f}")
    is_level = values[best] - np.nanmin(values) < 0.01  # every size takes the points for noise
    marks = [
        *sweeping.marker(knob, knob.place_of(now.model), span[1]),
        Line(sizes, values, label=found.evidence_name),
        *([] if is_narrow or len(sizes) > 25 else [Dots(sizes, values, 3.5)]),
        *([] if is_level else [ring]),
    ]
    up = ChartAxis("log evidence" if is_narrow else found.evidence_axis, span)
    return Chart(
        marks, sweeping.axis_of(knob, is_narrow), up, drag=sweeping.turning(knob, "evidence")
    )


def _errors(now: Moment, found: Comparison, is_narrow: bool) -> Chart:
    knob, sizes = found.knob, found.sizes
    span = sweeping.error_span(found.train, found.test, found.left_out)
    marks = sweeping.marker(knob, knob.place_of(now.model), span[1])
    marks.append(Line(sizes, found.train, colour="train", label="training"))
    for errors, colour, name in (
        (found.test, "test", found.test_name),
        (found.left_out, "step", found.left_out_name),
    ):
        if not np.isnan(errors).all():
            marks.append(Line(sizes, errors, colour=colour, label=name))
            least = errors <= np.nanmin(errors) * 1.0001  # of sizes that tie, the smallest wins
            marks.append(_ring(sizes, errors, int(least.argmax()), colour))
    up = ChartAxis(sweeps.error_name(now.model), span)
    return Chart(
        marks, sweeping.axis_of(knob, is_narrow), up, drag=sweeping.turning(knob, "errors")
    )


VIEW = EvidenceView()
