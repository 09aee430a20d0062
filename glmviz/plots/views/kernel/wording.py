"""The kernel view's numbers and notes."""

import math

from glmviz.analysis.data_space.places import value_on
from glmviz.analysis.probing.kernel import Kernel, smoother
from glmviz.plots.blocks import Block, Paragraph, Statistic, Statistics
from glmviz.plots.drawing import RenderState
from glmviz.plots.layers.kernel import MAX_TRIANGLES
from glmviz.plots.views.view import caption, place_of, warning
from glmviz.text import UNDEFINED, Notation, maths, number, to_within, tr

MAX_WRITTEN = 4  # points, whose terms are written out
TOLERANCE = 1e-3  # of the frame, within which the sum must agree with the prediction


def kernel_symbol(state: RenderState, script: str) -> str:
    """k(x, x′) or k(x, xₙ), as LaTeX."""
    x = state.letters.input
    return f"k({x}, {x}{script})"


def _target(state: RenderState, value: float) -> str:
    if not math.isfinite(value):
        return UNDEFINED
    span = 2 * state.fit.problem.frame.response.half
    return value_on(state.scene.response_column.axis, value, span / 10)


def statistics(state: RenderState, kernel: Kernel) -> Statistics:
    found, letters, fitted = kernel.weighted_sum, state.letters, smoother(state.snapshot)
    k = "r_n \\, " * (fitted.fit.data.weights is not None) + kernel_symbol(state, "_n")
    t = f"{letters.target}_n"
    formula = rf"c + \sum {k} \, ({t} - c)" if found.offset else rf"\sum {k} \, {t}"
    place, total = place_of(state, kernel.probe), float(found.k.sum())
    is_shown = fitted is state.snapshot.shown
    name = (
        tr("Prediction at {place}", place=place)
        if is_shown
        else tr("Best fit at {place}", place=place)
    )
    # Rounding must not claim that a sum is 1.
    about = tr("about 1") if number(total) == "1" and not found.sums_to_one else ""
    items = [
        Statistic(Notation(name), _target(state, found.prediction), "curve"),
        Statistic(maths(formula), _target(state, found.value), "probe"),
        Statistic(maths(rf"\sum {k}"), about or number(total)),
    ]
    if found.offset:
        middle = _target(state, found.offset)
        items.insert(2, Statistic(Notation(tr("Prior mean $c$")), middle))
    return Statistics(items)


def warnings(state: RenderState, kernel: Kernel) -> list[Block]:
    found, half = kernel.weighted_sum, state.fit.problem.frame.response.half
    size = max(half, abs(found.prediction - state.fit.problem.frame.response.centre))
    if not abs(found.value - found.prediction) <= TOLERANCE * size:
        return warning(tr("The basis functions are so alike here that rounding spoils the kernel."))
    data = smoother(state.snapshot).fit.data
    if not 0 < len(data) <= MAX_WRITTEN:
        return []
    terms = [
        f"{_factor(number(k))}\u00a0×\u00a0{_factor(to_within(t - found.offset, 1e-4 * half))}"
        for k, t in zip(found.k.tolist(), data.y.tolist(), strict=True)
    ]
    offset = [_target(state, found.offset)] * bool(found.offset)
    return [Paragraph(f"{' + '.join(offset + terms)} =\u00a0{_target(state, found.value)}")]


def _factor(text: str) -> str:
    return f"({text})" if text.startswith("−") else text


def image_notes(kernel: Kernel) -> list[Block]:
    if kernel.image is None:
        return []
    limit = number(kernel.image.limit, 2)
    return [
        caption(
            tr(
                "Orange is positive and purple is negative, at full strength from ±{limit}.",
                limit=limit,
            )
        )
    ]


def notes(state: RenderState, kernel: Kernel) -> list[Block]:
    fit, texts = smoother(state.snapshot).fit, list[str]()
    if fit.data.weights is not None:
        texts.append(
            tr("Each point counts $r_n$ times the kernel, where $r_n$ is its row's weight.")
        )
    if state.scene.others:
        texts.append(
            tr("The kernel is drawn on the slice, but each point counts at its own inputs.")
        )
    if len(fit.data) > MAX_TRIANGLES:
        texts.append(tr("An even sample of the points is marked. The sums are over all of them."))
    if fit.status == "underdetermined":
        texts.append(
            tr("Of the many best fits, this is the kernel of the one with the least weights.")
        )
    if fit.has_covariance and None in (fit.model.alpha, fit.model.beta):
        texts.append(tr(r"This is the kernel at the present $\alpha$ and $\beta$."))
    return [*(caption(Notation(text)) for text in texts), *image_notes(kernel)]
