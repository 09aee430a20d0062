"""Θx → scores → exp → probabilities at one place, against the label of the point that is there."""

from functools import partial

import numpy as np

from glmviz.analysis import Job
from glmviz.analysis.notation.letters import TRANSPOSE
from glmviz.analysis.probing.probe import Scores, probe_of, scores_at
from glmviz.fitting import Setting
from glmviz.fitting.registry import MULTICLASS
from glmviz.plots.blocks import Block, Centred, ResponsiveLayout, Statistic, Statistics
from glmviz.plots.chart import Chart, ChartAxis
from glmviz.plots.class_tables import HEADER_HEIGHT, BarColumn, BarTable, Bracketed
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.marks import Dots, Line, Mark, Segments
from glmviz.plots.theme import SMALL, TITLE, class_colour
from glmviz.plots.ticks import round_step
from glmviz.plots.views.scores.product import Product, equation, worked_row
from glmviz.plots.views.view import (
    Need,
    Offer,
    View,
    caption,
    frame_units,
    in_words,
    need_blocks,
    need_points,
    place_of,
)
from glmviz.scene import choices
from glmviz.scene.columns import response_values
from glmviz.text import (
    Labels,
    Notation,
    chance,
    literal,
    maths,
    number,
    positive,
    shortened,
    spoken,
    tr,
    tr_noop,
    two_decimals,
)

_STAGES = {
    "all": tr_noop("Everything"),
    "scores": tr_noop("Scores"),
    "probabilities": tr_noop("Probabilities"),
    "loss": tr_noop("Cross-entropy"),
}
_SHOW = Setting(
    tr_noop("Show"),
    tr_noop("Every stage from the weights to the loss, or just one"),
    str,
    choices=Labels(_STAGES),
)
SHOW = Option("scores-show", _SHOW, "all")
_AT = {  # by the probe's name
    "cursor": tr_noop("At the cursor, {place}"),
    "probe": tr_noop("At the probe, {place}"),
    "first point": tr_noop("At the first point, {place}"),
}


def _shares(state: RenderState, scores: Scores) -> list[float] | None:
    """With trials, the shares of failures and of successes at the point, in place of a label."""
    if scores.row is None or state.scene.role != "trials":
        return None
    share = float(response_values(state.scene)[scores.row])
    return [1 - share, share]


def _columns(state: RenderState, scores: Scores, is_narrow: bool) -> list[BarColumn]:
    letters = state.symbols.letters
    z, exps, p = scores.scores.tolist(), scores.exps.tolist(), scores.probabilities.tolist()
    limit = round_step(min(max(2.0, *map(abs, z)), 1e300))
    top = 1.0 if scores.shift else round_step(max(2.0, *exps))
    exp_rule = maths(r"z_k - \max" if scores.shift else r"\exp z_k")
    p_words = maths("p_k") if is_narrow else tr("probability"), tr("÷ sum")
    z_rule = maths("z_k = " * (not is_narrow) + f"{letters.weights}_k{TRANSPOSE}{letters.features}")
    z_texts = [*map(two_decimals, z)]
    columns = [
        BarColumn(tr("score"), z_rule, z, z_texts, (-limit, limit)),
        BarColumn("exp", exp_rule, exps, [*map(positive, exps)], (0, top), has_arrow=True),
        BarColumn(*p_words, p, [*map(chance, p)], (0, 1), 1.2 - 0.3 * is_narrow, has_arrow=True),
    ]
    if scores.averaged is not None:
        p, rule = scores.averaged.tolist(), tr("mean") if is_narrow else tr("averaged")
        columns.append(BarColumn(tr("canvas"), rule, p, [*map(chance, p)], (0, 1), 0.9))
    if scores.row is None and state[SHOW] == "probabilities":
        return columns
    return [*columns, _label_column(state, scores)]


def _label_column(state: RenderState, scores: Scores) -> BarColumn:
    target = maths(f"{state.letters.target}_k")
    if shares := _shares(state, scores):
        return BarColumn(tr("share"), target, shares, [*map(two_decimals, shares)], (0, 1), 0.6)
    one_hot = [float(k == scores.label) for k in range(len(scores.scores))]
    texts = ["–" if scores.label is None else f"{each:.0f}" for each in one_hot]
    return BarColumn(tr("label"), target, one_hot, texts, (0, 1), 0.6)


def _label_vector(state: RenderState, scores: Scores) -> Bracketed | None:
    if scores.label is None and not _shares(state, scores):
        return None
    column, symbol = _label_column(state, scores), maths(rf"\mathbf{{{state.letters.target}}}")
    return Bracketed(symbol, column.heading, [[text] for text in column.texts])


def _loss(state: RenderState, scores: Scores) -> Statistics:
    if scores.row is None:
        return Statistics([Statistic(tr("No point here, so no cross-entropy"), "")])
    if shares := _shares(state, scores):
        return Statistics(
            [Statistic(tr("Cross-entropy for each trial"), number(float(scores.losses @ shares)))]
        )
    if scores.label is None:
        return Statistics([Statistic(tr("The fit has not met this point's class"), "")])
    name = literal(shortened(state.snapshot.shown.split.classes[scores.label], 12))
    label = Notation(tr("Cross-entropy") + rf" $-\ln p_{{\text{{{name}}}}}$")
    return Statistics([Statistic(label, number(scores.losses[scores.label]))])


def _place(state: RenderState, scores: Scores) -> str:
    place = tr(_AT[scores.probe.name], place=place_of(state, scores.probe))
    is_test = scores.row is not None and state.scene.points.test[scores.row]
    return Notation(tr("{place}: a test point.", place=place) if is_test else f"{place}.")


