"""Coordinates and models as text."""

import math
from datetime import datetime, timedelta

from glmviz.fitting import Model
from glmviz.models.bases import BASES
from glmviz.models.bases.polynomial import Polynomial
from glmviz.scene import Axis
from glmviz.text import number


def coordinate(value: float, axis: Axis, span: float) -> str:
    """A coordinate, with enough digits to tell places apart on an axis that shows `span`."""
    if axis.is_date and -719_000 < value < 2_900_000:
        moment = datetime(1970, 1, 1) + timedelta(days=value)
        return moment.date().isoformat() if span > 30 else moment.isoformat(" ", "seconds")
    decimals = 3 - math.ceil(math.log10(span))
    if -3 < decimals < 7 and abs(value) < 1e15:
        return f"{round(value, decimals) + 0.0:.{max(decimals, 0)}f}".replace("-", "−")
    return number(value, 3 + math.ceil(math.log10(max(abs(value) / span, 1))))


def describe_model(model: Model, short: bool = False) -> str:
    """The model in words, such as "Linear regression, Polynomial degree 3, Ridge λ = 0.01"."""
    basis = BASES[model.basis]
    size = getattr(model, basis.settings[0])
    parts = [model.kind.replace("-", " ").capitalize() if short else model.label]
    if basis.settings[0] == "centres":
        parts.append(f"{size}{f' × {size}' * model.has_two_inputs} {basis.label} bases")
    else:
        is_implied = short and basis is Polynomial
        parts.append(f"degree {size}" if is_implied else f"{basis.label} degree {size}")
    if model.has_likelihood:
        symbols = {"lam": "λ", "q": "q", "alpha": "α", "beta": "β"}
        values = {symbols[n]: getattr(model, n) for n in model.settings_in_use() if n in symbols}
        given = [f"{symbol} = {number(value)}" for symbol, value in values.items() if value]
        parts.append(" ".join([model.method_label(model.method), ", ".join(given)]).strip())
    return ", ".join(parts + ["textbook mode"] * model.textbook)
