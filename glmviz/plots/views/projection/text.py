"""The projection view's numbers and sentences."""

import math

from glmviz.analysis.notation.formulae import ROW_WEIGHTS
from glmviz.analysis.three_d.projection import NEGLIGIBLE
from glmviz.plots.drawing import RenderState
from glmviz.plots.layers.bases import basis_colour
from glmviz.plots.theme import coloured
from glmviz.plots.views.projection.diagram import Picture
from glmviz.plots.views.projection.names import GAP, RESIDUAL, T, Y, column
from glmviz.text import Notation, number, tr

MAX_DIGITS = 7


def _rounded(values: list[float]) -> tuple[list[str], bool]:
    """A sum and its terms, rounded to the same place; and whether they then still add up.

    The largest has three digits, or more if the smallest would then have fewer than two.
    """
    sizes = [math.floor(math.log10(v)) for v in values if v > NEGLIGIBLE**2 * max(values)] or [2]
    place = max(min(max(sizes) - 2, min(sizes) - 1), max(sizes) + 1 - MAX_DIGITS)
    is_plain = place >= -MAX_DIGITS and max(sizes) < MAX_DIGITS  # it needs no power of ten
    place = min(place, 0) if is_plain else place
    total, *terms = counts = [round(value / 10.0**place) for value in values]
    rounded = [count * 10.0**place for count in counts]
    texts = [f"{each:.{-place}f}" if is_plain else number(each, MAX_DIGITS) for each in rounded]
    return texts, total == sum(terms)


def pythagoras(picture: Picture) -> tuple[str, str]:
    """The right triangle's equation as LaTeX: in symbols, and in numbers."""
    t, y, y_ml, origin = picture.names
    sides = [(T, t + origin), (Y, y + origin), (RESIDUAL, f"{t} - {y}")]
    if not picture.section.is_projection:
        sides = [sides[2], (GAP, f"{y_ml} - {y}"), ("secondary", f"{t} - {y_ml}")]
    symbols = [coloured(colour, rf"\lVert {name} \rVert^2") for colour, name in sides]
    values, adds_up = _rounded(picture.section.squares())
    numbers = [coloured(colour, value) for (colour, _), value in zip(sides, values, strict=True)]
    relation = "=" if adds_up else r"\approx"
    return "{} = {} + {}".format(*symbols), f"{numbers[0]} {relation} {numbers[1]} + {numbers[2]}"


def entries(picture: Picture) -> list[str]:
    """Each vector that is shown, written out as LaTeX, if each point has an axis."""
    section, names = picture.section, picture.names
    t, y = (T, names.t, section.t), (Y, names.y, section.y)
    columns = [(basis_colour(j), column(j), each) for j, each in enumerate(section.columns)]
    residual = RESIDUAL, f"{names.t} - {names.y}", section.t - section.y
    shown = {"targets": [t], "span": [*columns, y]}.get(picture.show, [t, y, residual])
    return [
        coloured(colour, f"{name} = ({', '.join(map(number, section.entries(vector).tolist()))})")
        for colour, name, vector in shown
        if len(section.axes)
    ]


def what_is_shown(state: RenderState, picture: Picture) -> Notation:
    """The sentences without which the picture would mislead."""
    points, rank, t = len(state.snapshot.best.fit.data), picture.section.rank, picture.names.t
    sentences = []
    has_span, has_axes = picture.show != "targets", bool(len(picture.section.axes))
    if has_span and rank > 2 and not has_axes:
        sentences.append(
            tr(
                "True to scale: 3 of the {points:,} dimensions, and 2 of the span's {rank:,}.",
                points=points,
                rank=rank,
            )
        )
    elif not has_axes:
        sentences.append(tr("True to scale: 3 of the {points:,} dimensions.", points=points))
    if has_span and rank == points:
        sentences.append(tr("The span is the whole space, so it holds any ${t}$.", t=t))
    if state.scene.role:
        sentences.append(tr(r"Each point's entry is times $\sqrt{r}$."))
    return Notation(" ".join(sentences))


def notes(state: RenderState, picture: Picture) -> list[Notation]:
    names, shown, sentences = picture.names, state.snapshot.shown, list[str]()
    if picture.show == "projection" and not picture.section.is_projection:
        sentences.append(tr("Least squares would give ${y_ml}$.", y_ml=names.y_ml))
        if shown.is_optimum and state.model.has_posterior:
            sentences.append(tr("The prior holds ${y}$ back.", y=names.y))
        elif shown.is_optimum:
            sentences.append(tr("The penalty holds ${y}$ back.", y=names.y))
    if role := state.scene.role:
        sentences.append(tr(ROW_WEIGHTS[role]))
    return [Notation(" ".join(sentences))] if sentences else []
