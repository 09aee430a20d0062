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
from glmviz.text import listed, tr

_BLOCK = 2**16  # cells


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
        raise InputError(tr("Choose at least one input."))
    if count > MAX_INPUTS:
        raise InputError(
            tr(
                "{count:,} inputs is past the limit of {limit}. Choose fewer.",
                count=count,
                limit=MAX_INPUTS,
            )
        )


def stacked(columns: list[Array]) -> Array:
    """The columns side by side, each in one piece."""
    result = np.empty((len(columns), len(columns[0])))
    # Those of a row-major array share their memory, so each block is read while it is cached.
    step = _BLOCK // len(columns)
    for start in range(0, result.shape[1], step):
        for row, column in zip(result, columns, strict=True):
            row[start : start + step] = column[start : start + step]
    return result.T


def assemble(
    inputs: Sequence[Values],
    response: Values,
    weights: tuple[Role, Values] | None,
    model: str,
    keep: Array | bool = True,
) -> Extract:
    """The points of the rows to `keep`, less those with a gap."""
    X, notes = stacked([each.values for each in inputs]), list[str]()
    keep = ~(np.isnan(X).any(axis=1) | np.isnan(response.values)) & keep
    if weights:
        role, amounts = weights
        keep &= ~np.isnan(amounts.values)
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
            notes.append(
                tr(
                    "Classes spelled almost alike were kept apart: {classes}.",
                    classes=listed(alike),
                )
            )
    rows = np.flatnonzero(keep)
    variables = [each.variable for each in inputs]
    if len(rows) < len(keep):
        X = X.T.take(rows, axis=1).T
    for j, variable in enumerate(variables):
        if variable.is_log or variable.levels is not None:
            (variables[j], X[:, j]), own_notes = as_input(inputs[j], keep)
            notes += own_notes
    variables.append(response.variable)
    skipped = len(keep) - len(rows)
    return Extract(X, response.values, tuple(variables), weights, rows, skipped, tuple(notes))
