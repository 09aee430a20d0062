"""Every view, with every model, is whole and legible at each size that the stage gives it."""

import re

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from glmviz.analysis.snapshot import solve
from glmviz.fitting.registry import FORMS
from glmviz.plots.blocks import Formula, Paragraph
from glmviz.plots.chart import Chart
from glmviz.plots.drawing import RenderState
from glmviz.plots.theme import THEMES
from glmviz.plots.three_d.chart import Diagram3D
from glmviz.plots.views import VIEWS, view_called
from glmviz.plots.views.view import need_blocks
from glmviz.scene import Axis, Names, Points, Scene, choices, edits, generators
from glmviz.text.notation import Notation, spans, spoken
from glmviz.ui.painting.blocks import lay_out, paint_blocks, shown_latex
from glmviz.ui.painting.chart import chart_layout
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import text_size
from glmviz.ui.painting.typesetting import formula_bounds
from glmviz.ui.widgets.block_widget import MARGINS
from tests.scene.many import with_example
from tests.ui.text_boxes import recorded_text, text_faults

SIZES = [  # width, height and the theme's scale
    *[(1060, 210, 1), (520, 190, 1), (340, 190, 1)],  # under the canvas
    *[(430, 600, 1), (430, 270, 1)],  # beside it
    *[(1050, 600, 1), (1800, 800, 1)],  # on the whole stage
    *[(380, 230, 1.25), (520, 380, 1.25)],  # presenting
]
OPTIONS = {
    "kernel": [{"kernel-show": "curve"}, {"kernel-show": "slices"}],
    "surface": [{"surface-axes": "features"}],
    "basis": [{"basis-weighted": True}, {"basis-matrix": True}],
    "path": [{"path-show": show} for show in ("constraint", "errors", "ridge-and-lasso", "powers")],
    "occam": [
        *({"occam-show": s} for s in ("data-sets", "factor", "directions", "crossing", "weights")),
        {"occam-show": "data-sets", "occam-log": False},
    ],
    "bias-variance": [{"bias-variance-show": name} for name in ("mean", "three", "errors")],
    "evidence": [{"evidence-show": "train-test", "evidence-range": "ten"}],
    "loss": [{"loss-others": True, "loss-gap": True}, {"loss-likelihood": True}],
    "family": [
        {"family-noise": True},
        *({"family-show": s} for s in ("product", "derivation", "moments")),
    ],
    "sigmoid": [{"sigmoid-hardness": 0.1, "sigmoid-likelihood": True}, {"sigmoid-hardness": 100}],
    "residuals": [{"residuals-scaled": True, "residuals-of": "test"}],
}


def generated(name, **settings):
    return choices.set_model(generators.generate(Scene(), name), **settings)


def scenes():
    for kind, inputs in FORMS:
        scene = with_example(Scene(), kind, inputs, 3 if kind == "softmax" else 2)
        scene = choices.set_model(scene, degree=2)
        yield f"{kind} {inputs}", scene.looking(step=3)
        if scene.model.has_likelihood:
            yield f"{kind} {inputs} bayes", choices.set_model(scene, method="bayes", degree=1)
    yield "lasso", edits.hold_out(generated("sine", basis="gaussian", method="lasso"), 0.2)
    yield "bumps", generated("moons", basis="gaussian", centres=3, method="ridge")
    yield "empty", Scene()
    # Long names, large numbers and ten classes.
    axes = Axis("The length of the <b>bill</b> in $", "mm"), Axis("A very long response", "g/cm³")
    cars = generated("sine", method="ridge", degree=3, textbook=True)
    points = Points.at(2e4 * cars.points.x + 1e5, 3e7 * cars.points.y)
    frame = type(cars.frame)(1e5, 1.2e5, -5e7, 5e7)
    yield "large", Scene(points, frame, cars.model, names=Names(*axes))
    turn = np.arange(30) * np.pi / 5
    points = Points.at(0.7 * np.cos(turn), 0.7 * np.sin(turn), np.arange(30) % 10)
    names = Names(*axes, classes=tuple(f"<b>A very long ${{name</b> {k}" for k in range(10)))
    many = generated("three-blobs", method="ridge")
    yield "ten classes", many.replace(points=points, names=names, source=None)


