"""Least squares as the projection of the targets onto the span of Φ's columns. PRML figure 3.2."""

import math
from functools import lru_cache, partial

import numpy as np

from glmviz.analysis import Job
from glmviz.analysis.notation.terms import Naming
from glmviz.analysis.three_d.projection import DIMENSIONS, Section, section
from glmviz.fitting import Setting
from glmviz.models.bases import Basis
from glmviz.models.bases.scale import Scale
from glmviz.plots.blocks import Block, Centred, Formula, ResponsiveLayout, Row
from glmviz.plots.drawing import Option, RenderState, switch
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.layers.point_names import point_names
from glmviz.plots.theme import HEADING, TITLE
from glmviz.plots.three_d.camera import Camera
from glmviz.plots.three_d.chart import Diagram3D
from glmviz.plots.three_d.options import camera_options
from glmviz.plots.views.input_units import input_units
from glmviz.plots.views.linear_only import need_linear_regression
from glmviz.plots.views.projection import text
from glmviz.plots.views.projection.diagram import Picture
from glmviz.plots.views.projection.names import Names
from glmviz.plots.views.view import (
    Need,
    View,
    caption,
    need_blocks,
    need_points,
)
from glmviz.text import Labels, maths, spoken, tr, tr_noop

_SHOW = Setting(
    tr_noop("Show"),
    tr_noop(
        "The targets as one vector, the fits that the weights can reach, or the nearest of those"
    ),
    str,
    choices=Labels(
        {
            "targets": tr_noop("Targets"),
            "span": tr_noop("Span"),
            "projection": tr_noop("Projection"),
        }
    ),
)
SHOW = Option("projection-show", _SHOW, "projection")
_HELP = tr_noop(
    "Measure from the mean target, which shows more when the targets are all far from 0"
)
ABOUT_MEAN = switch("projection-about-mean", tr_noop("About the mean"), _HELP, False)
CAMERA = AZIMUTH, ELEVATION = camera_options("projection")
OVERFLOW = tr_noop("These numbers are too large to draw.")
TEXT_WIDTH = 250  # unscaled pixels, beside the diagram
LOW = 190  # the height under which only one line of numbers is always shown


def _has_axes(state: RenderState) -> bool:
    return len(state.snapshot.best.fit.data) <= DIMENSIONS


def _is_about_mean(state: RenderState) -> bool:
    return state[ABOUT_MEAN] and not _has_axes(state)


def _first_camera(state: RenderState) -> Camera:
    """One that sees the triangle from the side. It ignores the targets, which a drag changes."""
    if _has_axes(state):  # none of them is seen end on
        if state[SHOW] == "targets":
            return Camera(280, 8)
        return Camera(287, 24) if state.fit.problem.basis.size > 1 else Camera(325, 10)
    return Camera(20, 22)  # the least-squares fit lies along the section's first direction


def _rounded_down(value: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(value) + 1e-9)
    return power * max(step for step in (1, 2, 5) if step * power <= value * (1 + 1e-6))


@lru_cache(maxsize=4)
def _factors(basis: Basis, unit: float) -> list[float]:
    """For each of the first columns, a round number that brings its entries to `unit` or less.

    They depend on the frame and not on the points, so that none changes during a drag.
    """
    ends = [
        (s.to_data(np.array([-1, 1])) if isinstance(s, Scale) else np.zeros(2))
        for s in basis.scales
    ]
    sizes = np.abs(basis.design(np.transpose(ends))[:, :DIMENSIONS]).max(axis=0)
    return [_rounded_down(unit / size) for size in sizes.clip(1, 1e100).tolist()]


def _picture(state: RenderState, found: Section) -> Picture:
    problem, about_mean = state.snapshot.best.fit.problem, _is_about_mean(state)
    centre, half = problem.frame.response
    factors = _factors(problem.basis, half if about_mean else max(half, abs(centre)))
    root = r"\sqrt{r} \, " * bool(state.scene.role)
    return Picture(
        found,
        Names.of(state.letters, about_mean),
        [root + name for name in point_names(state)],
        factors[: len(found.columns)],
        factors[0] * math.sqrt(problem.data.total_weight),
        state[SHOW],
    )


