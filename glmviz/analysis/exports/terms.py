"""Any basis's functions as LaTeX, found by running its NumPy source on symbols for numbers."""

import math
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from glmviz.models.bases import Basis

SUM, PRODUCT, POWER, ATOM = range(4)  # how tightly a term holds together
_OPERATORS = {  # how it is written, how tight its parts must be, and how tight it then is
    "add": ("{} + {}", (SUM, PRODUCT), SUM),
    "subtract": ("{} - {}", (SUM, PRODUCT), SUM),
    "negative": ("-{}", (PRODUCT,), SUM),
    "multiply": (r"{}\,{}", (PRODUCT, PRODUCT), PRODUCT),
    "divide": (r"\frac{{{}}}{{{}}}", (SUM, SUM), PRODUCT),
    "power": ("{}^{{{}}}", (ATOM, SUM), POWER),
}


def number(value: float, digits: int = 17) -> str:
    """No more digits than it takes to write the rounded value."""
    mantissa, _, power = repr(float(f"{value:.{digits}g}") + 0.0).partition("e")
    return mantissa.removesuffix(".0") + (rf" \times 10^{{{int(power)}}}" if power else "")


class _Term(NDArrayOperatorsMixin):
    def __init__(self, latex: str, tightness: int = ATOM) -> None:
        self.latex, self.tightness = latex, tightness

    def __bool__(self) -> bool:
        raise TypeError("a symbol has no value to choose by")

    def __array_ufunc__(self, function: np.ufunc, method: str, *parts: Any, **_: Any) -> "_Term":
        name, terms = function.__name__, [_term(part) for part in parts]
        if method != "__call__":
            raise TypeError("only arithmetic on each number can be written out")
        if name not in _OPERATORS:
            is_known = name in ("exp", "sin", "cos", "tanh")
            called = f"\\{name}" if is_known else rf"\mathrm{{{name}}}"
            return _Term(f"{called}({', '.join(term.latex for term in terms)})", POWER)
        pattern, needs, tightness = _OPERATORS[name]
        if name == "multiply" and terms[1].latex[0].isdigit():
            pattern = r"{} \cdot {}"
        pairs = zip(terms, needs, strict=True)
        written = [t.latex if t.tightness >= need else f"({t.latex})" for t, need in pairs]
        return _Term(pattern.format(*written), tightness)


def _term(value: Any) -> _Term:
    if isinstance(value, _Term):
        return value
    turns = round(float(value) / math.pi)
    if turns > 0 and value == turns * math.pi:
        return _Term(r"\pi" if turns == 1 else rf"{turns}\,\pi", PRODUCT)
    return _Term(written := number(value), SUM if value < 0 or " " in written else ATOM)


def written_out(basis: Basis, symbols: list[str]) -> list[str] | None:
    """φ₁, φ₂, …, or None if the source does more than arithmetic on each number."""
    try:
        # The source is the program's own, and holds no text from a user or a file.
        found = eval(basis.source(), {"np": np, "u": [_Term(symbol) for symbol in symbols]})
        terms = [_term(each) for each in found]
    except (TypeError, AttributeError):
        return None
    return [term.latex if term.tightness > SUM else f"({term.latex})" for term in terms]
