"""The fit as a LaTeX equation, with as many digits as it takes to draw the same curve.

A polynomial is written in powers of x if that is accurate, else in powers of a scaled u, else in
Newton's form. Users' names appear only in a key beneath, escaped.
"""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import product
from typing import NamedTuple

import numpy as np

from glmviz.analysis.exports.fitted import check_fitted, units_of
from glmviz.analysis.exports.terms import number, written_out
from glmviz.analysis.snapshot import Snapshot
from glmviz.models.bases import Basis
from glmviz.models.bases.gaussian import Gaussians
from glmviz.models.bases.polynomial import Polynomial, Products, exponents
from glmviz.models.bases.sigmoid import Sigmoids
from glmviz.models.data import Array, Inputs, Scale
from glmviz.models.families import GAUSSIAN
from glmviz.models.fit import Fit

TOLERANCE = 1e-6  # of half the frame's height, or of a score of 1
LINE = 85  # characters of LaTeX, after which a sum goes on to a new line
_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)


class _Form(NamedTuple):
    """One way to write the fit."""

    weights: Array
    terms: list[str]  # what each multiplies
    design: Array  # the terms' values at the places where it is checked
    where: list[str]  # lines that define its symbols


def text(words: str) -> str:
    escaped = " ".join(words.split()).translate(_ESCAPES)
    return r"\text{" + re.sub(r"([-'`!?,])(?=[-'`,])", r"\1{}", escaped) + "}"  # no ligatures


def _minus(symbol: str, value: float | Fraction) -> str:
    """`x - 2`, `x + 2` or `x`."""
    size = value if value >= 0 else -value
    if isinstance(size, Fraction) and size.denominator > 1:
        written = rf"\tfrac{{{size.numerator}}}{{{size.denominator}}}"
    else:
        written = number(float(size))
    return f"{symbol} {'-' if value > 0 else '+'} {written}" if value else symbol


def _scaled(symbol: str, scale: Scale) -> str:
    return rf"\frac{{{_minus(symbol, scale.centre)}}}{{{number(scale.half)}}}"


def _symbols(letter: str, inputs: int) -> list[str]:
    return [letter] if inputs == 1 else [f"{letter}_1", f"{letter}_2"]


def _monomials(basis: Basis, letter: str, factor: Callable[[str, int], str]) -> list[str]:
    symbols = _symbols(letter, basis.model.inputs)
    return [
        " ".join(factor(symbol, p) for symbol, p in zip(symbols, power, strict=True) if p)
        for power in exponents(basis.model.degree, basis.model.inputs)
    ]


def _power(symbol: str, power: int) -> str:
    return symbol if power == 1 else f"{symbol}^{{{power}}}"


def _terms(basis: Basis) -> tuple[list[str], list[str]]:
    """The basis's functions of u, and the lines that define them."""
    if isinstance(basis, Polynomial):
        return _monomials(basis, "u", _power), []
    u = _symbols("u", basis.model.inputs)
    if not isinstance(basis, Gaussians | Sigmoids):  # those two read better as shifts of one shape
        if (terms := written_out(basis, u)) is not None:
            return ["", *terms], []
        formula = re.sub(r"(?<![a-zA-Z])x(?![a-zA-Z])", "u", basis.formulae[len(u)])
        names = [rf"\phi_{{{j}}}(u)" for j in range(1, basis.size)]
        return ["", *names], [formula.replace("=", "&=", 1)]
    gaps = basis.model.centres - 1
    shifted = [[f"g({_minus(s, Fraction(2 * j, gaps) - 1)})" for j in range(gaps + 1)] for s in u]
    width = number(basis.width)
    if isinstance(basis, Gaussians):
        bumps = [r"\,".join(each) for each in product(*shifted)]
        return ["", *bumps], [r"g(t) &= \exp(-t^{2} / (2 s^{2}))", f"s &= {width}"]
    steps = [step for along in shifted for step in along]
    return ["", *steps], [r"g(t) &= 1 / (1 + \exp(-t / s))", f"s &= {width}"]


def _forms(fit: Fit, x: Inputs) -> Iterator[_Form]:
    """The plainest first. The last is what the fit itself computes."""
    basis, inputs = fit.model.basis_on(fit.problem.frame), fit.model.inputs
    centre, half = fit.problem.scale

    def for_y(weights: Array) -> Array:
        weights = half * weights
        weights[..., 0] += centre
        return weights

    if isinstance(basis, Polynomial):
        raw = fit.model.but(textbook=True).basis_on(fit.problem.frame)
        yield _Form(fit.data_weights, _monomials(basis, "x", _power), raw.design(x), [])
    terms, where = _terms(basis)
    for u, own, scale in zip(*(_symbols(s, inputs) for s in "ux"), units_of(basis), strict=True):
        where.append(f"{u} &= {own if scale == Scale() else _scaled(own, scale)}")
    yield _Form(for_y(fit.weights), terms, basis.design(x), where)
    fit = fit.unblended()
    if isinstance(features := fit.features, Products):
        where = []
        letters = dict(zip(_symbols("x", inputs), "PQ", strict=False))
        for (symbol, letter), factors in zip(letters.items(), features.factors, strict=True):
            for k, factor in enumerate(factors):
                earlier = rf"\,{letter}_{{{k}}}" if k else ""
                where.append(f"{letter}_{{{k + 1}}} &= {_scaled(symbol, factor)}{earlier}")
        terms = _monomials(basis, "x", lambda symbol, k: f"{letters[symbol]}_{{{k}}}")
        yield _Form(for_y(fit.coefficients), terms, features.design(x), where)


