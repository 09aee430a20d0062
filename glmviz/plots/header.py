"""The header of a canvas: the model in words, its equation with its numbers, and statistics."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from glmviz.analysis.notation.equation import Equation, equation, written_sum
from glmviz.analysis.notation.formulae import model_formula
from glmviz.analysis.notation.wording import model_names
from glmviz.plots.blocks import Block, Paragraph
from glmviz.plots.drawing import Drawing, RenderState, switch
from glmviz.plots.statistics import StatisticRow, headline_statistics
from glmviz.plots.theme import BODY, class_colour
from glmviz.text import Notation, literal, maths, shortened, tr, tr_noop
from glmviz.text.notation import as_formula

WHOLE = switch(
    "whole-equation", tr_noop("Every term"), tr_noop("Write a long equation out in full"), False
)
PARTS = ("formula", "equation", "statistics")  # as lesson files name them
MAX_TERMS = 24  # that any one line could hold
MAX_DEFINITIONS = 3
_COMMA = r", \quad "
_WEIGHTED = {
    "sd": tr_noop("{model}, weighted by error bars"),
    "trials": tr_noop("{model}, on successes out of trials"),
    "exposure": tr_noop("{model}, on rates"),
}
FEW_TERMS = 4  # with fewer, the line gives up the formula for the numbers


@dataclass
class Banner(Block):
    """A title over a line of maths, with statistics at the right.

    The title and the line each come in versions, longest first. The first that fits is shown.
    """

    titles: Sequence[str]
    lines: Sequence[str] = ()
    statistics: Sequence[StatisticRow] = ()  # the first is the first to give way
    is_compact: bool = False  # it has only the title's row
    has_equation: bool = False  # which can be opened to show every term
    has_whole_line: bool = True  # the first version of the line leaves nothing out
    button_width: float = 0.0  # kept free after the title
    layouts: dict[object, Any] = field(default_factory=dict, compare=False)  # the painter's cache


class Header(Drawing[Block]):
    """A banner; then, if WHOLE is on, the whole equation."""

    follows_zoom = True  # a closer view needs more digits

    def __init__(self, parts: Collection[str] = PARTS, is_compact: bool = False) -> None:
        self.parts, self.is_compact = parts, is_compact

    @property
    def has_parts(self) -> bool:
        return any(part in self.parts for part in PARTS)

    def draw(self, state: RenderState, result: None = None) -> list[Block]:
        if not self.has_parts:
            return []
        titles = _titles(state)
        if self.is_compact:
            return [Banner(titles, is_compact=True)]
        statistics = headline_statistics(state.snapshot) if "statistics" in self.parts else []
        formula = maths(model_formula(state.model, state.fit.data.classes, state.letters))
        if not ("equation" in self.parts and state.has_fit):
            has_formula = "formula" in self.parts or "equation" in self.parts
            return [Banner(titles, [formula] * has_formula, statistics)]
        written = equation(state.snapshot, state.viewport)
        if state[WHOLE]:
            return [
                Banner(titles, [formula], statistics, has_equation=True),
                *_whole(state, written),
            ]
        is_whole = (
            sum(map(len, written.sums)) <= MAX_TERMS and len(written.where) <= MAX_DEFINITIONS
        )
        return [
            Banner(
                titles,
                _lines(state, written),
                statistics,
                has_equation=True,
                has_whole_line=is_whole,
            )
        ]


def equation_line(state: RenderState) -> Notation:
    """The fullest version of the equation's line."""
    return _lines(state, equation(state.snapshot, state.viewport))[0]


def _titles(state: RenderState) -> Sequence[str]:
    names = model_names(state.model, state.fit.problem.frame)
    if role := state.scene.role:
        names = (*(Notation(tr(_WEIGHTED[role], model=name)) for name in names[:2]), *names)
    if state.is_partial:
        return [
            *(Notation(tr("{name}, still fitting…", name=name)) for name in names),
            tr("Still fitting…"),
        ]
    if state.snapshot.shown.is_by_hand:
        return [
            *(Notation(tr("{name}, with weights set by hand", name=name)) for name in names),
            tr("Set by hand"),
        ]
    return names