def _formulae(picture: Picture) -> tuple[list[str], list[str]]:
    """The vectors' entries, and Pythagoras's equation."""
    return text.entries(picture), [*text.pythagoras(picture)] * (picture.show == "projection")


def _arranged(state: RenderState, picture: Picture, width: float, height: float) -> list[Block]:
    """The text stands beside the diagram if there is room, since the diagram needs the height."""
    is_large = height > 240 and width > 400
    camera = CAMERA.camera_in(state.scene, _first_camera(state))
    diagram = Diagram3D(partial(picture.marks, is_large=is_large), camera, CAMERA.store)
    entries, equation = _formulae(picture)
    shown = [caption(each) for each in [text.what_is_shown(state, picture)] if each]
    notes: list[Block] = [*map(caption, text.notes(state, picture))]
    if picture.show != "targets":
        basis = state.fit.problem.basis
        drawn = (n for term in basis.terms[: len(picture.factors)] for n in term.inputs)
        notes += input_units(basis, Naming.of(state.scene), drawn)
    if width - TEXT_WIDTH > 1.5 * height and is_large:
        blocks = [
            Formula(latex, size=HEADING)
            for latex in (*entries, *[""] * bool(entries and equation), *equation)
        ]
        side = Centred([*blocks, *shown, *notes])
        side.stretch = TEXT_WIDTH / (width - TEXT_WIDTH)
        return [Row([diagram, side])]
    row = [r" \qquad ".join(entries)] * bool(entries)
    lines = [r" \qquad ".join(equation)] if equation and is_large else equation or row
    line = partial(Formula, size=HEADING if is_large else TITLE, align=0.5)
    heading = [*map(line, row if is_large else [])] * bool(equation)
    if height < LOW:  # more text would leave no room for the diagram
        heading, lines = [*map(line, lines[:-1])], lines[-1:]
        shown, notes = [], [*shown, *notes]
    return [
        Figure(
            [(diagram, PanelShape(1.7, max_stretch=1.5))],
            [*map(line, lines), *shown],
            notes,
            heading,
        )
    ]


class ProjectionView(View):
    aspect_ratio = 1.6

    def summary(self, state: RenderState) -> str:
        return tr("Drag to turn it, and double-click to turn it back")

    def description(self, state: RenderState, result: Section | None) -> str:
        if result is None:
            return tr(OVERFLOW)
        picture = _picture(state, result)
        entries, equation = _formulae(picture)
        sentences = [f"{spoken(maths(latex))}." for latex in (*entries, *equation)]
        sentences += map(spoken, [text.what_is_shown(state, picture), *text.notes(state, picture)])
        return " ".join(
            [*filter(None, sentences), tr("The arrow keys turn it, and Home turns it back.")]
        )

    def need(self, state: RenderState) -> Need | None:
        if state.model.is_linear_regression:
            return need_points(state)
        sentence = tr("Only linear regression's fitted values lie in the span of the basis.")
        return need_linear_regression(state.scene, sentence)

    def options(self, state: RenderState) -> list[Option]:
        return [SHOW] if _has_axes(state) else [SHOW, ABOUT_MEAN]

    def request(self, state: RenderState) -> Job:
        snapshot = state.snapshot  # sequential learning has met only some of the best fit's points
        return Job(section, snapshot.shown, snapshot.best.fit.data, _is_about_mean(state))

    def draw(self, state: RenderState, result: Section | None) -> list[Block]:
        if result is None:
            return need_blocks(Need(tr(OVERFLOW)))
        return [ResponsiveLayout(partial(_arranged, state, _picture(state, result)))]


VIEW = ProjectionView()
