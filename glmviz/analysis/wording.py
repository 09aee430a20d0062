"""Numbers, models and equations as text."""

import math
from datetime import datetime, timedelta

import numpy as np

from glmviz.models.bases import BASES
from glmviz.models.bases.polynomial import SUPERSCRIPTS
from glmviz.models.data import Array
from glmviz.models.families import GAUSSIAN
from glmviz.models.model import Model
from glmviz.scene.scene import Axis

UNDEFINED = "–"


class Notation(str):
    """The program's own text, in which _{…} is a subscript. A plain str is always literal."""


def number(value: float | None, digits: int = 3) -> str:
    if value is None or not math.isfinite(value):
        return UNDEFINED
    if 10**digits <= abs(value) < 1e6:
        return f"{value:.0f}".replace("-", "−")
    mantissa, _, power = f"{value + 0.0:.{digits}g}".partition("e")
    if power and 0 < int(power) < 6:
        return number(float(10 ** int(power)) * float(mantissa), digits)
    times = f"×10{str(int(power)).translate(SUPERSCRIPTS)}" if power else ""
    return mantissa.replace("-", "−") + times


def digits_within(values: Array, tolerance: Array | float) -> Array:
    """The significant digits, from 3 to 17, that round each value by no more than `tolerance`."""
    with np.errstate(all="ignore"):
        digits = np.ceil(np.floor(np.log10(np.abs(values))) + 1 - np.log10(2 * tolerance))
    return np.fmin(np.fmax(digits, 3), 17).astype(int)


def to_within(value: float, tolerance: float) -> str:
    """`value` with no more digits than it takes to be that accurate."""
    if abs(value) <= tolerance:
        return "0"
    shortest = next(n for n in range(3, 18) if abs(float(f"{value:.{n}g}") - value) <= tolerance)
    return number(value, shortest)


def percent(share: float | None) -> str:
    if share is None:
        return UNDEFINED
    # Rounding must not claim a perfect score.
    return "100%" if share == 1 else f"{min(100 * share, 99.9):.3g}%"


def vector(values: Array, most: int = 4) -> str:
    shown = [number(value) for value in values[:most].tolist()]
    return "(" + ",\u00a0".join(shown + ["…"] * (len(values) > most)) + ")"


def coordinate(value: float, axis: Axis, span: float) -> str:
    """With as many digits as tell places apart on an axis that shows `span`."""
    if axis.is_date and -719_000 < value < 2_900_000:
        moment = datetime(1970, 1, 1) + timedelta(days=value)
        return moment.date().isoformat() if span > 30 else moment.isoformat(" ", "seconds")
    decimals = 3 - math.ceil(math.log10(span))
    if -3 < decimals < 7 and abs(value) < 1e15:
        return f"{round(value, decimals) + 0.0:.{max(decimals, 0)}f}".replace("-", "−")
    return number(value, 3 + math.ceil(math.log10(max(abs(value) / span, 1))))


def describe_model(model: Model, short: bool = False) -> str:
    """Such as "Linear regression, polynomial degree 3, ridge λ = 0.01"."""
    basis = BASES[model.basis]
    size = getattr(model, basis.settings[0])
    parts = [model.label.split()[0] if short else model.label]
    if basis.settings[0] == "centres":
        parts.append(f"{size}{f' × {size}' * model.classifies} {basis.label} bases")
    else:
        parts.append(f"{basis.label} degree {size}".removeprefix("Polynomial " * short))
    if model.has_likelihood:
        symbols = {"lam": "λ", "q": "q", "alpha": "α", "beta": "β"}
        values = {symbols[n]: getattr(model, n) for n in model.settings_in_use() if n in symbols}
        given = [f"{symbol} = {number(value)}" for symbol, value in values.items() if value]
        parts.append(" ".join([model.method_label(model.method), ", ".join(given)]).strip())
    return ", ".join(parts + ["textbook mode"] * model.textbook)


def formula(model: Model, classes: int) -> str:
    """The model in its lecture's notation, as LaTeX."""
    score = r"\theta^T \phi(x)"
    if model.family is GAUSSIAN:
        return r"y(x) = w^T \phi(x)"
    if not model.has_likelihood:
        if classes > 2:
            return r"h(x) = \mathrm{argmax}_k \; \theta_k^T \phi(x)"
        return rf"h(x) = 1 \text{{ if }} {score} \geq 0, \text{{ else }} 0"
    if model.family is None:
        return r"p_k(x) \propto \exp(\theta_k^T \phi(x))"
    return rf"h(x) = \sigma({score})" if model.has_classes else rf"h(x) = \exp({score})"


def weighted_sum(weights: list[float], terms: list[str], digits: list[int]) -> str:
    """Such as "0.82 − 1.27x". Zeros are left out. It breaks only between terms."""
    parts = []
    for weight, term, own in zip(weights, terms, digits, strict=True):
        if weight:
            size = number(abs(weight), own)
            gap = " " if term and ("×" in size or "(" in term) else ""
            parts.append(f"{'−' if weight < 0 else '+'} {size}{gap}{term}")
    if not parts:
        return "0"
    parts[0] = parts[0].replace("− ", "−", parts[0][0] == "−").removeprefix("+ ")
    return " ".join(part.replace(" ", "\u00a0") for part in parts)