def _scores(state: RenderState) -> list[str]:
    """The left side of each of the equation's sums."""
    split, letters = state.snapshot.shown.split, state.letters
    if state.fit.coefficients.ndim == 1:
        return [letters.score()]
    names = (rf"\text{{{literal(shortened(name, 14))}}}" for name in split.classes)
    colours = map(class_colour, split.labels)
    return [rf"\color{{{c}}}{{{letters.score(n)}}}" for n, c in zip(names, colours, strict=True)]


def _is_averaged(state: RenderState) -> bool:
    """Whether the picture averages over the weights, and so is not quite the equation."""
    return state.fit.has_covariance and not state.model.is_linear_regression


def _lines(state: RenderState, written: Equation) -> list[Notation]:
    """The equation on one line, from the whole of it to the least."""
    formula = model_formula(state.model, state.fit.data.classes, state.letters)
    is_averaged = _is_averaged(state)
    if family := state.model.family:
        (terms,) = written.sums
        counts = range(min(len(terms), MAX_TERMS), 1, -1) or [1]
        sums = [family.link.latex.format(written_sum(terms, count)) for count in counts]
        long = [f"{formula} = {each}" for each in sums[: max(len(sums) + 2 - FEW_TERMS, 1)]]
        bare = f"{state.letters.prediction}({state.letters.input}) {'≈' if is_averaged else '='}"
        short = [f"{bare} {each}" for each in sums[len(long) - 1 :]]
    else:
        scores = _score_lines(_scores(state), written.sums)
        long = [formula + _COMMA + each for each in scores]
        short = scores[-FEW_TERMS:]
        if len(written.sums) > 1:  # every class says more than the formula does
            long.insert(1, scores[0])
    remark = rf"\color{{muted}}{{\text{{ {tr('at the posterior mean')}}}}}" * is_averaged
    versions = [*(maths(line + remark) for line in long), *map(maths, short)]
    if 0 < len(written.where) <= MAX_DEFINITIONS:
        where = as_formula(tr(", where {formula}", formula=maths(_COMMA.join(written.where))))
        versions.insert(0, maths(rf"{long[0]}{remark}\color{{muted}}{{{where}}}"))
    return [*versions, maths(formula)]


def _score_lines(scores: list[str], sums: list[list[str]]) -> list[str]:
    """Each class's score; then fewer of the classes; then fewer of the first one's terms."""
    size, rest = max(map(len, sums)), r", \; \cdots" * (len(sums) > 1)
    rows = [f"{score} = {written_sum(terms)}" for score, terms in zip(scores, sums, strict=True)]
    whole = range(min(len(rows), MAX_TERMS // size), 0, -1)
    lines = [_COMMA.join(rows[:count]) + rest * (count < len(rows)) for count in whole]
    counts = range(min(len(sums[0]) - 1, MAX_TERMS), 1, -1)
    lines += [f"{scores[0]} = {written_sum(sums[0], count)}{rest}" for count in counts]
    return lines or [rows[0] + rest]  # the first is too short to cut, and another is very long


def _whole(state: RenderState, written: Equation) -> list[Block]:
    rows = zip(_scores(state), written.sums, strict=True)
    blocks: list[Block] = [
        Paragraph(maths(f"{score} = {written_sum(terms)}"), size=BODY) for score, terms in rows
    ]
    if written.where:
        blocks.append(
            Paragraph(
                Notation(tr("where {formula}", formula=",  ".join(map(maths, written.where)))),
                "muted",
            )
        )
    if _is_averaged(state):
        text = tr(
            "These are the posterior's mean weights. The picture averages over all its weights."
        )
        blocks.append(Paragraph(text, "muted"))
    return blocks
