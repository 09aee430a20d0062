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


def weighted_sum(weights: Array, terms: list[str], most: int) -> str:
    """Such as "0.82 − 1.27x + …". Exact zeros are left out. It breaks only between terms."""
    kept = [0, *(np.flatnonzero(weights[1:]) + 1).tolist()]
    text = number(weights[0])
    for j in kept[1:most]:
        size = number(abs(weights[j]))
        gap = "\u00a0" if "×" in size else ""
        text += f" {'−' if weights[j] < 0 else '+'}\u00a0{size}{gap}{terms[j]}"
    return text + " +\u00a0…" * (len(kept) > most)