def _remarks(state: RenderState, scores: Scores) -> list[str]:
    remarks = []
    if state.fit.coefficients.ndim == 1:
        sigmoid = maths(rf"\sigma({state.letters.score()})")
        remarks.append(
            tr(
                "The first score is held at 0, so the second probability is {sigmoid}.",
                sigmoid=sigmoid,
            )
        )
    if scores.averaged is not None:
        remarks.append(
            tr(
                "Scores and cross-entropy use the mean weights. The canvas averages over the "
                "posterior, which moderates its probabilities."
            )
        )
    if not remarks and state[SHOW] != "loss":
        remarks.append(tr("Adding one number to every score changes no probability."))
    return [Notation(" ".join(remarks))] if remarks else []


def _loss_chart(state: RenderState, scores: Scores) -> Chart:
    labels, p, losses = state.snapshot.shown.split.labels, scores.probabilities, scores.losses
    own = scores.label
    worst = losses.max() if own is None else losses[own]
    top = round_step(min(max(5.0, 1.1 * worst), 1e300))
    heights = np.append(np.linspace(0, 5, 50), 1.1 * top)
    marks: list[Mark] = [Line(np.exp(-heights), heights, colour="muted", label=maths(r"-\ln p"))]
    if own is None:
        marks += [Dots(p[k], losses[k], 6, colour=class_colour(n)) for k, n in enumerate(labels)]
        name = tr("what each label would cost")
    else:
        x, y, colour = float(p[own]), float(losses[own]), class_colour(labels[own])
        marks.append(Segments([x, -1], [-top, y], x, y, colour=colour, width=1.0, dash="dash"))
        marks.append(Dots(x, y, 6, colour=colour))
        name = tr("cross-entropy")
    horizontal = ChartAxis(maths("p"), (-0.03, 1.03))
    return Chart(marks, horizontal, ChartAxis(name, (-0.04 * top, top)))


def _table(state: RenderState, scores: Scores, width: float, height: float) -> list[Block]:
    split, is_narrow = state.snapshot.shown.split, width < 400
    size = TITLE if width >= 560 and height >= 240 else SMALL
    names = [shortened(name, int(0.35 * width / size)) for name in split.classes]
    columns = _columns(state, scores, is_narrow)
    row_height = min((height - HEADER_HEIGHT * size) / len(names), 3.8 * size)
    table = BarTable(names, split.labels, columns, scores.label, row_height, size)
    return [Centred([table], width)]


class ScoresView(View):
    follows_cursor = follows_zoom = True
    aspect_ratio = 2.4

    def summary(self, state: RenderState) -> str:
        return tr("Point at the canvas")

    def description(self, state: RenderState, scores: Scores) -> str:
        classes = zip(state.snapshot.shown.split.classes, scores.probabilities, strict=True)
        chances = ", ".join(f"{name} {chance(p)}" for name, p in classes)
        loss = in_words(_loss(state, scores))
        return " ".join(
            [spoken(_place(state, scores)), tr("Probabilities: {chances}.", chances=chances), loss]
        )

    def need(self, state: RenderState) -> Need | None:
        model = state.model
        if model.is_classifier and model.has_likelihood:
            return need_points(state)
        scene = state.scene
        inputs = model.inputs if model.is_classifier else 2
        choose = partial(choices.choose_model, kind=MULTICLASS, inputs=inputs)
        offers: tuple[Offer, ...] = (Offer(tr("Use softmax regression"), choose),)
        # Only on a plain curve can a numeric response give way to classes.
        offers *= model.is_classifier or (
            scene.is_plain and not (scene.is_heat_map and len(scene.points))
        )
        if model.is_classifier:
            return Need(tr("The perceptron never turns its scores into probabilities."), offers)
        return Need(tr("This view needs a model that gives each class a probability."), offers)

    def options(self, state: RenderState) -> list[Option]:
        return [SHOW]

    def request(self, state: RenderState) -> Job:
        return Job(scores_at, state.snapshot, probe_of(state.scene, state.cursor), state.viewport)

    def draw(self, state: RenderState, scores: Scores) -> list[Block]:
        if not np.isfinite(scores.losses).all():
            return need_blocks(Need(tr("The scores here are too large for a computer to hold.")))
        show, classes, product = state[SHOW], len(scores.scores), Product.at(state, scores)
        place, units = caption(_place(state, scores)), frame_units(state)
        # Beside the table, the label would be there twice.
        label = _label_vector(state, scores) if show == "scores" else None
        height = 36 + 20 * classes
        shape = PanelShape(380 / (height + 50), min_size=(270, 34 + 16 * max(classes, 3)))
        matrices = equation(state, scores, product, label), shape
        if show == "scores":
            matrices = matrices[0], shape._replace(max_stretch=1.25 if len(product.phi) < 5 else 3)
            return [Figure([matrices], [*worked_row(state, scores, product), *units], [place])]
        shape = PanelShape(400 / (height + 70), priority=1, min_size=(290, height))
        table = ResponsiveLayout(partial(_table, state, scores)), shape
        notes = [place, *map(caption, _remarks(state, scores))]
        if show == "probabilities":
            return [Figure([table], notes=notes)]
        shape = PanelShape(2.0, min_size=(170, 110), share=0.36)
        panels = [table, (_loss_chart(state, scores), shape)]
        if show == "loss":
            return [Figure(panels, [_loss(state, scores)], notes)]
        return [Figure([matrices, *panels], [_loss(state, scores)], [*units, *notes])]


VIEW = ScoresView()
