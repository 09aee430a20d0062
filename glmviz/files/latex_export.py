"""The fit as a LaTeX equation, with as many digits as it takes to draw the same curve.

Users' names are escaped.
"""

import re

import numpy as np

from glmviz.analysis import Snapshot
from glmviz.analysis.notation.equation import Expansion, check_fitted, expansions, terms_of
from glmviz.analysis.notation.letters import letters_of
from glmviz.analysis.notation.terms import Naming, has_named_terms
from glmviz.fitting import Fit
from glmviz.models.bases.scale import Scale
from glmviz.numerics.arrays import Array
from glmviz.scene import Scene

TOLERANCE = 1e-6  # of half the frame's height, or of a score of 1
LINE = 85  # characters of LaTeX, after which a sum goes on to a new line
_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)
_DEFINES = re.compile(r"(?:\\text\{(?:\\.|\{\}|[^\\{}])*\}|[^=])*+")  # up to an "=" outside a name


def text(words: str) -> str:
    escaped = " ".join(words.split()).translate(_ESCAPES)
    return r"\text{" + re.sub(r"([-'`!?,])(?=[-'`,])", r"\1{}", escaped) + "}"  # no ligatures


def number(value: float, digits: int) -> str:
    """A number as LaTeX, rounded to at most this many significant digits."""
    mantissa, _, power = repr(float(f"{value:.{digits}g}") + 0.0).partition("e")
    return mantissa.removesuffix(".0") + (rf" \times 10^{{{int(power)}}}" if power else "")


def _test_inputs(fit: Fit) -> Array:
    """Some of the points, and a grid over their extent; or for many inputs, random places in it."""
    X, frame = fit.data.X, fit.problem.frame
    if not len(X):
        X = np.array([(frame.rect(n).left, frame.rect(n).right) for n in range(X.shape[1])]).T
    low, high, inputs = X.min(axis=0), X.max(axis=0), X.shape[1]
    if inputs <= 2:
        grid = np.meshgrid(*np.linspace(low, high, 200 // 10 ** (inputs - 1)).T)
        places = np.column_stack([each.ravel() for each in grid])
    else:
        places = np.random.default_rng(0).uniform(low, high, (400, inputs))
    categories = list(fit.features.terms.categories)
    places[:, categories] = places[:, categories].round()
    return np.vstack([X[:: len(X) // 2000 + 1], places])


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


def _key(scene: Scene) -> list[str]:
    """Lines that say what each symbol stands for, and give the units."""
    count, is_named, lines = len(scene.inputs), has_named_terms(scene), []
    symbols = (
        ["x"] if count == 1 else [f"x_{n}" if n < 10 else f"x_{{{n}}}" for n in range(1, count + 1)]
    )
    symbols += [letters_of(scene).target] * (not scene.model.is_classifier)
    for n, column in enumerate((*scene.inputs, scene.response_column)[: len(symbols)]):
        axis, symbol = column.axis, symbols[n]
        unit = "days since 1970-01-01" if axis.is_date else axis.unit
        meaning = f"{axis.name} ({unit})" if unit else axis.name
        if n == count and scene.weighting and scene.role == "exposure":
            meaning = f"{meaning or 'count'} per unit of {scene.weighting.name or 'exposure'}"
        if is_named and n < count and axis.name:
            lines += [f"{text(axis.name)} &: {text(unit)}"] * bool(unit)
        elif meaning not in ("", symbol.replace("_", "")):
            lines.append(f"{symbol} &: {text(meaning)}")
    return lines


def equation(snapshot: Snapshot) -> str:
    """The equation, for maths mode: one line if that will do, else amsmath's `aligned`."""
    fit, scene = snapshot.fit, snapshot.scene
    check_fitted(fit)
    with np.errstate(all="ignore"):  # a form that overflows is passed over
        form, digits = _shortest(fit)
    lines, scores = _response(snapshot)
    terms, definitions = terms_of(form.features, Naming.of(scene), 0.0, text)
    for score, weights in zip(scores, form.weights, strict=True):
        lines += _sum(score, weights, terms, digits)
    lines += [_DEFINES.sub(r"\g<0>&", line, 1) for line in definitions]
    lines += _key(scene)
    if fit.covariance_factor is not None and fit.beta is None:  # the canvas shows an average
        lines.append(r"&\text{at the posterior mean of the weights}")
    if snapshot.shown.is_by_hand:
        lines.append(r"&\text{with weights set by hand}")
    if len(lines) == 1:
        return lines[0].replace("&=", "=", 1)
    return "\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}"
