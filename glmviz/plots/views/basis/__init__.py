"""The basis functions, alone or times their weights; or the design matrix that they fill."""

from dataclasses import replace
from typing import Any

import numpy as np

from glmviz.analysis import Job
from glmviz.analysis.data_space import basis_functions
from glmviz.analysis.notation.terms import Naming
from glmviz.fitting import Setting
from glmviz.plots.blocks import Block
from glmviz.plots.caching import cached_in_language
from glmviz.plots.drawing import Option, RenderState, switch
from glmviz.plots.figure import Figure
from glmviz.plots.views.basis import design_matrix, growth, one_input, two_inputs
from glmviz.plots.views.basis.context import Context
from glmviz.plots.views.input_units import input_units
from glmviz.plots.views.view import View, caption, frame_units
from glmviz.text import maths, spoken, tr, tr_noop, tr_plural, vector

WEIGHTED = switch(
    "basis-weighted",
    tr_noop("Times weights"),
    tr_noop("Show each function times its weight"),
    False,
)
MATRIX = switch(
    "basis-matrix",
    tr_noop("Design matrix"),
    tr_noop("Show it under the equations that it enters"),
    False,
)
_INDICATORS = tr_noop("A category adds a column of 0s and 1s for each level but its first.")
COMPARED = "polynomial", "gaussian", "sigmoid"  # the bases of PRML figure 3.1
_SUMMARIES = {
    "three": tr_noop("Powers, bumps and steps"),
    "idle": tr_noop("A bump far from every point has nothing to fit"),
    "growth": tr_noop("Each input multiplies the size of a grid"),
}


def _show_option(state: RenderState) -> Option:
    """Besides the model's own functions, the pictures that suit its inputs and its basis."""
    basis, choices = state.fit.problem.basis, {"functions": tr("Functions")}
    numeric = len(basis.terms.numeric)
    if numeric not in (0, 2):
        choices["three"] = tr("Three bases")
    if basis.is_local and numeric == 2:
        choices["idle"] = tr("Idle bumps")
    if basis.is_local and numeric:
        choices["growth"] = tr("More inputs")
    return Option(
        "basis-show", Setting(tr("Show"), tr("What to draw"), str, choices=choices), "functions"
    )


def _show(state: RenderState) -> str:
    shown: str = state[_show_option(state)]
    return shown


def _class_option(state: RenderState) -> Option:
    names = {str(k): name for k, name in enumerate(state.snapshot.shown.split.classes)}
    return Option(
        "basis-class", Setting(tr("Class"), tr("Whose weights to show"), str, choices=names), "0"
    )


def _input_option(state: RenderState) -> Option:
    scene, numeric = state.scene, state.fit.features.terms.numeric
    names = {str(n): scene.input_titles[n] for n in numeric}
    first = next(n for n in (*scene.shown, *numeric) if n in numeric)
    return Option(
        "basis-input",
        Setting(tr("Input"), tr("Whose functions to show"), str, choices=names),
        str(first),
    )


def _inputs(state: RenderState) -> tuple[int, ...]:
    """The inputs whose functions are drawn: two that share them, or one. None for the matrix."""
    numeric = state.fit.features.terms.numeric
    if state[MATRIX] and _show(state) == "functions":
        return ()
    return tuple(numeric) if len(numeric) <= 2 else (int(state[_input_option(state)]),)


def _row(state: RenderState) -> int:
    return int(state[_class_option(state)]) if len(np.atleast_2d(state.fit.coefficients)) > 1 else 0


