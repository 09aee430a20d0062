"""The matrix Θ times the features gives the scores, in numbers that can be checked by hand."""

import math
from typing import NamedTuple

import numpy as np

from glmviz.analysis.probing.probe import Scores
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, Formula
from glmviz.plots.class_tables import Bracketed, MatrixEquation
from glmviz.plots.drawing import RenderState
from glmviz.plots.theme import class_colour
from glmviz.text import literal, maths, number, shortened, tr, two_decimals

MAX_COLUMNS, MAX_WORKED = 10, 4  # of Θ that are written, and that a row's sum is written out for
MAX_DECIMALS = 6


class Product(NamedTuple):
    """Θ and φ, rounded as they are written."""

    Theta: Array
    phi: Array
    decimals: int  # of Θ

    @classmethod
    def at(cls, state: RenderState, scores: Scores) -> "Product":
        """Each has the decimals to keep any one term of a score within 0.005."""
        fit, probe = state.fit, scores.probe
        inputs = np.array([probe.inputs or (probe.x, probe.y)[: fit.model.inputs]])
        Theta, phi = fit.weights, fit.problem.basis.design(inputs)[0]
        if Theta.ndim == 1:
            Theta = np.array([0 * Theta, Theta])
        decimals = _decimals(phi / 2)  # the cursor is often a little outside the frame
        return cls(Theta.round(decimals) + 0.0, phi.round(_decimals(Theta)) + 0.0, decimals)

    def weights(self, row: int) -> list[str]:
        return [_written(each, self.decimals) for each in self.Theta[row, :MAX_COLUMNS].tolist()]

    @property
    def features(self) -> list[str]:
        texts = [_written(each, MAX_DECIMALS) for each in self.phi[:MAX_COLUMNS].tolist()]
        return [text if "×" in text else text.rstrip("0").rstrip(".") for text in texts]


def _decimals(multipliers: Array) -> int:
    largest = float(np.nan_to_num(np.abs(multipliers)).max())
    return min(2 + math.ceil(math.log10(max(largest, 1))), MAX_DECIMALS)


def _written(value: float, decimals: int) -> str:
    return f"{value:.{decimals}f}".replace("-", "−") if abs(value) < 1e6 else number(value)


def _sign(product: Product, z: Array, rows: slice = slice(None)) -> str:
    """Equals, unless the rounded numbers would give another last digit."""
    by_hand = (product.Theta @ product.phi)[rows].tolist()
    return "=" if [*map(two_decimals, by_hand)] == [*map(two_decimals, z[rows].tolist())] else "≈"


def equation(
    state: RenderState, scores: Scores, product: Product, label: Bracketed | None
) -> MatrixEquation:
    """Θφ = z, and beside it the label, if there is one."""
    letters, split, size = state.symbols.letters, state.snapshot.shown.split, len(product.phi)
    matrix = letters.weights.replace(r"\boldsymbol{\theta}", r"\mathbf{\Theta}")
    matrix = matrix.replace(r"\mathbf{w}", r"\mathbf{W}")
    rows = [product.weights(k) for k in range(len(product.Theta))]
    features, z = product.features, [[two_decimals(each)] for each in scores.scores.tolist()]
    words = tr("input") if letters.has_plain_features else tr("features")
    rest = [Bracketed(maths(r"\mathbf{z}"), tr("scores"), z, before=_sign(product, scores.scores))]
    rest += [label] if label else []
    versions = []
    for count in range(min(size, MAX_COLUMNS), 0, -1):
        if count == size - 1:  # the dots would take the one missing column's room
            continue
        is_cut = count < size
        weights = [row[:count] + ["…"] * is_cut for row in rows]
        column = [[text] for text in features[:count] + ["⋮"] * is_cut]
        versions.append(
            [
                Bracketed(maths(matrix), tr("weights"), weights),
                Bracketed(maths(letters.features), words, column, is_by_class=False),
                *rest,
            ]
        )
    names = [shortened(name, 10) for name in split.classes]
    return MatrixEquation(names, split.labels, versions, scores.label)


def worked_row(state: RenderState, scores: Scores, product: Product) -> list[Block]:
    """The sum that gives the highest score, if it is short."""
    if len(product.phi) > MAX_WORKED:
        return []
    split = state.snapshot.shown.split
    k = int(scores.scores.argmax()) if state.fit.coefficients.ndim == 2 else 1
    colour, text = rf"\color{{{class_colour(split.labels[k])}}}", ""
    for weight, feature in zip(product.weights(k), product.features, strict=True):
        feature = f"({feature})" if feature[0] == "−" else feature
        sign = "-" if weight[0] == "−" else "+" * bool(text)
        text += rf" {sign} {colour}{{{weight.lstrip('−')}}} \times {feature}"
    name = rf"z_{{\text{{{literal(shortened(split.classes[k], 10))}}}}}"
    sign, z = _sign(product, scores.scores, slice(k, k + 1)), two_decimals(scores.scores[k])
    latex = rf"{colour}{{{name}}} = {text} {sign} {colour}{{{z}}}"
    return [Formula(latex, align=0.5)]
