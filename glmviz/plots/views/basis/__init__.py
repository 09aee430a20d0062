"""The basis functions, alone or times their weights; or the design matrix that they fill."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from glmviz.analysis import Job
from glmviz.analysis.data_space import basis_functions
from glmviz.fitting import Setting
from glmviz.plots.blocks import Block
from glmviz.plots.drawing import Option, RenderState, switch
from glmviz.plots.figure import Figure
from glmviz.plots.views.basis import design_matrix, one_input, two_inputs
from glmviz.plots.views.basis.context import Context
from glmviz.plots.views.view import View, caption, frame_units
from glmviz.text import counted, spoken, vector

WEIGHTED = switch("basis-weighted", "Times weights", "Show each function times its weight", False)
MATRIX = switch(
    "basis-matrix", "Design matrix", "Show it under the equations that it enters", False
)
_INDICATORS = "A category adds a column of 0s and 1s for each level but its first."


def _class_option(state: RenderState) -> Option:
    names = {str(k): name for k, name in enumerate(state.snapshot.shown.split.classes)}
    return Option("basis-class", Setting("Class", "Whose weights to show", str, choices=names), "0")


def _input_option(state: RenderState) -> Option:
    scene, numeric = state.scene, state.fit.features.terms.numeric
    names = {str(n): scene.input_titles[n] for n in numeric}
    first = next(n for n in (*scene.shown, *numeric) if n in numeric)
    return Option(
        "basis-input", Setting("Input", "Whose functions to show", str, choices=names), str(first)
    )


def _inputs(state: RenderState) -> tuple[int, ...]:
    """The inputs whose functions are drawn: two that share them, or one. None for the matrix."""
    numeric = state.fit.features.terms.numeric
    if state[MATRIX]:
        return ()
    return tuple(numeric) if len(numeric) <= 2 else (int(state[_input_option(state)]),)


def _row(state: RenderState) -> int:
    return int(state[_class_option(state)]) if len(np.atleast_2d(state.fit.coefficients)) > 1 else 0


class BasisView(View):
    def summary(self, state: RenderState) -> str:
        if not (inputs := _inputs(state)):
            return "A row a point, a column a function"
        if len(inputs) == 2:
            return two_inputs.summary(state.fit.problem.basis)
        if len(state.scene.inputs) > 1:
            return "Each numeric input has its own set"
        if state.model.is_linear_regression:
            return "The curve is their weighted sum"
        return "The score is their weighted sum"

    def description(self, state: RenderState, result: Any) -> str:
        functions = counted(state.fit.features.size, "basis function")
        if not _inputs(state):
            return f"The design matrix: {counted(len(state.fit.data), 'point')} by {functions}."
        if state[WEIGHTED]:
            return f"{functions}, times the weights {vector(state.fit.weights.ravel(), 10)}."
        return f"{functions}. {spoken(self.summary(state))}."

    def options(self, state: RenderState) -> list[Option]:
        numeric = len(state.fit.features.terms.numeric)
        if not _inputs(state):
            return [MATRIX] * bool(numeric)
        is_multiclass = state.fit.coefficients.ndim == 2 and state.fit.data.classes > 1
        return (
            [MATRIX, WEIGHTED]
            + ([_input_option(state)] if numeric > 2 else [])
            + [_class_option(state)] * (state[WEIGHTED] and is_multiclass)
        )

    def request(self, state: RenderState) -> Job | None:
        if not (inputs := _inputs(state)):
            return Job(basis_functions.first_rows, state.fit)
        if state[WEIGHTED] and len(inputs) == 1:
            return Job(basis_functions.weighted, state.snapshot.shown, *inputs, _row(state))
        return None

    def draw(self, state: RenderState, result: Any) -> list[Block]:
        figure = self._figure(state, result)
        has_indicators = bool(state.fit.features.terms.categories and _inputs(state))
        units = [caption(_INDICATORS)] * has_indicators + frame_units(state)
        return [replace(figure, notes=[*figure.notes, *units]) if units else figure]

    def _figure(self, state: RenderState, result: Any) -> Figure:
        if not (inputs := _inputs(state)):
            return design_matrix.matrix(state, *result)
        context = Context.of(state, inputs)
        if not state[WEIGHTED]:
            return _unweighted(context)
        if len(inputs) == 1:
            return one_input.weighted(state, context.axes[0], result)
        weights = np.atleast_2d(state.fit.weights)[_row(state), context.columns]
        return two_inputs.functions(context, weights)


@lru_cache(maxsize=1)  # so that dragging a point repaints nothing here
def _unweighted(context: Context) -> Figure:
    if context.basis.inputs == 2:
        return two_inputs.functions(context, None)
    return one_input.functions(context)


VIEW = BasisView()
