"""The chain's text: the sum that gives the score, and what its numbers leave out."""

import numpy as np

from glmviz.analysis.probing.chain import Chain
from glmviz.plots.blocks import Block, Formula
from glmviz.plots.drawing import RenderState
from glmviz.plots.theme import TITLE, coloured
from glmviz.plots.views.family.eta import ETA_COLOUR, ONE_UNIT, class_name, needs_naming
from glmviz.plots.views.view import place_of, warning
from glmviz.text import Notation, digits_within, number, tr
from glmviz.text.formatting import rounded

INPUT, SCORE, MEAN = "probe", ETA_COLOUR, "curve"
MAX_TERMS, MAX_DIGITS = 4, 8  # of a sum that is worth checking by hand


def digits_for(state: RenderState, value: float) -> int:
    """Enough for a score or a mean to be seen to move, even far from zero, as a year is."""
    if not state.model.is_linear_regression:
        return 3
    return int(digits_within(np.array(value), state.fit.problem.frame.response.half / 200))


def _factor(value: float, digits: int) -> str:
    text = number(value, digits)
    return f"({text})" if value < 0 or "×" in text else text


def _sum_as_written(weights: list[float], features: list[float], rest: float, digits: int) -> float:
    """What a reader gets from the rounded numbers."""
    products = (
        rounded(w, digits) * rounded(x, digits) for w, x in zip(weights, features, strict=True)
    )
    return sum(products) + rounded(rest, digits)


def sum_of(state: RenderState, chain: Chain) -> list[Block]:
    """The score as each weight times its feature, with the digits that make the sum come out."""
    z, terms = float(chain.z[chain.own]), chain.weights * chain.features
    count = len(terms) if len(terms) <= MAX_TERMS else MAX_TERMS - 1
    rest, result = terms[count:], number(z, digits_for(state, z))
    tolerance = 0.1 ** digits_for(state, z) * max(abs(z), 0.1 * min(np.abs(terms).max(), 1.0))
    digits = int(digits_within(np.append(terms[:count], rest.sum()), tolerance).max())
    if digits > MAX_DIGITS or not np.isfinite(terms).all():
        return []
    numbers = chain.weights[:count].tolist(), chain.features[:count].tolist(), float(rest.sum())
    enough = [
        n
        for n in range(digits, min(digits + 2, MAX_DIGITS) + 1)
        if number(_sum_as_written(*numbers, n), digits_for(state, z)) == result
    ]
    digits, relation = (enough[0], "=") if enough else (digits, r"\approx")
    parts = [number(chain.weights[0], digits)]
    for weight, feature in zip(chain.weights[1:count], chain.features[1:count], strict=True):
        factors = _factor(abs(weight), digits), coloured(INPUT, _factor(feature, digits))
        parts.append(rf"{'-' if weight < 0 else '+'} {factors[0]} \times {factors[1]}")
    if len(rest):
        more = tr("from {count:,} more terms", count=len(rest))
        text = rf"{'-' if rest.sum() < 0 else '+'} {number(abs(rest.sum()), digits)}"
        parts.append(text + coloured("muted", rf"\text{{ ({more})}}"))
    name = "z" if len(chain.z) == 1 else rf"z_{{\text{{{class_name(state, chain.own)}}}}}"
    cut = ([*parts[:kept], r"+ \cdots"] for kept in range(len(parts) - 1, 0, -1))
    latex, *shorter = (
        f"{coloured(SCORE, name)} = {' '.join(each)} {relation} {coloured(SCORE, result)}"
        for each in (parts, *cut)
    )
    return [Formula(latex, size=TITLE, align=0.5, shorter=shorter)]


def warnings(state: RenderState, chain: Chain) -> list[Block]:
    """Under Bayes, the canvas's prediction is not the chain's."""
    if chain.averaged is None:
        return []
    value = number(chain.averaged[chain.own])
    return warning(
        tr(
            "These use the mean weights. The canvas averages over the posterior: {value}.",
            value=value,
        )
    )


def notes(state: RenderState, chain: Chain) -> list[str]:
    family, said = state.fit.problem.family, list[str]()
    if not state.model.has_likelihood:
        said.append(tr("The perceptron has no distribution."))
    elif family and family.has_shape:
        said.append(state.letters.in_sentence(family.description))
    elif family and family.has_dispersion and chain.dispersion is None:
        said.append(tr("The curve meets every point, so the noise is unknown."))
    elif family and family.has_dispersion and state.fit.has_covariance:
        said.append(tr("The spread is the noise alone, without the doubt about the weights."))
    elif family and family.has_dispersion:
        said.append(Notation(tr(r"$\eta$ sets the mean, and the fitted noise sets the spread.")))
    if state.model.is_classifier and len(chain.z) == 1 and needs_naming(state, 1):
        said.append(
            Notation(
                tr(
                    "${target} = 1$ means class {name}.",
                    target=state.letters.target,
                    name=class_name(state, 1),
                )
            )
        )
    if state.scene.role:
        said.append(tr(ONE_UNIT[state.scene.role]))
    if len(chain.inputs) > 1:
        said.append(tr("Along the curves, only one input changes."))
    if chain.probe.row is not None:
        said.append(
            Notation(tr("At the first point, {place}.", place=place_of(state, chain.probe)))
        )
    return said
