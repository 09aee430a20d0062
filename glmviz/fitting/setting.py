"""How a setting is declared. The inspector, the flags and validation all read this."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from numbers import Real
from typing import Any

import numpy as np

from glmviz.errors import InputError
from glmviz.text import tr

Span = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Setting:
    """Its label and help are marked with `tr_noop`, and are read in the current language.

    Choices and presets are shown as they are: give `Labels`, unless they are a user's names.
    """

    english_label: str
    english_help: str
    holds: type[Any] = float
    limits: Span = (-math.inf, math.inf)
    slider: Span | None = None  # the useful part of the limits
    log: bool = False
    choices: Mapping[str, str] | None = None  # value → label
    presets: Mapping[float, str] | None = None  # numbers that get a button each, and their labels
    automatic: bool = False  # None is allowed, and means "choose it for me"
    flag: str = ""  # where it differs from the field's name
    symbol: str = ""  # as LaTeX

    @property
    def label(self) -> str:
        return tr(self.english_label)

    @property
    def help(self) -> str:
        return tr(self.english_help)

    def checked(self, name: str, value: Any) -> Any:
        """`value` as a plain Python value, or an InputError that names the setting."""
        name = self.flag or name.replace("_", "-")
        if value is None and self.automatic:
            return None
        if self.choices is not None:
            if not isinstance(value, str) or value not in self.choices:
                raise InputError(
                    tr(
                        "{name} must be one of {choices}, not {value!r}",
                        name=name,
                        choices=", ".join(self.choices),
                        value=value,
                    )
                )
            return value
        if self.holds is bool:
            if not isinstance(value, int | np.bool | np.integer) or value not in (True, False):
                raise InputError(
                    tr("{name} must be true or false, not {value!r}", name=name, value=value)
                )
            return bool(value)
        low, high = self.limits
        within = isinstance(value, Real) and low <= value <= high  # type: ignore[operator]
        if not within or (self.holds is int and value != int(value)):
            if self.holds is int:
                message = tr(
                    "{name} must be a whole number from {low:.7g} to {high:.7g}, not {value!r}"
                )
            else:
                message = tr("{name} must be a number from {low:.7g} to {high:.7g}, not {value!r}")
            raise InputError(message.format(name=name, low=low, high=high, value=value))
        return self.holds(value)


def log_setting(label: str, help: str, limits: Span, slider: Span, **more: Any) -> Setting:
    """A positive number with a logarithmic slider."""
    return Setting(label, help, float, limits, slider, log=True, **more)


@cache
def settings_of(struct: type) -> dict[str, Setting]:
    """The fields of `struct` that are declared as Annotated[..., Setting(...)]."""
    return {
        name: note
        for name, annotation in struct.__annotations__.items()
        for note in getattr(annotation, "__metadata__", ())
        if isinstance(note, Setting)
    }


def checked(struct: type, values: Mapping[str, Any]) -> dict[str, Any]:
    """`values` for the fields of `struct`, each declared one checked against its limits."""
    settings = settings_of(struct)
    return {
        name: settings[name].checked(name, value) if name in settings else value
        for name, value in values.items()
    }
