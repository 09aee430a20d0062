"""The basis functions, alone or times their weights; or the design matrix that they fill."""

from functools import lru_cache
from typing import Any

import numpy as np

from glmviz.analysis.data_space import basis_functions
from glmviz.analysis.job import Job
from glmviz.fitting.setting import Setting
from glmviz.plots.blocks import Block
from glmviz.plots.drawing import Option, RenderState, switch
from glmviz.plots.views.basis import design_matrix, one_input, two_inputs
from glmviz.plots.views.basis.setup import Setup
from glmviz.plots.views.view import View, frame_units

WEIGHTED = switch("basis-weighted", "Times weights", "Show each function times its weight", False)
MATRIX = switch("basis-matrix", "Design matrix", "Show Φ and the equations that it enters", False)


def _class_option(state: RenderState) -> Option:
    names = dict(enumerate(state.snapshot.shown.split.classes))
    choices = {str(k): name for k, name in names.items()}
    return Option(
        "basis-class", Setting("Class", "Whose weights to show", str, choices=choices), "0"
    )


class BasisView(View):
    def options(self, state: RenderState) -> list[Option]:
        if state[MATRIX]:
            return [MATRIX]
        is_multiclass = (
            state[WEIGHTED] and state.fit.coefficients.ndim == 2 and state.fit.data.classes > 1
        )
        return [MATRIX, WEIGHTED, *([_class_option(state)] if is_multiclass else [])]

    def request(self, state: RenderState) -> Job | None:
        if state[MATRIX]:
            return Job(basis_functions.first_rows, state.fit)
        is_sum = state[WEIGHTED] and not state.model.has_two_inputs
        return Job(basis_functions.weighted, state.snapshot.shown) if is_sum else None

    def draw(self, state: RenderState, found: Any) -> list[Block]:
        return [*self._picture(state, found), *frame_units(state)]

    def _picture(self, state: RenderState, found: Any) -> list[Block]:
        if state[MATRIX]:
            return design_matrix.matrix(state, *found)
        if not state[WEIGHTED]:
            return _bare(Setup.of(state))
        if not state.model.has_two_inputs:
            return one_input.weighted(state, found)
        rows = np.atleast_2d(state.fit.weights)
        return two_inputs.functions(
            Setup.of(state), rows[int(state[_class_option(state)]) if len(rows) > 1 else 0]
        )


@lru_cache(maxsize=1)  # so that dragging a point repaints nothing here
def _bare(setup: Setup) -> list[Block]:
    return (
        two_inputs.functions(setup, None)
        if setup.model.has_two_inputs
        else one_input.functions(setup)
    )


VIEW = BasisView()
