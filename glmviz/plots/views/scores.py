"""Scores → exp → probabilities at one place, against the label of the point that is there."""

from functools import partial

import numpy as np

from glmviz.analysis.job import Job
from glmviz.analysis.probing.probe import place_in_words, probe_of
from glmviz.analysis.probing.scores import Scores, scores_at
from glmviz.fitting.registry import (
    KINDS,
    MULTICLASS,
)
from glmviz.plots.blocks import Block, Paragraph
from glmviz.plots.chart import Chart, ChartAxis
from glmviz.plots.class_tables import BarColumn, BarTable, symbols_of
from glmviz.plots.drawing import RenderState
from glmviz.plots.marks import Dots, Line, Mark, Segments
from glmviz.plots.responsive import ResponsiveLayout
from glmviz.plots.theme import class_colour
from glmviz.plots.ticks import round_step
from glmviz.plots.views.view import Need, Offer, View, caption, need_points
from glmviz.scene import choices
from glmviz.text.formatting import chance, positive, shortened, two_decimals
from glmviz.text.notation import Notation
from glmviz.text.numbers import number


def _columns(found: Scores, is_narrow: bool) -> list[BarColumn]:
    z, exps, p = found.scores.tolist(), found.exps.tolist(), found.probabilities.tolist()
    reach = round_step(min(max(2.0, *map(abs, z)), 1e300))
    top = 1.0 if found.shift else round_step(max(2.0, *exps))
    exp_rule = "z − max" if found.shift else Notation("exp z_{k}")
    p_words = ("p", "÷ sum") if is_narrow else ("probability", "exp ÷ sum")
    columns = [
        BarColumn(
            "score", Notation("z_{k} = θ_{k}ᵀφ"), z, [*map(two_decimals, z)], (-reach, reach)
        ),
        BarColumn("exp", exp_rule, exps, [*map(positive, exps)], (0, top), has_arrow=True),
        BarColumn(*p_words, p, [*map(chance, p)], (0, 1), 1.2 - 0.3 * is_narrow, has_arrow=True),
    ]
    if found.averaged is not None:
        p = found.averaged.tolist()
        columns.append(
            BarColumn(
                "canvas", "mean p" if is_narrow else "averaged", p, [*map(chance, p)], (0, 1), 0.9
            )
        )
    hot = [float(k == found.label) for k in range(len(z))]
    texts = ["–" if found.label is None else f"{each:.0f}" for each in hot]
    return [*columns, BarColumn("label", Notation("y_{k}"), hot, texts, (0, 1), 0.6)]


def _verdict(state: RenderState, found: Scores, letters: int) -> str:
    if found.row is None:
        return "No point here, so no cross-entropy."
    if found.label is None:
        return "The fit has not met this class: p = 0."
    name = shortened(state.snapshot.shown.split.classes[found.label], letters)
    return f"Cross-entropy = −ln p({name}) = {number(found.losses[found.label])}"


def _remarks(state: RenderState, found: Scores) -> str:
    remarks = []
    if state.fit.coefficients.ndim == 1:
        remarks.append("The first score is held at 0, so the second p is σ(θᵀφ).")
    if found.averaged is not None:
        remarks.append(
            "Scores and cross-entropy use the mean weights. The canvas averages over the "
            "posterior, which moderates its probabilities."
        )
    return " ".join(remarks or ["Adding one number to every score changes no probability."])


def _loss_chart(state: RenderState, found: Scores) -> Chart:
    labels, p, losses = symbols_of(state.snapshot.shown.split), found.probabilities, found.losses
    own = found.label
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


def _arrange(state: RenderState, found: Scores, width: float, height: float) -> list[Block]:
    split, count = state.snapshot.shown.split, len(found.scores)
    size = 16 if width >= 700 and height >= 450 else 12
    is_narrow = width < 360
    letters = 5 if is_narrow else int(0.33 * width / size)  # of a class's name
    place = f"At the {found.probe.name}, {place_in_words(state.scene, found.probe)}"
    if found.row is not None and state.scene.points.test[found.row]:
        place += ": a test point"
    verdict = Paragraph(_verdict(state, found, max(letters, 10)), size=size + 1, bold=True)
    spare = height - 4.2 * size - 8  # after the headings and the verdict
    before: list[Block] = []
    after: list[Block] = []
    if spare - 2 * size >= 13 * count:
        before, spare = [Paragraph(place, size=size)], spare - 2 * size
    if spare >= 19 * count + 220:
        after, spare = [caption(_remarks(state, found)), _loss_chart(state, found)], spare - 220
    symbols = symbols_of(split)
    names = [shortened(name, letters) for name in split.classes]
    row = min(spare / count, (4.2 if after else 5.5) * size)
    table = BarTable(names, symbols, _columns(found, is_narrow), found.label, row, size)
    return [*before, table, verdict, *after]


class ScoresView(View):
    follows_cursor = follows_zoom = True

    def need(self, state: RenderState) -> Need | None:
        model = state.model
        if model.is_classifier and model.has_likelihood:
            return need_points(state)
        offer = Offer(
            f"Use {KINDS[MULTICLASS].labels[2].lower()}",
            partial(choices.choose_model, kind=MULTICLASS, inputs=2),
        )
        if model.is_classifier:
            return Need("The perceptron never turns its scores into probabilities.", (offer,))
        return Need("This view needs a model that gives each class a probability.", (offer,))

    def request(self, state: RenderState) -> Job:
        return Job(scores_at, state.snapshot, probe_of(state.scene, state.cursor), state.viewport)

    def draw(self, state: RenderState, found: Scores) -> list[Block]:
        if not np.isfinite(found.losses).all():
            return [Paragraph("The scores here are too large for a computer to hold.", size=14)]
        says = "A good fit gives the label a high probability."
        return [caption(says, "Hover a point."), ResponsiveLayout(partial(_arrange, state, found))]


VIEW = ScoresView()
