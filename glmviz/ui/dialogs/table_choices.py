"""Changes to the choice of a table's columns. Each mends whatever else it would make unsuitable."""

from contextlib import suppress
from dataclasses import replace

from glmviz import tables
from glmviz.errors import InputError
from glmviz.fitting import KINDS
from glmviz.fitting.registry import DEFAULT_REGRESSION, classifier_for
from glmviz.tables import Choice, Table, defaults
from glmviz.tables.response import choose_model
from glmviz.tables.weighting import WEIGHTINGS, Role, role_of_heading, suitable_models


def _without(choice: Choice, column: int) -> Choice:
    x, log, category = (
        tuple(j for j in columns if j != column)
        for columns in (choice.x, choice.log, choice.category)
    )
    return replace(choice, x=x, log=log, category=category)


def toggled(choice: Choice, field: str, column: int) -> Choice:
    """Put a column in "x", "log" or "category", or take it out. The last two are inputs too."""
    was_in, rest = column in getattr(choice, field), _without(choice, column)
    if was_in:
        return rest if field == "x" else replace(rest, x=choice.x)
    x = choice.x if column in choice.x else (*choice.x, column)
    log, category = ((column,) * (field == name) for name in ("log", "category"))
    return replace(rest, x=x, log=rest.log + log, category=rest.category + category)


def with_every_number(table: Table, choice: Choice) -> Choice:
    """Add every column of numbers or dates as an input, except for IDs and constants."""
    useful = defaults.candidates(table, list(choice.columns), 0, True)
    return replace(choice, x=(*choice.x, *(j for j in useful if table.columns[j].kind != "text")))


def without_inputs(table: Table, choice: Choice) -> Choice:
    return replace(choice, x=(), log=(), category=())


def with_response(table: Table, choice: Choice, column: int) -> Choice:
    """Another response. If it was the only input, the two change places."""
    changed = replace(_without(choice, column), y=column)
    if choice.x == (column,):
        changed = replace(changed, x=(choice.y,))
    response = defaults.as_response(table.columns[column])
    is_classifier = KINDS[choice.model].is_classifier
    if choice.weights or not (is_classifier or response.is_text):
        return changed
    if is_classifier and (response.is_text or response.may_hold_classes):
        return replace(changed, model=classifier_for(len(response.labels), choice.model))
    return replace(changed, model=choose_model(response, len(changed.x))[0])


def with_model(table: Table, choice: Choice, kind: str) -> Choice:
    """Another model. If the response cannot suit it, another is looked for."""
    is_kept = choice.weights and kind in suitable_models(choice.weights[0])
    changed = replace(choice, model=kind, weights=choice.weights if is_kept else None)
    response = defaults.as_response(table.columns[choice.y])
    is_classifier = KINDS[kind].is_classifier
    if is_kept or (
        is_classifier if response.is_text else response.may_hold_classes or not is_classifier
    ):
        return changed
    with suppress(InputError):  # the preview then says what is wrong with this response
        default = tables.choose_columns(table, model=kind)
        changed = replace(_without(changed, default.y), y=default.y)
        return replace(changed, x=changed.x or default.x)
    return changed


def with_role(table: Table, choice: Choice, role: Role | None) -> Choice:
    """Error bars, trials or an exposure from the likeliest column, with a model that takes them."""
    if role is None:
        return replace(choice, weights=None)
    if table.columns[choice.y].kind == "text":  # all three go with a response of numbers
        choice = with_model(table, choice, DEFAULT_REGRESSION)

    def rank(j: int) -> tuple[bool, ...]:
        column = table.columns[j]
        return (
            j == choice.y,
            column.kind != "number",
            role_of_heading(column.name) != role,
            j in choice.x,
        )

    model = (
        choice.model if choice.model in suitable_models(role) else WEIGHTINGS[role].default_model
    )
    column = min(range(len(table.columns)), key=rank)
    choice = choice if choice.x == (column,) else _without(choice, column)
    return replace(choice, model=model, weights=(role, column))


def with_weights(table: Table, choice: Choice, column: int) -> Choice:
    return replace(choice, weights=(choice.weights[0], column)) if choice.weights else choice
