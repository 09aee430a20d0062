"""The chain's links, each with its formula, its picture and its value."""

import math
from functools import partial

import numpy as np

from glmviz.analysis.data_space.places import held_value, value_on
from glmviz.analysis.probing import family as distributions
from glmviz.analysis.probing.chain import Chain, y_span
from glmviz.numerics.arrays import Array
from glmviz.plots.chart import Chart, ChartAxis, Drag, round_span
from glmviz.plots.drawing import RenderState
from glmviz.plots.marks import Dots, Line, Mark, Rule
from glmviz.plots.pipeline import Node
from glmviz.plots.theme import class_colour, coloured
from glmviz.plots.ticks import round_step
from glmviz.plots.views.chain.wording import INPUT, MEAN, SCORE, digits_for
from glmviz.plots.views.family import charts
from glmviz.plots.views.family.eta import class_name
from glmviz.plots.views.view import input_axis
from glmviz.scene import Scene
from glmviz.text import literal, maths, number, shortened, tr
from glmviz.text.notation import as_formula

ARROW = (r"\to",)


def _move_probe(y: float, scene: Scene, x: float, _: float) -> Scene:
    return scene.looking(probe=(x, y))


def _curves(state: RenderState, chain: Chain, curves: Array, here: Array, colour: str) -> Chart:
    """The scores or the predictions along the horizontal input, with a dot at the probe."""
    scene, labels = state.scene, state.snapshot.shown.split.labels
    axis, at = input_axis(scene, scene.shown[0]), chain.inputs[scene.shown[0]]
    levels = scene.inputs[scene.shown[0]].axis.levels
    colours = [colour] if len(curves) == 1 else map(class_colour, labels)
    marks: list[Mark] = [Rule(x=at, colour=INPUT, width=1.0, dash="dot")]
    for curve, value, own in zip(curves, here, colours, strict=True):
        marks.append(
            Dots(chain.x, curve, 3, colour=own) if levels else Line(chain.x, curve, colour=own)
        )
        marks.append(Dots(at, value, 5.5, colour=own))
    margin = 0.6 * bool(levels)
    axis = axis._replace(span=(chain.x[0] - margin, chain.x[-1] + margin))
    drag = Drag(
        tr("Move the probe"),
        partial(_move_probe, chain.probe.y),
        handles=np.array([[at, here[chain.own]]]),
        is_horizontal=True,
    )
    return Chart(marks, axis, ChartAxis(span=round_span([curves, here])), drag=drag)


def _by_class(state: RenderState, values: Array) -> list[str]:
    labels = map(class_colour, state.snapshot.shown.split.labels)
    return [coloured(own, number(value)) for own, value in zip(labels, values, strict=True)]


def _value(state: RenderState, chain: Chain, values: Array, colour: str) -> str:
    """The number; or each class's, if they are few, and otherwise the leader's."""
    if len(values) == 1:
        return coloured(colour, number(values[0], digits_for(state, values[0])))
    texts = _by_class(state, values)
    if len(texts) <= 3:
        return r",\; ".join(texts)
    name = class_name(state, chain.own)
    return as_formula(tr("{value} for {name}", value=maths(texts[chain.own]), name=name))


def _input(state: RenderState, chain: Chain) -> Node:
    scene = state.scene
    values = [
        value_on(column.axis, value, column.high - column.low)
        if scene.is_plain
        else held_value(shortened(name, 12), column, value)
        for name, column, value in zip(
            scene.input_names, scene.inputs, chain.inputs.tolist(), strict=True
        )
    ]
    is_number = scene.is_plain and not any(column.axis.is_date for column in scene.inputs)
    texts = [
        coloured(INPUT, each if is_number else rf"\text{{{literal(each)}}}") for each in values
    ]
    return Node((), tr("input"), state.letters.input, texts, width=52 if is_number else 120)


