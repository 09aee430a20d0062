"""The kernel's charts: its curve at the probe, three slices, and its image."""

from dataclasses import replace
from functools import partial

import numpy as np

from glmviz.analysis.data_space.places import value_on
from glmviz.analysis.probing.kernel import Kernel, KernelCurve, KernelImage, smoother
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, ResponsiveLayout
from glmviz.plots.chart import Chart, ChartAxis, Drag, round_span
from glmviz.plots.drawing import RenderState
from glmviz.plots.layers.kernel import AGAINST, FOR, drawn_rows
from glmviz.plots.marks import NO_CLASS, Dots, Heatmap, Line, Mark, Marker, Region, Rule, Symbols
from glmviz.plots.pointer import Pointer
from glmviz.plots.theme import tint_colour
from glmviz.plots.viewport import axis_titles, data_axes
from glmviz.plots.views.kernel.wording import MAX_WRITTEN, kernel_symbol
from glmviz.scene import Scene
from glmviz.text import Notation, literal, maths, number, tr

MIN_SLICE_HEIGHT = 105  # pixels; with less, the three slices share one chart


def _axes(state: RenderState) -> tuple[ChartAxis, ChartAxis]:
    """The canvas's horizontal axis, as x′ and as x."""
    scene = state.scene
    axis = data_axes(scene.names, scene.model, state.viewport)[0]
    if not scene.others and axis_titles(scene)[0] in ("x", maths("x")):
        return axis._replace(label=maths("x'")), axis._replace(label=maths("x"))
    title, x = literal(axis_titles(scene)[0]), state.letters.input
    primed, plain = (
        Notation(tr("{title} of ${symbol}$", title=title, symbol=symbol)) for symbol in (f"{x}'", x)
    )
    return axis._replace(label=primed), axis._replace(label=plain)


def _k_axis(state: RenderState, curves: list[KernelCurve], at_points: Array) -> ChartAxis:
    """It suits the frame: outside that, and in a gap, a polynomial's k would dwarf the rest."""
    frame = state.scene.frame
    k = np.concatenate(
        [c.k[(c.x_prime >= frame.left) & (c.x_prime <= frame.right)] for c in curves]
    )
    sizes = np.sort(np.abs(np.append(k, 0.0)))
    limit = 3 * max(sizes[len(sizes) * 3 // 4], np.abs(at_points).max(initial=0))
    span = round_span([0.0, at_points, k.clip(-limit, limit) if len(curves) == 1 else k])
    return ChartAxis(maths(kernel_symbol(state, "'")), span)


def _curve_marks(curve: KernelCurve) -> list[Mark]:
    x, k = curve.x_prime, curve.k
    fills: list[Mark] = []
    if np.isfinite(x + k).all():  # a category's levels have gaps between them
        for part, colour in (np.maximum(k, 0), FOR), (np.minimum(k, 0), AGAINST):
            outline = np.vstack([[x[0], 0], np.column_stack([x, part]), [x[-1], 0]])
            fills.append(Region([outline], colour=tint_colour(colour)))
    return [*fills, Rule(y=0.0, colour="outline", width=1.0), Line(x, k, colour=FOR)]


def _place(state: RenderState, x: float) -> str:
    at = value_on(state.scene.names.horizontal, x, 2 * state.viewport.horizontal.half)
    return Notation(f"$x$ = {literal(at)}") if not state.scene.others else at


def _probe_rule(x: float | None = None, y: float | None = None, label: str = "") -> Rule:
    return Rule(
        x, y, colour="probe" if y is None else "foreground", width=1.5, dash="dot", label=label
    )


def _pin(scene: Scene, x: float, _: float) -> Scene:
    return scene.looking(probe=(x, (scene.look.probe or (x, scene.frame.vertical.centre))[1]))


def _under(rows: Array, x: Array, y: Array, pointer: Pointer) -> Array:
    return rows[pointer.rows_near(x, y)[:1]]


def curve(state: RenderState, kernel: Kernel) -> Chart:
    fitted, drawn = smoother(state.snapshot), drawn_rows(len(kernel.weighted_sum.k))
    x, k = fitted.fit.data.X[drawn, state.scene.shown[0]], kernel.weighted_sum.k[drawn]
    marks = [*_curve_marks(kernel.curves[0]), _probe_rule(x=kernel.probe.x)]
    if len(k) <= MAX_WRITTEN:
        marks += [Dots(*at, 4.5, label=number(at[1])) for at in zip(x, k, strict=True)]
    else:
        marks.append(Symbols(NO_CLASS, x, k))
    hover = partial(_under, fitted.rows[drawn], x, k)
    axes = _axes(state)[0], _k_axis(state, kernel.curves, k)
    return Chart(marks, *axes, drag=Drag(tr("Move the probe"), _pin), hover=hover)


def slices(state: RenderState, kernel: Kernel) -> Block:
    """One above another, in the order of the image's rows."""
    horizontal, vertical = _axes(state)[0], _k_axis(state, kernel.curves, np.empty(0))

    def arrange(width: float, height: float) -> list[Block]:
        if height >= len(kernel.curves) * MIN_SLICE_HEIGHT:
            return [
                Chart(
                    [*_curve_marks(each), _probe_rule(x=each.x)],
                    horizontal,
                    vertical._replace(
                        label=Notation(
                            tr("{value} at {place}", value=vertical.label, place=literal(place))
                        )
                    ),
                )
                for each in kernel.curves
                for place in [_place(state, each.x)]
            ]
        lines = [
            Line(each.x_prime, each.k, colour=FOR, dash=dash, label=_place(state, each.x))
            for each, dash in zip(kernel.curves, ("dash", "", "dot"), strict=True)
        ]
        return [Chart([Rule(y=0.0, colour="outline", width=1.0), *lines], horizontal, vertical)]

    return ResponsiveLayout(arrange)


def _heatmap(image: KernelImage) -> Heatmap:
    shares = np.clip(image.k / image.limit, -1, 1)
    return Heatmap(np.array([shares, -shares]), [FOR, AGAINST], image.over, alpha=0.9)


def image(state: RenderState, kernel: Kernel) -> Chart:
    """A row of it is a curve, so a line marks the row of each curve that is drawn."""
    assert kernel.image is not None
    rules = [_probe_rule(y=each.x) for each in kernel.curves]
    chart = Chart([_heatmap(kernel.image), *rules], *_axes(state), is_square=True)
    if len(rules) > 1:
        return chart
    return replace(chart, drag=Drag(tr("Move the probe"), lambda scene, x, y: _pin(scene, y, x)))


def plane(state: RenderState, kernel: Kernel) -> Chart:
    assert kernel.image is not None
    scene, fitted, probe = state.scene, smoother(state.snapshot), kernel.probe
    drawn = drawn_rows(len(fitted.fit.data))
    x, y = (fitted.fit.data.X[drawn, number] for number in scene.shown)
    here = Marker(probe.x, probe.y, "crosshair", label=maths(state.letters.input))
    axes = zip(data_axes(scene.names, scene.model, state.viewport), axis_titles(scene), strict=True)
    horizontal, vertical = (axis._replace(label=title) for axis, title in axes)
    symbol = kernel_symbol(state, "'")
    return Chart(
        [_heatmap(kernel.image), Symbols(NO_CLASS, x, y), here],
        horizontal,
        vertical,
        Notation(
            tr("${symbol}$ at each place ${input}'$", symbol=symbol, input=state.letters.input)
        ),
        Drag(tr("Move the probe"), lambda scene, x, y: scene.looking(probe=(x, y))),
        partial(_under, fitted.rows[drawn], x, y),
    )
