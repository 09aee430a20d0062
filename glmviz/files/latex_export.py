"""The fit as a LaTeX equation, with as many digits as it takes to draw the same curve.

Users' names appear only in a key beneath, escaped.
"""

import re

import numpy as np

from glmviz.analysis import Snapshot
from glmviz.analysis.notation.equation import Expansion, check_fitted, expansions, terms_of
from glmviz.analysis.notation.letters import letters_of
from glmviz.fitting import Fit
from glmviz.models.bases.scale import Scale
from glmviz.numerics.arrays import Array

TOLERANCE = 1e-6  # of half the frame's height, or of a score of 1
LINE = 85  # characters of LaTeX, after which a sum goes on to a new line
_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)


def text(words: str) -> str:
    escaped = " ".join(words.split()).translate(_ESCAPES)
    return r"\text{" + re.sub(r"([-'`!?,])(?=[-'`,])", r"\1{}", escaped) + "}"  # no ligatures


def number(value: float, digits: int) -> str:
    """A number as LaTeX, rounded to at most this many significant digits."""
    mantissa, _, power = repr(float(f"{value:.{digits}g}") + 0.0).partition("e")
    return mantissa.removesuffix(".0") + (rf" \times 10^{{{int(power)}}}" if power else "")


def _test_inputs(fit: Fit) -> Array:
    """Some of the points, and a grid over their extent."""
    stride = len(fit.data) // 2000 + 1
    ends = [(axis.min(), axis.max()) for axis in fit.data.X.T if len(axis)]
    frame = fit.problem.frame.rect()
    ticks = [np.linspace(*each, 200 // 10 ** (len(ends) - 1)) for each in ends]
    grid = np.meshgrid(*ticks or [np.linspace(frame.left, frame.right)])
    return np.vstack([fit.data.X[::stride], np.column_stack([each.ravel() for each in grid])])


def _shortest(fit: Fit) -> tuple[Expansion, int]:
    """The plainest expansion that is accurate, and the digits that it needs."""
    x = _test_inputs(fit)
    exact = fit.problem.scale.to_data(fit.scores(x))
    # Point by point, so that a wild swing between the points excuses no error at them.
    centre, half = fit.problem.frame.response if fit.model.is_linear_regression else Scale()
    allowed = TOLERANCE * (half + np.abs(exact - centre))
    for form in expansions(fit):
        design = form.features.design(x)
        # Whoever adds the terms up, in whatever order, loses about this much.
        rounding = 4 * np.finfo(float).eps * (np.abs(form.weights) @ np.abs(design).T)
        for digits in range(4, 18):
            rounded = np.char.mod(f"%.{digits}g", form.weights).astype(float)
            if (np.abs(rounded @ design.T - exact) + rounding <= allowed).all():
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
    letters = letters_of(snapshot.scene)
    prediction = letters.prediction
    if fit.coefficients.ndim == 2:
        scores = [f"z_{{{text(name)}}}" for name in classes]
        if not fit.model.has_likelihood:
            return [rf"{prediction} &= \arg\max_k z_k"], scores
        return [r"p(k \mid x) &= \frac{\exp(z_k)}{\sum_j \exp(z_j)}"], scores
    if not fit.model.has_likelihood:
        first, last = map(text, classes)
        return [rf"{prediction} &= {last} \text{{ if }} z \geq 0 \text{{, else }} {first}"], ["z"]
    if (link := fit.family.link).is_identity:
        return [], [prediction]
    left = rf"p({text(classes[-1])} \mid x)" if fit.model.is_classifier else prediction
    return [f"{left} &= {link.definition}"], ["z"]


def equation(snapshot: Snapshot) -> str:
    """The equation, for maths mode: one line if that will do, else amsmath's `aligned`."""
    fit, names = snapshot.fit, snapshot.scene.names
    check_fitted(fit)
    with np.errstate(all="ignore"):  # a form that overflows is passed over
        form, digits = _shortest(fit)
    lines, scores = _response(snapshot)
    terms, definitions = terms_of(form.features, 0.0)
    for score, weights in zip(scores, form.weights, strict=True):
        lines += _sum(score, weights, terms, digits)
    lines += [line.replace("=", "&=", 1) for line in definitions]
    one_input = ["x"] if fit.model.is_classifier else ["x", letters_of(snapshot.scene).target]
    symbols = ["x_1", "x_2"] if fit.model.has_two_inputs else one_input
    for symbol, axis in zip(symbols, (names.horizontal, names.vertical), strict=False):
        unit = "days since 1970-01-01" if axis.is_date else axis.unit
        if unit or axis.name not in ("", symbol.replace("_", "")):
            lines.append(f"{symbol} &: {text(f'{axis.name} ({unit})' if unit else axis.name)}")
    if fit.covariance_factor is not None and fit.beta is None:  # the canvas shows an average
        lines.append(r"&\text{at the posterior mean of the weights}")
    if snapshot.shown.is_by_hand:
        lines.append(r"&\text{with weights set by hand}")
    if len(lines) == 1:
        return lines[0].replace("&=", "=", 1)
    return "\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}"
