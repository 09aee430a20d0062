"""The step and the sigmoid σ(kz) on one plot, with a classifier's points at their scores."""

from functools import partial

import numpy as np

from glmviz.analysis import Job
from glmviz.analysis.probing.family import doubled
from glmviz.analysis.probing.log_odds import ScoredPoints, scored_points
from glmviz.analysis.probing.probe import probe_of
from glmviz.fitting.setting import Setting, log_setting
from glmviz.models.logistic_regression import sigmoid
from glmviz.plots.blocks import Block, Statistic, Statistics
from glmviz.plots.chart import Chart, ChartAxis
from glmviz.plots.drawing import Option, RenderState, switch
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.marks import NO_CLASS, Dots, Line, Mark, Segments, Symbols, Text
from glmviz.plots.views.family.eta import class_name, needs_naming
from glmviz.plots.views.view import View, caption, in_words
from glmviz.text import Notation, chance, maths, number, shortened, tr, tr_in, tr_noop, two_decimals

_HELP = tr_noop("What multiplies the score: a large one hardens the sigmoid into the step")
_HARDNESS = log_setting(tr_noop("Hardness"), _HELP, (1e-3, 1e6), (0.1, 100), symbol="k")
HARDNESS = Option("sigmoid-hardness", _HARDNESS, 1.0)
_LIKELIHOOD_HELP = tr_noop(
    "Join each point to the sigmoid, and give the log-likelihood of the labels"
)
LIKELIHOOD = switch("sigmoid-likelihood", tr_noop("Likelihood"), _LIKELIHOOD_HELP, False)
MAX_POINTS = 1000  # more would only hide each other
HEIGHTS = (0.0, "0"), (0.5, "½"), (1.0, "1")


def _classes(state: RenderState) -> tuple[str, ...]:
    """The classes' names, if the fit tells at least two apart."""
    is_fitted = state.model.is_classifier and state.has_fit
    return tuple(state.snapshot.shown.split.classes) if is_fitted else ()


def _class_option(state: RenderState) -> Option:
    names = {str(k): shortened(name, 20) for k, name in enumerate(_classes(state))}
    setting = Setting(tr("Class"), tr("The class that is set against the rest"), str, choices=names)
    return Option("sigmoid-class", setting, "0")


def _own_class(state: RenderState) -> int:
    return 1 if len(_classes(state)) == 2 else int(state[_class_option(state)])


def _statistics(state: RenderState, points: ScoredPoints | None) -> list[Statistics]:
    if not (points and state[LIKELIHOOD]):
        return []
    value = number(points.log_likelihood(state[HARDNESS]), 4)
    return [Statistics([Statistic(Notation(tr(r"Log-likelihood $\ell$")), value, "step")])]


def _step(limit: float) -> list[Mark]:
    """It is wide and pale, so that it still shows where the sigmoid lies on it."""
    half = partial(Line, colour="outline", width=9.0)
    lines = half(np.array([-limit, 0.0]), np.zeros(2)), half(np.array([0.0, limit]), np.ones(2))
    return [
        *lines,
        Text(
            0.97 * limit,
            1,
            tr_in("the step function", "step"),
            (1, 1.35),
            bold=True,
            colour="secondary",
        ),
    ]


def _name(k: float, limit: float) -> Mark:
    """The sigmoid's name, above its left end, away from the points' sticks and the other labels."""
    text = Notation(tr("sigmoid {formula}", formula=maths(rf"\sigma({number(k) * (k != 1)} z)")))
    h = float(sigmoid(np.array(-0.4 * k * limit)))
    return Text(-0.97 * limit, h, text, (0, 1.35), bold=True, colour="curve")


def _at_zero(is_labelled: bool) -> list[Mark]:
    """Where the two differ, however hard the sigmoid is."""
    one, half = (
        (Notation(tr("1 at $z = 0$")), Notation(tr("½ at $z = 0$"))) if is_labelled else ("", "")
    )
    return [
        Dots(0, 0, 5, colour="background"),
        Dots(0, 0, 5, ring=1.5, colour="secondary"),
        Dots(0, 1, 5.5, colour="secondary", label=one),
        Dots(0, 0.5, 5.5, colour="curve", label=half),
    ]


