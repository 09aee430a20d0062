"""The choice of a table's columns, and of a model that suits them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from glmviz.errors import InputError
from glmviz.fitting import KINDS
from glmviz.tables import defaults
from glmviz.tables.assembly import check_input_count
from glmviz.tables.lookup import find_column
from glmviz.tables.reader import Table
from glmviz.tables.response import choose_model
from glmviz.tables.weighting import WEIGHTINGS, Role, check_model, only_one
from glmviz.text import listed, quoted, tr


@dataclass(frozen=True)
class Choice:
    """A model, and its columns by their index in `Table.columns`."""

    x: tuple[int, ...]
    y: int
    model: str
    notes: tuple[str, ...] = field(default=(), compare=False)  # on what is uncertain about it
    category: tuple[int, ...] = ()  # the inputs to read as categories, besides those of text
    log: tuple[int, ...] = ()  # the inputs to take the logarithm of
    weights: tuple[Role, int] | None = None  # the error bars, the trials or the exposure

    @property
    def columns(self) -> tuple[int, ...]:
        """Every column that it uses."""
        return (*self.x, self.y, *(self.weights[1:] if self.weights else ()))


def choose_columns(
    table: Table,
    x: Sequence[str] | None = None,
    y: str | None = None,
    model: str | None = None,
    *,
    category: Sequence[str] | None = None,
    log: Sequence[str] | None = None,
    sd: str | None = None,
    trials: str | None = None,
    exposure: str | None = None,
) -> Choice:
    """Look up columns by name or by number from 1, and choose whatever is left out."""
    if model is not None and model not in KINDS:
        raise InputError(
            tr(
                "There is no model {model}. Choose {models}.",
                model=quoted(model),
                models=listed(list(KINDS)),
            )
        )
    inputs = _find_columns(table, x)
    categories, logs = (tuple(dict.fromkeys(_find_columns(table, n))) for n in (category, log))
    response = None if y is None else find_column(table, y)
    weights, reads_as = None, model
    if given := only_one({"sd": sd, "trials": trials, "exposure": exposure}):
        role, name = given
        weights, model = (role, find_column(table, name)), model or WEIGHTINGS[role].default_model
        reads_as = WEIGHTINGS["exposure"].default_model if role == "trials" else model  # counts

    named = [j for j in dict.fromkeys((*categories, *logs)) if j != response]
    preferred = 2 if model and KINDS[model].family is None else 1
    taken = [*inputs, *named, response, weights[1] if weights else None]
    wanted = 0 if inputs else max(preferred - len(logs), 0)
    unused = defaults.candidates(table, taken, wanted, response is None)
    if response is None:
        response = defaults.choose_response(table, unused, len(inputs or logs), reads_as)
    unused = [j for j in unused if j != response]
    notes: tuple[str, ...] = ()
    if model is None:
        available = len(named) + sum(table.columns[j].kind != "text" for j in unused)
        summary = defaults.as_response(table.columns[response])
        model, notes = choose_model(summary, len(inputs) or max(available, 1), bool(inputs))
    if not inputs:
        count = 1
        if KINDS[model].is_classifier and not weights:
            unused, count = defaults.without_row_numbers(table, unused, preferred), 2
        inputs = tuple(defaults.choose_inputs(table, unused, named, count - len(logs)))
    choice = Choice(inputs, response, model, notes, categories, logs, weights)
    check_choice(table, choice)
    return choice


def _find_columns(table: Table, names: Sequence[str] | None) -> tuple[int, ...]:
    return tuple(
        find_column(table, n) for n in ([names] if isinstance(names, str) else names or ())
    )


def check_choice(table: Table, choice: Choice) -> None:
    """Refuse columns that cannot go together, or that do not suit the model."""
    check_input_count(len(choice.x))
    # Exposure may be an input as well, and error bars may be the response itself.
    groups = [(*choice.x, choice.y)]
    if choice.weights:
        role, column = choice.weights
        check_model(role, choice.model)
        groups += [] if role == "sd" else [(column, choice.y)]
    for j in (j for group in groups for j in group if group.count(j) > 1):
        name = quoted(table.columns[j].name)
        raise InputError(
            tr("{name} is chosen twice. Choose a different column for each.", name=name)
        )
    for j in (j for j in (*choice.category, *choice.log) if j not in choice.x):
        raise InputError(
            tr(
                "{name} is not one of the inputs, and only an input can be logged or read as a "
                "category.",
                name=quoted(table.columns[j].name),
            )
        )
