"""Error bars, trials and exposure: the columns that make some rows count for more."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeVar

import numpy as np

from glmviz.errors import InputError
from glmviz.fitting.registry import DEFAULT_CLASSIFIER, DEFAULT_REGRESSION, KINDS
from glmviz.numerics.arrays import Array
from glmviz.tables.headings import name_key
from glmviz.tables.variables import Values, refuse_rows
from glmviz.text import counted, listed, quoted

Role = Literal["sd", "trials", "exposure"]
T = TypeVar("T")


class Weighting(NamedTuple):
    """One meaning that a column of row weights can have."""

    default_model: str
    headings: str  # a pattern for the names that make it obvious, as `name_key` spells them
    hint: str  # on a column with such a name that was not used
    mismatch: str  # why a model that it does not suit is refused


WEIGHTINGS: dict[Role, Weighting] = {
    "sd": Weighting(
        DEFAULT_REGRESSION,
        r"sd|se|sem|std|stdev|stderr|uncertainty|[xy]err(or)?|(s|sd|sigma)[xy]",
        "{name} was not used. If it holds the response's error bars, choose it as their sd.",
        "Error bars (sd) do not suit the {model} model. Choose {models}, or leave them out.",
    ),
    "trials": Weighting(
        DEFAULT_CLASSIFIER,
        r"n|n?total|n?trials|attempts|n?tested|outof|시행(횟)?수",
        "{name} was not used. If the response counts successes out of it, choose it as the trials.",
        "Trials do not suit the {model} model. Choose {models}, or leave them out.",
    ),
    "exposure": Weighting(
        "poisson",
        r"exposure|(person|policy|patient)(years|time|days)|pyears|pyrs|pop(ulation)?|atrisk|노출",
        "{name} was not used. If the counts grow in proportion to it, choose it as the exposure.",
        "Exposure does not suit the {model} model. Choose {models}, or leave it out.",
    ),
}


def only_one(given: Mapping[str, T | None]) -> tuple[Role, T] | None:
    """Whichever of `sd`, `trials` and `exposure` is among the keywords, with its value."""
    found = [(role, value) for role in WEIGHTINGS if (value := given.get(role)) is not None]
    if len(found) > 1:
        raise InputError(f"Give just one of {listed([role for role, _ in found])}.")
    return found[0] if found else None


def suitable_models(role: Role) -> list[str]:
    return [name for name, kind in KINDS.items() if kind.family and kind.family.weighted_by == role]


def check_model(role: Role, model: str) -> None:
    if model not in (models := suitable_models(role)):
        raise InputError(WEIGHTINGS[role].mismatch.format(model=model, models=" or ".join(models)))


def role_of_heading(heading: str) -> Role | None:
    """The role that a column's name suggests."""
    key = name_key(heading)
    is_for_x = re.fullmatch(r"xerr.*|.*x", key)
    roles = (role for role, each in WEIGHTINGS.items() if re.fullmatch(each.headings, key))
    return None if is_for_x else next(roles, None)


def check_weights(
    role: Role, weights: Values, response: Values, keep: Array
) -> tuple[Array, list[str]]:
    """Refuse impossible values among the rows to `keep`. Returns the rows that count, and notes."""
    amounts, y = weights.values, response.values
    name, of_y = quoted(weights.variable.name), quoted(response.variable.name)
    if role == "sd":
        refuse_rows(weights, keep & (amounts <= 0), "An error bar must be above zero.")
        return keep, []
    notes = []
    if role == "trials":
        refuse_rows(weights, keep & (amounts < 0), "Trials cannot be negative.")
        refuse_rows(response, keep & (y < 0), "Successes cannot be negative.")
        refuse_rows(response, keep & (y > amounts), f"That is more than the trials in {name}.")
        if (is_fraction := keep & (y % 1 != 0)).any() and y[keep].max() <= 1 < amounts[keep].max():
            refuse_rows(response, is_fraction, "It must count the successes, and not their share.")
        if (is_fraction | keep & (amounts % 1 != 0)).any():
            notes.append(f"{of_y} out of {name} was fitted, though not all are whole numbers.")
    else:
        refuse_rows(weights, keep & (amounts < 0), "Exposure cannot be negative.")
        is_impossible = keep & (amounts == 0) & (y > 0)
        refuse_rows(weights, is_impossible, f"With no exposure, {of_y} cannot be above zero.")
    # Nothing out of nothing is certain under every model, so it tells none from another.
    if count := int(np.count_nonzero(is_zero := keep & (amounts == 0))):
        notes.append(f"Skipped {counted(count, 'row')} where {name} is zero.")
    return keep & ~is_zero, notes
