"""Numbers as the user types them, in the conventions of the locale."""

import math
import re

from PySide6.QtCore import QLocale

from glmviz.errors import InputError
from glmviz.tables.cells import plain
from glmviz.text import quoted, tr


def localised(number: str) -> str:
    """A number as Python writes it, with the locale's decimal mark."""
    return number.replace(".", QLocale().decimalPoint())


def parse_number(text: str, name: str) -> float:
    """The number in `text`, or an InputError about the value called `name`.

    The locale's reading comes first, so 1,500 is 1500 in English and 1.5 in German. What it
    cannot read may be written as in Python.
    """
    text, simple = text.strip(), plain(text)
    locale, python = QLocale(), QLocale.c()
    python.setNumberOptions(QLocale.NumberOption.RejectGroupSeparator)
    readings = [locale.toDouble(text), python.toDouble(simple.replace(locale.decimalPoint(), "."))]
    if re.match(r"[-+]?0*[.,]", simple):  # no thousands mark follows a zero
        readings = [python.toDouble(simple.replace(",", "."))]
    for number, is_read in readings:
        if is_read and math.isfinite(number):
            return float(number)
    if "," in simple and re.fullmatch(r"[-+]?[\d.,]+([eE][-+]?\d+)?", simple):
        message = tr("{name} must be written like {decimal} or 2500: {text} is ambiguous.")
        raise InputError(message.format(name=name, decimal=localised("2.5"), text=quoted(text)))
    raise InputError(tr("{name} must be a number, not {text}.", name=name, text=quoted(text)))
