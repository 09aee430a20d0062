"""Chosen columns to points. Tables and Python's arrays both come through here."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from glmviz.errors import InputError
from glmviz.fitting.limits import MAX_INPUTS
from glmviz.numerics.arrays import Array
from glmviz.tables.classes import class_order
from glmviz.tables.response import Response, check_classes
from glmviz.tables.variables import Values, Variable, as_input, sorted_levels, spelled_alike
from glmviz.tables.weighting import Role, check_weights
from glmviz.text import listed


@dataclass(frozen=True, eq=False)
class Extract:
    """The points of a table."""

    inputs: Array  # N × D; a logged input holds ln x, and a category its level's number
    response: Array  # N; the index in `classes` if there are any; with trials, the successes
    variables: tuple[Variable, ...]  # each input, and then the response
    weights: tuple[Role, Values] | None  # error bars, trials or exposure, as the table has them
    rows: Array  # N; each point's index in the table's columns
    skipped: int
    notes: tuple[str, ...]

    @property
    def classes(self) -> tuple[str, ...] | None:
        return self.variables[-1].levels


def check_input_count(count: int) -> None:
    if not count:
        raise InputError("Choose at least one input.")
    if count > MAX_INPUTS:
        raise InputError(f"{count:,} inputs is past the limit of {MAX_INPUTS}. Choose fewer.")


def assemble(
    inputs: Sequence[Values],
    response: Values,
    weights: tuple[Role, Values] | None,
    model: str,
    keep: Array,
) -> Extract:
    """The points of the rows to `keep`, which have no gaps."""
    notes: list[str] = []
    if weights:
        role, amounts = weights
        keep, notes = check_weights(role, amounts, response, keep)
        weights = role, Values(amounts.variable, amounts.values[keep])
    if response.variable.levels is None:
        response = Values(response.variable, response.values[keep])
    else:
        response = sorted_levels(response, keep)
        classes = response.variable.levels or ()
        is_text = any(class_order(name)[0] for name in classes[-1:])  # words sort last
        summary = Response(response.variable.name, classes, len(response.values), is_text)
        notes += check_classes(summary, model)
        if alike := spelled_alike(classes):
            notes.append(f"Classes spelled almost alike were kept apart: {listed(alike)}.")
    rows = np.flatnonzero(keep)
    X, variables = np.empty((len(rows), len(inputs)), order="F"), []
    for j, column in enumerate(inputs):
        (variable, X[:, j]), own_notes = as_input(column, keep)
        variables.append(variable)
        notes += own_notes
    variables.append(response.variable)
    skipped = len(keep) - len(rows)
    return Extract(X, response.values, tuple(variables), weights, rows, skipped, tuple(notes))
