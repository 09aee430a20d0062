"""Scores → exp → probabilities at one place, against the label of the point that is there."""

from functools import partial

import numpy as np

from glmviz.analysis import Job
from glmviz.analysis.probing.probe import Scores, place_in_words, probe_of, scores_at
from glmviz.fitting.registry import KINDS, MULTICLASS
from glmviz.plots.blocks import Block, Paragraph, ResponsiveLayout
from glmviz.plots.chart import Chart, ChartAxis
from glmviz.plots.class_tables import BarColumn, BarTable, symbols_of
from glmviz.plots.drawing import RenderState
from glmviz.plots.marks import Dots, Line, Mark, Segments
from glmviz.plots.theme import class_colour
from glmviz.plots.ticks import round_step
from glmviz.plots.views.view import Need, Offer, View, caption, need_points
from glmviz.scene import choices
from glmviz.text import Notation, chance, number, positive, shortened, two_decimals


def _columns(scores: Scores, is_narrow: bool) -> list[BarColumn]:
    z, exps, p = scores.scores.tolist(), scores.exps.tolist(), scores.probabilities.tolist()
    limit = round_step(min(max(2.0, *map(abs, z)), 1e300))
    top = 1.0 if scores.shift else round_step(max(2.0, *exps))
    exp_rule = "z − max" if scores.shift else Notation("exp z_{k}")
    p_words = ("p", "÷ sum") if is_narrow else ("probability", "exp ÷ sum")
    z_rule, z_texts = Notation("z_{k} = θ_{k}ᵀφ"), [*map(two_decimals, z)]
    columns = [
        BarColumn("score", z_rule, z, z_texts, (-limit, limit)),
        BarColumn("exp", exp_rule, exps, [*map(positive, exps)], (0, top), has_arrow=True),
        BarColumn(*p_words, p, [*map(chance, p)], (0, 1), 1.2 - 0.3 * is_narrow, has_arrow=True),
    ]
    if scores.averaged is not None:
        p, rule = scores.averaged.tolist(), "mean p" if is_narrow else "averaged"
        columns.append(BarColumn("canvas", rule, p, [*map(chance, p)], (0, 1), 0.9))
    one_hot = [float(k == scores.label) for k in range(len(z))]
    texts = ["–" if scores.label is None else f"{each:.0f}" for each in one_hot]
    return [*columns, BarColumn("label", Notation("y_{k}"), one_hot, texts, (0, 1), 0.6)]


def _loss_text(state: RenderState, scores: Scores, letters: int) -> str:
    if scores.row is None:
        return "No point here, so no cross-entropy."
    if scores.label is None:
        return "The fit has not met this class: p = 0."
    name = shortened(state.snapshot.shown.split.classes[scores.label], letters)
    return f"Cross-entropy = −ln p({name}) = {number(scores.losses[scores.label])}"


def _remarks(state: RenderState, scores: Scores) -> str:
    remarks = []
    if state.fit.coefficients.ndim == 1:
        remarks.append("The first score is held at 0, so the second p is σ(θᵀφ).")
    if scores.averaged is not None:
        remarks.append(
            "Scores and cross-entropy use the mean weights. The canvas averages over the "
            "posterior, which moderates its probabilities."
        )
    return " ".join(remarks or ["Adding one number to every score changes no probability."])


def _loss_chart(state: RenderState, scores: Scores) -> Chart:
    labels, p, losses = symbols_of(state.snapshot.shown.split), scores.probabilities, scores.losses
    own = scores.label
    worst = losses.max() if own is None else losses[own]
    top = round_step(min(max(5.0, 1.1 * worst), 1e300))
    heights = np.append(np.linspace(0, 5, 50), 1.1 * top)
    marks: list[Mark] = [Line(np.exp(-heights), heights, colour="muted")]
    if own is None:
        marks += [Dots(p[k], losses[k], 6, colour=class_colour(n)) for k, n in enumerate(labels)]
        title = "What each label would cost here"
    else:
        x, y, colour = float(p[own]), float(losses[own]), class_colour(labels[own])
        marks.append(Segments([x, -1], [-top, y], x, y, colour=colour, width=1.5, dash="dash"))
        marks.append(Dots(x, y, 7, colour=colour))
        title = "Being sure and wrong costs most"
    horizontal = ChartAxis("probability given to the label", (-0.03, 1.03))
    return Chart(marks, horizontal, ChartAxis("cross-entropy, −ln p", (-0.04 * top, top)), title)


def _arrange(state: RenderState, scores: Scores, width: float, height: float) -> list[Block]:
    split, count = state.snapshot.shown.split, len(scores.scores)
    size = 16 if width >= 700 and height >= 450 else 12
    is_narrow = width < 360
    letters = 5 if is_narrow else int(0.33 * width / size)  # of a class's name
    place = f"At the {scores.probe.name}, {place_in_words(state.scene, scores.probe)}"
    if scores.row is not None and state.scene.points.test[scores.row]:
        place += ": a test point"
    loss = Paragraph(_loss_text(state, scores, max(letters, 10)), size=size + 1, bold=True)
    spare = height - 4.2 * size - 8  # after the headings and the loss
    before: list[Block] = []
    after: list[Block] = []
    if spare - 2 * size >= 13 * count:
        before, spare = [Paragraph(place, size=size)], spare - 2 * size
    if spare >= 19 * count + 220:
        after, spare = [caption(_remarks(state, scores)), _loss_chart(state, scores)], spare - 220
    symbols = symbols_of(split)
    names = [shortened(name, letters) for name in split.classes]
    row = min(spare / count, (4.2 if after else 5.5) * size)
    table = BarTable(names, symbols, _columns(scores, is_narrow), scores.label, row, size)
    return [*before, table, loss, *after]


class ScoresView(View):
    follows_cursor = follows_zoom = True

    def need(self, state: RenderState) -> Need | None:
        model = state.model
        if model.is_classifier and model.has_likelihood:
            return need_points(state)
        choose = partial(choices.choose_model, kind=MULTICLASS, inputs=2)
        offer = Offer(f"Use {KINDS[MULTICLASS].labels[2].lower()}", choose)
        if model.is_classifier:
            return Need("The perceptron never turns its scores into probabilities.", (offer,))
        return Need("This view needs a model that gives each class a probability.", (offer,))

    def request(self, state: RenderState) -> Job:
        return Job(scores_at, state.snapshot, probe_of(state.scene, state.cursor), state.viewport)

    def draw(self, state: RenderState, scores: Scores) -> list[Block]:
        if not np.isfinite(scores.losses).all():
            return [Paragraph("The scores here are too large for a computer to hold.", size=14)]
        text = "A good fit gives the label a high probability."
        return [caption(text, "Hover a point."), ResponsiveLayout(partial(_arrange, state, scores))]


VIEW = ScoresView()