class BasisView(View):
    def summary(self, state: RenderState) -> str:
        if (show := _show(state)) in _SUMMARIES:
            return tr(_SUMMARIES[show])
        if not (inputs := _inputs(state)):
            return tr("A row a point, a column a function")
        if len(inputs) == 2:
            return two_inputs.summary(state.fit.problem.basis)
        if len(state.scene.inputs) > 1:
            return tr("Each numeric input has its own set")
        if state.model.is_linear_regression:
            return tr("The curve is their weighted sum")
        return tr("The score is their weighted sum")

    def description(self, state: RenderState, result: Any) -> str:
        functions = tr_plural(
            "{count:,} basis function", "{count:,} basis functions", state.fit.features.size
        )
        if not _inputs(state):
            points = tr_plural("{count:,} point", "{count:,} points", len(state.fit.data))
            return tr(
                "The design matrix: {points} by {functions}.", points=points, functions=functions
            )
        if (show := _show(state)) == "idle":
            idle = int((~result[0]).sum())
            return tr(
                "Bumps with no point near: {idle} of {count}.", idle=idle, count=len(result[0])
            )
        if show == "growth":
            counts = (spoken(maths(growth.count(state.model.centres, n))) for n in (1, 2, 3))
            return tr("Bumps on one input, two and three: {counts}.", counts="; ".join(counts))
        if show == "three":
            return tr("A polynomial, a Gaussian and a sigmoid basis, side by side.")
        if state[WEIGHTED]:
            return tr(
                "{functions}, times the weights {weights}.",
                functions=functions,
                weights=vector(state.fit.weights.ravel(), 10),
            )
        return f"{functions}. {spoken(self.summary(state))}."

    def options(self, state: RenderState) -> list[Option]:
        numeric = len(state.fit.features.terms.numeric)
        if not _inputs(state):
            return [MATRIX] * bool(numeric)
        show = _show_option(state)
        shows = [show] * (len(show.setting.choices or ()) > 1)
        if state[show] != "functions":
            return shows
        is_multiclass = state.fit.coefficients.ndim == 2 and state.fit.data.classes > 1
        return (
            [*shows, MATRIX, WEIGHTED]
            + ([_input_option(state)] if numeric > 2 else [])
            + [_class_option(state)] * (state[WEIGHTED] and is_multiclass)
        )

    def request(self, state: RenderState) -> Job | None:
        if not (inputs := _inputs(state)):
            return Job(basis_functions.first_rows, state.fit)
        if (show := _show(state)) != "functions":
            return Job(basis_functions.coverage, state.fit, inputs) if show == "idle" else None
        if state[WEIGHTED] and len(inputs) == 1:
            return Job(basis_functions.weighted, state.snapshot.shown, *inputs, _row(state))
        return None

    def draw(self, state: RenderState, result: Any) -> list[Block]:
        figure = self._figure(state, result)
        has_indicators = bool(state.fit.features.terms.categories and _inputs(state))
        units = [caption(tr(_INDICATORS))] * has_indicators + _units(state)
        return [replace(figure, notes=[*figure.notes, *units]) if units else figure]

    def _figure(self, state: RenderState, result: Any) -> Figure:
        if not (inputs := _inputs(state)):
            return design_matrix.matrix(state, *result)
        context = Context.of(state, inputs)
        match _show(state):
            case "three":
                return _three(tuple(context.with_basis(state, b, inputs[0]) for b in COMPARED))
            case "idle":
                return two_inputs.coverage(context, *result)
            case "growth":
                return growth.growth(state.model.centres)
        if not state[WEIGHTED]:
            return _unweighted(context)
        if len(inputs) == 1:
            return one_input.weighted(state, context.axes[0], result)
        weights = np.atleast_2d(state.fit.weights)[_row(state), context.columns]
        return two_inputs.functions(context, weights)


def _units(state: RenderState) -> list[Block]:
    """The definitions that the picture needs. Only weights and targets bring in the response's."""
    show, inputs, problem = _show(state), _inputs(state), state.fit.problem
    if show == "functions" and (state[WEIGHTED] or not inputs):
        return frame_units(state)
    powers = state.model.replace(basis=COMPARED[0], degree=1)
    basis = powers.basis_on(problem.frame) if show == "three" else problem.basis
    return input_units(basis, Naming.of(state.scene), inputs)


_three = cached_in_language(one_input.side_by_side)


@cached_in_language  # so that dragging a point repaints nothing here
def _unweighted(context: Context) -> Figure:
    if context.basis.inputs == 2:
        return two_inputs.functions(context, None)
    return one_input.functions(context)


VIEW = BasisView()
