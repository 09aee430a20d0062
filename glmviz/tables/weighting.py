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
from glmviz.text import either, listed, quoted, tr, tr_noop, tr_plural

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
        tr_noop(
            "{name} was not used. If it holds the response's error bars, choose it as their sd."
        ),
        tr_noop(
            "Error bars (sd) do not suit the {model} model. Choose {models}, or leave them out."
        ),
    ),
    "trials": Weighting(
        DEFAULT_CLASSIFIER,
        r"n|n?total|n?trials|attempts|n?tested|outof|시행(횟)?수",
        tr_noop(
            "{name} was not used. If the response counts successes out of it, choose it as the "
            "trials."
        ),
        tr_noop("Trials do not suit the {model} model. Choose {models}, or leave them out."),
    ),
    "exposure": Weighting(
        "poisson",
        r"exposure|(person|policy|patient)(years|time|days)|pyears|pyrs|pop(ulation)?|atrisk|노출",
        tr_noop(
            "{name} was not used. If the counts grow in proportion to it, choose it as the "
            "exposure."
        ),
        tr_noop("Exposure does not suit the {model} model. Choose {models}, or leave it out."),
    ),
}


def only_one(given: Mapping[str, T | None]) -> tuple[Role, T] | None:
    """Whichever of `sd`, `trials` and `exposure` is among the keywords, with its value."""
    found = [(role, value) for role in WEIGHTINGS if (value := given.get(role)) is not None]
    if len(found) > 1:
        raise InputError(tr("Give just one of {names}.", names=listed([role for role, _ in found])))
    return found[0] if found else None


def suitable_models(role: Role) -> list[str]:
    return [name for name, kind in KINDS.items() if kind.family and kind.family.weighted_by == role]


def check_model(role: Role, model: str) -> None:
    if model not in (models := suitable_models(role)):
        raise InputError(tr(WEIGHTINGS[role].mismatch, model=model, models=either(models)))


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
        refuse_rows(weights, keep & (amounts <= 0), tr("An error bar must be above zero."))
        return keep, []
    notes = []
    if role == "trials":
        refuse_rows(weights, keep & (amounts < 0), tr("Trials cannot be negative."))
        refuse_rows(response, keep & (y < 0), tr("Successes cannot be negative."))
        refuse_rows(
            response, keep & (y > amounts), tr("That is more than the trials in {name}.", name=name)
        )
        if (is_fraction := keep & (y % 1 != 0)).any() and y[keep].max() <= 1 < amounts[keep].max():
            refuse_rows(
                response, is_fraction, tr("It must count the successes, and not their share.")
            )
        if (is_fraction | keep & (amounts % 1 != 0)).any():
            notes.append(
                tr(
                    "{response} out of {name} was fitted, though not all are whole numbers.",
                    response=of_y,
                    name=name,
                )
            )
    else:
        refuse_rows(weights, keep & (amounts < 0), tr("Exposure cannot be negative."))
        is_impossible = keep & (amounts == 0) & (y > 0)
        refuse_rows(
            weights,
            is_impossible,
            tr("With no exposure, {response} cannot be above zero.", response=of_y),
        )
    # Nothing out of nothing is certain under every model, so it tells none from another.
    if count := int(np.count_nonzero(is_zero := keep & (amounts == 0))):
        notes.append(
            tr_plural(
                "Skipped {count:,} row where {name} is zero.",
                "Skipped {count:,} rows where {name} is zero.",
                count,
                name=name,
            )
        )
    return keep & ~is_zero, notes