SCENES = dict(scenes())


@np.errstate(all="ignore")
def drawn(name, scene):
    """The view's blocks, summary and description."""
    view, state = view_called(name), RenderState(solve(scene), scene, scene.view)
    if need := view.need(state):
        return need_blocks(need), need.text, need.text
    job = view.request(state)
    result = job and job()
    return view.draw(state, result), view.summary(state), view.description(state, result)


@np.errstate(all="ignore")
def painted(blocks, width, height, scale):
    """The text that is painted, and each chart's plot area."""
    image = QImage(width, height, QImage.Format.Format_RGB32)
    theme, inside = THEMES["light"].scaled(scale), QRectF(image.rect()).marginsRemoved(MARGINS)
    with recorded_text() as boxes, QPainter(image) as qt:
        paint_blocks(blocks, Painter(qt, theme), inside)
    charts = [pair for pair in lay_out(blocks, theme, inside) if isinstance(pair[0], Chart)]
    # A chart with neither a vertical scale nor a grid is a slider's track.
    charts = [
        (c, r) for c, r in charts if (c.vertical.ticks, c.horizontal.kind) != ((), "category")
    ]
    return boxes, [chart_layout(chart, theme, rect).transform.area for chart, rect in charts]


@pytest.mark.parametrize("name", VIEWS)
@pytest.mark.parametrize("case", SCENES)
def test_no_text_is_clipped_or_overlaps_and_no_plot_is_squeezed(qapp, name, case):
    faults = []
    for options in [{}, *OPTIONS.get(name, [])]:
        blocks, summary, description = drawn(name, SCENES[case].looking(options=options))
        assert 5 < len(spoken(summary)) < 80 and description.endswith(".")
        assert not isinstance(description, Notation) and "\\" not in description
        for width, height, scale in SIZES:
            boxes, areas = painted(blocks, width, height, scale)
            found = text_faults(boxes, QRectF(0, 0, width, height))
            found += [f"a plot is {a.size()}" for a in areas if min(a.width(), a.height()) < 56]
            faults += [f"{options} {width}×{height}: {fault}" for fault in found]
            assert boxes
    assert not faults, "\n".join(faults[:6])


@pytest.mark.parametrize("name", VIEWS)
@pytest.mark.parametrize("case", ["linear 1", "lasso", "poisson 1 bayes", "softmax 2"])
@pytest.mark.parametrize("notation, foreign", [("cs229", "[wt]"), ("prml", "[θhJ]")])
def test_all_maths_is_typeset_in_the_notation_in_force(qapp, name, case, notation, foreign):
    for options in [{}, *OPTIONS.get(name, [])]:
        scene = SCENES[case].looking(options=options, notation=notation)
        blocks, summary, _ = drawn(name, scene)
        for text in [summary, *(box.text for box in painted(blocks, 1050, 600, 1)[0])]:
            for span, is_maths in spans(text):
                if is_maths:
                    symbols = re.sub(r"\\(text|color)\{.*?\}|\\(?!theta)[a-zA-Z]+", "", span)
                    assert not re.search(foreign, symbols.replace(r"\theta", "θ")), text
                else:
                    assert not re.search(r"[α-ωΦ$₀-₉]|\b[Jhtwxy]\b(?<!'t)", span), text


@pytest.mark.parametrize("case", ["linear 1", "linear 1 bayes", "lasso"])
def test_the_projections_text_leaves_room_for_its_diagram(qapp, case):
    placed = lay_out(drawn("projection", SCENES[case])[0], THEMES["light"], QRectF(0, 0, 300, 130))
    assert [rect.height() > 90 for block, rect in placed if isinstance(block, Diagram3D)] == [True]


