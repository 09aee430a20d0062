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
from glmviz.plots.views.view import View, frame_units
from glmviz.text import counted, spoken, vector

WEIGHTED = switch("basis-weighted", "Times weights", "Show each function times its weight", False)
MATRIX = switch(
    "basis-matrix", "Design matrix", "Show it under the equations that it enters", False
)


def _class_option(state: RenderState) -> Option:
    names = {str(k): name for k, name in enumerate(state.snapshot.shown.split.classes)}
    return Option("basis-class", Setting("Class", "Whose weights to show", str, choices=names), "0")


class BasisView(View):
    def summary(self, state: RenderState) -> str:
        if state[MATRIX]:
            return "A row a point, a column a function"
        if state.model.has_two_inputs:
            return two_inputs.summary(state.fit.problem.basis)
        if state.model.is_linear_regression:
            return "The curve is their weighted sum"
        return "The score is their weighted sum"

    def description(self, state: RenderState, result: Any) -> str:
        functions = counted(state.fit.features.size, "basis function")
        if state[MATRIX]:
            return f"The design matrix: {counted(len(state.fit.data), 'point')} by {functions}."
        if state[WEIGHTED]:
            return f"{functions}, times the weights {vector(state.fit.weights.ravel(), 10)}."
        return f"{functions}. {spoken(self.summary(state))}."

    def options(self, state: RenderState) -> list[Option]:
        if state[MATRIX]:
            return [MATRIX]
        is_multiclass = state.fit.coefficients.ndim == 2 and state.fit.data.classes > 1
        return [MATRIX, WEIGHTED] + [_class_option(state)] * (state[WEIGHTED] and is_multiclass)

    def request(self, state: RenderState) -> Job | None:
        if state[MATRIX]:
            return Job(basis_functions.first_rows, state.fit)
        is_sum = state[WEIGHTED] and not state.model.has_two_inputs
        return Job(basis_functions.weighted, state.snapshot.shown) if is_sum else None

    def draw(self, state: RenderState, result: Any) -> list[Block]:
        figure = self._figure(state, result)
        units = frame_units(state)
        return [replace(figure, notes=[*figure.notes, *units]) if units else figure]

    def _figure(self, state: RenderState, result: Any) -> Figure:
        if state[MATRIX]:
            return design_matrix.matrix(state, *result)
        if not state[WEIGHTED]:
            return _unweighted(Context.of(state))
        if not state.model.has_two_inputs:
            return one_input.weighted(state, result)
        rows = np.atleast_2d(state.fit.weights)
        row = int(state[_class_option(state)]) if len(rows) > 1 else 0
        return two_inputs.functions(Context.of(state), rows[row])


@lru_cache(maxsize=1)  # so that dragging a point repaints nothing here
def _unweighted(context: Context) -> Figure:
    if context.model.has_two_inputs:
        return two_inputs.functions(context, None)
    return one_input.functions(context)


VIEW = BasisView()