def _places(fit: Fit) -> Inputs:
    """Some of the points, and a grid over their extent."""
    stride = len(fit.data) // 2000 + 1
    ends = [(axis.min(), axis.max()) for axis in fit.data.x if len(axis)]
    frame = fit.problem.frame
    ticks = [np.linspace(*each, 200 // 10 ** (len(ends) - 1)) for each in ends]
    grid = np.meshgrid(*ticks or [np.linspace(frame.left, frame.right)])
    return tuple(np.append(own[::stride], more) for own, more in zip(fit.data.x, grid, strict=True))


def _shortest(fit: Fit) -> tuple[_Form, int]:
    """The plainest form that is accurate, and the digits that it needs."""
    x = _places(fit)
    wanted = fit.problem.scale.to_data(fit.scores(x))
    # Place by place, so that a wild swing between the points excuses no error at them.
    centre, half = fit.problem.frame.up if fit.model.family is GAUSSIAN else Scale()
    allowed = TOLERANCE * (half + np.abs(wanted - centre))
    for form in _forms(fit, x):
        # Whoever adds the terms up, in whatever order, loses about this much.
        rounding = 4 * np.finfo(float).eps * (np.abs(form.weights) @ np.abs(form.design).T)
        for digits in range(4, 18):
            rounded = np.char.mod(f"%.{digits}g", form.weights).astype(float)
            if (np.abs(rounded @ form.design.T - wanted) + rounding <= allowed).all():
                return form, digits
    return form, 17


def _sum(left: str, weights: Array, terms: list[str], digits: int) -> list[str]:
    lines = [f"{left} &= {number(weights[0], digits)}"]
    for weight, term in zip(weights[1:].tolist(), terms[1:], strict=True):
        if weight:
            part = rf" {'-' if weight < 0 else '+'} {number(abs(weight), digits)}\,{term}"
            if len(lines[-1] + part) > LINE:
                lines.append(r"&\quad")
            lines[-1] += part
    return lines


def _response(snapshot: Snapshot) -> tuple[list[str], list[str]]:
    """The lines that turn scores into a prediction, and the name of each score."""
    fit, classes = snapshot.fit, snapshot.shown.split.classes
    if fit.coefficients.ndim == 2:
        scores = [f"z_{{{text(name)}}}" for name in classes]
        if not fit.model.has_likelihood:
            return [r"\hat{y} &= \arg\max_k z_k"], scores
        return [r"p(k \mid x) &= \frac{\exp(z_k)}{\sum_j \exp(z_j)}"], scores
    if not fit.model.has_likelihood:
        first, last = map(text, classes)
        return [rf"\hat{{y}} &= {last} \text{{ if }} z \geq 0 \text{{, else }} {first}"], ["z"]
    if fit.model.has_classes:
        return [rf"p({text(classes[-1])} \mid x) &= \frac{{1}}{{1 + \exp(-z)}}"], ["z"]
    return ([], ["y"]) if fit.model.family is GAUSSIAN else ([r"y &= \exp(z)"], ["z"])


def equation(snapshot: Snapshot) -> str:
    """For maths mode: one line if that will do, else amsmath's `aligned`."""
    fit, names = snapshot.fit, snapshot.scene.names
    check_fitted(fit)
    with np.errstate(all="ignore"):  # a form that overflows is passed over
        form, digits = _shortest(fit)
    lines, scores = _response(snapshot)
    for score, weights in zip(scores, np.atleast_2d(form.weights), strict=True):
        lines += _sum(score, weights, form.terms, digits)
    lines += form.where
    symbols = ["x_1", "x_2"] if fit.model.classifies else ["x", "y"][: 2 - fit.model.has_classes]
    for symbol, axis in zip(symbols, (names.across, names.up), strict=False):
        unit = "days since 1970-01-01" if axis.is_date else axis.unit
        if unit or axis.name not in ("", symbol.replace("_", "")):
            lines.append(f"{symbol} &: {text(f'{axis.name} ({unit})' if unit else axis.name)}")
    if fit.root is not None and fit.beta is None:  # the picture averages over the posterior
        lines.append(r"&\text{at the most probable weights}")
    if len(lines) == 1:
        return lines[0].replace("&=", "=", 1)
    return "\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}"