def test_secondary_charts_and_notes_give_way_and_come_back(qapp):
    blocks = drawn("path", SCENES["lasso"])[0]
    for size, charts, has_notes in [((340, 190), 1, 0), ((520, 190), 2, 0), ((1050, 600), 3, 1)]:
        boxes, areas = painted(blocks, *size, 1)
        assert len(areas) == charts
        assert any("Frame units" in box.text for box in boxes) == has_notes


def test_charts_stand_in_a_row_or_a_column_by_the_shape_of_the_room(qapp):
    blocks = drawn("evidence", SCENES["linear 1"])[0]
    first, second = painted(blocks, 1060, 210, 1)[1]
    assert first.right() < second.left() and first.top() == second.top()
    first, second = painted(blocks, 430, 600, 1)[1]
    assert first.bottom() < second.top() and first.right() == second.right()


def test_lines_are_named_where_they_stand_apart(qapp):
    """A lasso's weights all end on one line, where a name could be any one's."""
    blocks = drawn("path", generated("sine", method="lasso", degree=3))[0]
    theme, inside = THEMES["light"], QRectF(0, 0, 520, 400).marginsRemoved(MARGINS)
    chart, rect = next(lay_out(blocks, theme, inside))
    transform, boxes = chart_layout(chart, theme, rect).transform, painted(blocks, 520, 400, 1)[0]
    lines = [mark for mark in chart.marks if mark.label and not mark.dash]
    assert len(lines) == 3
    for line in lines:
        (box,) = [box.rect for box in boxes if box.text == line.label]
        x, y = transform.to_data(box.center())
        assert min(lines, key=lambda each: abs(np.interp(x, each.x, each.y[0]) - y)) is line
        assert np.interp(x, line.x, line.y[0]) != 0


@pytest.mark.parametrize("case", ["linear 1", "gamma 1", "logistic 2", "softmax 2"])
@pytest.mark.parametrize("size", [(240, 130), (290, 150), (340, 150), (450, 150), (930, 150)])
def test_the_chains_lines_stay_large_enough_to_read(qapp, case, size):
    theme = THEMES["light"]
    placed = lay_out(drawn("chain", SCENES[case])[0], theme, QRectF(0, 0, *size))
    ems = [
        min(
            block.size,
            rect.width() / formula_bounds(shown_latex(block, theme, rect.width())).width(),
        )
        for block, rect in placed
        if isinstance(block, Formula)
    ]
    assert len(ems) >= 5 and min(ems) >= 11


@pytest.mark.parametrize(("name", "start"), [("bias-variance", "Bias²"), ("coefficients", "Loss")])
def test_a_large_view_has_larger_numbers(qapp, name, start):
    blocks = drawn(name, SCENES["lasso"])[0]
    small, large = (
        next(box.rect for box in painted(blocks, *size, 1)[0] if box.text.startswith(start))
        for size in ((430, 600), (700, 340))
    )
    assert large.height() > 1.15 * small.height()


def test_a_chart_cuts_the_names_of_classes_only_where_it_must(qapp):
    classes = "Adelie penguin", "Chinstrap penguin", "Gentoo penguin"
    blocks = drawn("chain", SCENES["softmax 2"].replace(names=Names(classes=classes)))[0]
    small, large = (
        [box.text for box in painted(blocks, *size, 1)[0]] for size in ((520, 190), (1800, 800))
    )
    assert set(classes) <= set(large)
    assert [text[:2] for text in small if text.endswith("…")] == ["Ad", "Ch", "Ge"]


@pytest.mark.parametrize("width", [270, 300, 340])
def test_the_rows_of_weight_space_break_no_heading_inside_a_word(qapp, width):
    scene = SCENES["linear 1 bayes"].looking(options={"weights-show": "rows"})
    placed = lay_out(drawn("weights", scene)[0], theme := THEMES["light"], QRectF(0, 0, width, 200))
    headings = {b.text: (b.size, rect) for b, rect in placed if isinstance(b, Paragraph)}
    for text in "Last likelihood", "Posterior", "Samples":
        size, rect = headings[text]
        assert text_size(theme, text.split()[-1], size).width() <= int(rect.width())
