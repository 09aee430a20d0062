"""The basis functions, alone or times their weights; or the design matrix that they fill."""

from functools import lru_cache
from typing import Any

import numpy as np

from glmviz.analysis import terms
from glmviz.models.setting import Setting
from glmviz.ui.drawing.blocks import Block
from glmviz.ui.presenter import Moment, Option, switch
from glmviz.ui.scheduler import Job
from glmviz.ui.views.basis import design_matrix, one_input, two_inputs
from glmviz.ui.views.basis.setup import Setup
from glmviz.ui.views.view import View, frame_units

WEIGHTED = switch("basis-weighted", "Times weights", "Show each function times its weight", False)
MATRIX = switch("basis-matrix", "Design matrix", "Show Φ and the equations that it enters", False)


def _class_option(now: Moment) -> Option:
    names = dict(enumerate(now.snapshot.shown.split.classes))
    choices = {str(k): name for k, name in names.items()}
    return Option(
        "basis-class", Setting("Class", "Whose weights to show", str, choices=choices), "0"
    )


class BasisView(View):
    def options(self, now: Moment) -> list[Option]:
        if now[MATRIX]:
            return [MATRIX]
        has_rows = now[WEIGHTED] and now.fit.coefficients.ndim == 2 and now.fit.data.classes > 1
        return [MATRIX, WEIGHTED, *([_class_option(now)] if has_rows else [])]

    def request(self, now: Moment) -> Job | None:
        if now[MATRIX]:
            return Job(terms.first_rows, now.fit)
        is_sum = now[WEIGHTED] and not now.model.classifies
        return Job(terms.weighted, now.snapshot.shown) if is_sum else None

    def draw(self, now: Moment, found: Any) -> list[Block]:
        return [*self._picture(now, found), *frame_units(now)]

    def _picture(self, now: Moment, found: Any) -> list[Block]:
        if now[MATRIX]:
            return design_matrix.matrix(now, *found)
        if not now[WEIGHTED]:
            return _bare(Setup.of(now))
        if not now.model.classifies:
            return one_input.weighted(now, found)
        rows = np.atleast_2d(now.fit.weights)
        return two_inputs.functions(
            Setup.of(now), rows[int(now[_class_option(now)]) if len(rows) > 1 else 0]
        )


@lru_cache(maxsize=1)  # so that dragging a point repaints nothing here
def _bare(setup: Setup) -> list[Block]:
    return (
        two_inputs.functions(setup, None) if setup.model.classifies else one_input.functions(setup)
    )


VIEW = BasisView()
