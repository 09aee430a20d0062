"""A column's values as its table has them: dates as dates, and a logged input without its log."""

import math
from datetime import datetime, timedelta

from PySide6.QtCore import QLocale

from glmviz.analysis.data_space.places import VALUE_DIGITS
from glmviz.errors import InputError
from glmviz.scene import Axis
from glmviz.scene.points import LARGEST
from glmviz.tables.cells import read_number, read_typed_date
from glmviz.text import tr
from glmviz.ui.widgets.numbers import localised, parse_number

LOG_DIGITS = 13  # that survive a logarithm and its inverse


def format_value(value: float, axis: Axis, is_exact: bool = False) -> str:
    if axis.is_log:
        value = float(f"{math.exp(min(value, 709)):.{LOG_DIGITS}g}")
    if axis.is_date and -700_000 < value < 2_900_000:
        date = datetime(1970, 1, 1) + timedelta(seconds=round(value * 86400, 3))
        return date.isoformat(" ").removesuffix(" 00:00:00")
    return localised(repr(value).removesuffix(".0") if is_exact else f"{value:.{VALUE_DIGITS}g}")


def parse_value(text: str, axis: Axis) -> float:
    """What a scene holds for a typed value, or an InputError."""
    if axis.is_date and (day := read_typed_date(text)) is not None:
        return day
    with_unit = read_number(text, "," if QLocale().decimalPoint() == "," else ".")
    if with_unit and axis.unit and with_unit[1] == axis.unit:
        number = with_unit[0]
    else:
        number = parse_number(
            text, tr("A value that is not a date") if axis.is_date else tr("The value")
        )
    if abs(number) > LARGEST:
        raise InputError(tr("A value must lie within ±{limit:g}.", limit=LARGEST))
    if axis.is_log and number <= 0:
        raise InputError(tr("This input is logged, and only a number above zero has a logarithm."))
    return math.log(number) if axis.is_log else number