def _point_marks(state: RenderState, points: ScoredPoints) -> list[Mark]:
    k, some = state[HARDNESS], slice(None, None, -(-len(points.z) // MAX_POINTS))
    z, y, style = points.z[some], points.y[some], NO_CLASS
    sticks = Segments(z, y, z, sigmoid(k * z), colour="step", width=1.5)
    marks: list[Mark] = [sticks] * state[LIKELIHOOD]
    if state.scene.has_labels:  # they keep the colours and shapes that they have on the canvas
        labels = np.array(state.snapshot.shown.split.labels)
        style = labels[state.fit.data.y[some].astype(int)]
    marks.append(Symbols(style, z, y, scale=0.85))
    if (at := points.probe_z) is not None:
        p = float(sigmoid(np.array([k * at]))[0])
        label = Notation(
            tr("{probability} at $z = {at}$", probability=chance(p), at=two_decimals(at))
        )
        marks.append(Dots(at, p, 6, colour="probe", label=label))
    return marks


def _score_name(state: RenderState) -> str:
    if not _classes(state):
        return Notation(tr("score $z$"))
    if state.fit.coefficients.ndim == 1:
        return Notation(tr("score $z = {letters}$", letters=state.letters.score()))
    if state.model.has_likelihood:
        return Notation(tr("$z$, the class's log odds"))
    return Notation(tr("$z$, the class's lead in score"))


def _label_name(state: RenderState) -> str:
    if not _classes(state):
        return ""
    target, own = state.letters.target, _own_class(state)
    if not needs_naming(state, own):
        return Notation(tr("label ${target}$", target=target))
    return Notation(
        tr(
            "label ${target}$, which is 1 for class {name}",
            target=target,
            name=class_name(state, own),
        )
    )


def _notes(state: RenderState, points: ScoredPoints | None) -> list[str]:
    if points is None:
        return [tr("With two classes on the canvas, their points stand here at their scores.")]
    notes = []
    if state.fit.has_covariance:
        notes.append(tr("The scores use the posterior's mean weights."))
    if len(points.z) > MAX_POINTS:
        notes.append(tr("Only some of the points are drawn."))
    return notes


class SigmoidView(View):
    follows_cursor = True

    def summary(self, state: RenderState) -> str:
        return (
            tr("Each point stands at its score")
            if _classes(state)
            else tr("One hardens into the other")
        )

    def description(self, state: RenderState, points: ScoredPoints | None) -> str:
        said = map(in_words, _statistics(state, points))
        return " ".join(
            [tr("The sigmoid's hardness is {hardness}.", hardness=number(state[HARDNESS])), *said]
        )

    def options(self, state: RenderState) -> list[Option]:
        count = len(_classes(state))
        return [HARDNESS] + [LIKELIHOOD] * (count > 0) + [_class_option(state)] * (count > 2)

    def request(self, state: RenderState) -> Job | None:
        if not _classes(state):
            return None
        probe = probe_of(state.scene, state.cursor)
        probe = probe if probe and probe.row is None else None  # the first point needs no mark
        return Job(scored_points, state.snapshot.shown, _own_class(state), probe)

    def draw(self, state: RenderState, points: ScoredPoints | None) -> list[Block]:
        k = state[HARDNESS]
        farthest = np.nan_to_num(np.abs(points.z)).max(initial=0.0) if points else 0.0
        limit = 1.04 * doubled(4.0, min(float(farthest), 1e100), steps=2)
        z = np.union1d(np.linspace(-limit, limit, 41), np.linspace(-7, 7, 57) / k).clip(
            -limit, limit
        )
        curve = Line(z, sigmoid(k * z), colour="curve", width=3.0)
        marks = [
            *_step(limit),
            curve,
            *(_point_marks(state, points) if points else []),
            *_at_zero(not (points and state[LIKELIHOOD])),
            _name(k, limit),
        ]
        horizontal = ChartAxis(_score_name(state), (-limit, limit))
        vertical = ChartAxis(_label_name(state), (-0.12, 1.2), HEIGHTS)
        panel = Chart(marks, horizontal, vertical), PanelShape(4.0, max_stretch=4)
        return [Figure([panel], _statistics(state, points), [*map(caption, _notes(state, points))])]


VIEW = SigmoidView()