def _eta(state: RenderState, chain: Chain) -> Node:
    name, family = tr("natural parameter"), state.fit.problem.family
    eta = coloured(SCORE, r"\eta" if family else r"\eta_k")
    if family is None:
        return Node(ARROW, name, f"{eta} = z_k", _by_class(state, chain.z), width=70)
    if family.is_canonical:
        return Node(ARROW, name, f"{eta} = z", [_value(state, chain, chain.z, SCORE)], width=70)
    formula = family.eta_text.replace("ln", r"\ln").replace("h", r"e^z")
    value = coloured(SCORE, number(float(family.eta_of(chain.z)[0])))
    return Node(ARROW, name, f"{eta} = {formula}", [value], width=8.0 * len(family.eta_text) + 44)


def _distribution(state: RenderState, chain: Chain) -> Node:
    target, family = state.letters.target, state.fit.problem.family
    if family is None:
        chart = charts.class_chart(state, chain.h)
        chart.vertical, chart.is_aligned = chart.vertical._replace(label=""), False
        formula, value = rf"p({target}; \boldsymbol{{\eta}})", r"\propto \exp \eta_k"
        return Node(ARROW, tr("categorical distribution"), formula, [value], chart)
    distribution, h, dispersion = chain.distribution, float(chain.h[0]), chain.dispersion
    marks: list[Mark] = [Rule(x=h, colour=MEAN)]
    over, top, value = round_span([h]), 1.0, as_formula(tr("no spread to draw"))
    if distribution is not None:
        sd = math.sqrt(distribution.variance * (dispersion or 0.0))
        over = y_span(distribution, sd, state.fit.problem.frame.response)
        if dispersion:
            y, p = distributions.density(distribution, over, dispersion)
            marks.insert(0, charts.masses(family, y, p))
            top = (
                1.0
                if family.is_binary
                else round_step(float(np.fmax(np.fmin(p.max(), 1e300), 1e-300)))
            )
            mean = _value(state, chain, chain.h, MEAN)
            value = as_formula(tr("mean {mean}, sd {sd}", mean=maths(mean), sd=maths(number(sd))))
    chart = Chart(
        marks, charts.target_axis(family, target, over), ChartAxis(span=(0.0, 1.06 * top))
    )
    name, formula = tr("{family} distribution", family=family.label), rf"p({target}; \eta)"
    return Node(ARROW, name, formula, [value], chart, shorter=[formula])


def _prediction(state: RenderState, chain: Chain) -> Node:
    letters, family, is_single = state.letters, state.fit.problem.family, len(chain.h) == 1
    chart = _curves(state, chain, chain.h_curves, chain.h, MEAN)
    if state.model.is_classifier:
        chart.vertical = ChartAxis(span=(-0.06, 1.06))
    if family is not None:
        rule = family.link.latex.format("z")
    elif state.model.has_likelihood:
        rule = r"\mathrm{softmax}(\mathbf{z})"
    else:
        condition = r"z \geq 0" if is_single else as_formula(tr("$z_k$ leads"))
        rule = rf"1\{{{condition}\}}"
    formula = coloured(MEAN, f"{letters.prediction}({letters.input})") + f" = {rule}"
    name = tr("prediction: the mean") if state.model.has_likelihood else tr("prediction")
    return Node(ARROW, name, formula, [_value(state, chain, chain.h, MEAN)], chart)


def nodes(state: RenderState, chain: Chain) -> list[Node]:
    """The perceptron has no distribution, so its chain goes from the score to the prediction."""
    k = "k" * (len(chain.z) > 1)
    formula = coloured(SCORE, "z_k" if k else "z") + f" = {state.letters.score(k)}"
    chart = _curves(state, chain, chain.z_curves, chain.z, SCORE)
    score = Node(ARROW, tr("score"), formula, [_value(state, chain, chain.z, SCORE)], chart)
    middle = [_eta(state, chain), _distribution(state, chain)] if state.model.has_likelihood else []
    return [_input(state, chain), score, *middle, _prediction(state, chain)]
