"""The built family, its derivation, the chain, the sigmoid and the likelihood, in the window."""

import re

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF
from pytest import approx
from scipy import special, stats

from glmviz.fitting import Rect
from glmviz.plots.marks import Bars, Dots, Line, Symbols
from glmviz.plots.theme import BODY, THEMES
from glmviz.scene import Points, Scene, choices, teaching
from glmviz.text import maths, number, spoken
from glmviz.ui.painting.blocks import shown_latex
from glmviz.ui.painting.typesetting import formula_bounds
from tests.arithmetic import value
from tests.scene.many import KINDS_OF_SCENE, scene_of
from tests.ui.lessons.tries import slide
from tests.ui.text_boxes import text_faults
from tests.ui.user import pixels
from tests.ui.views.reading import formulae, leave, staged, words
from tests.ui.views.test_sizes import drawn, generated, painted


def marks(user, widget, chart, kind):
    user.window.settle()
    return [mark for mark in widget.charts()[chart][0].marks if isinstance(mark, kind)]


def family_showing(user, data, picture):
    user.generate(data)
    card = staged(user, "family")
    user.pick(card.options.controls["family-show"].box, picture)
    return card.block_widget


def test_dragging_eta_rebuilds_every_picture_and_number(user):
    widget = family_showing(user, "counts", "Factors")
    for eta in (0.0, 1.0):
        user.drag_chart(widget, (2.0, 0), (eta, 0))
        base, _, product, p = (marks(user, widget, n, Bars)[0] for n in range(4))
        y, mean = base.x, np.exp(eta)
        assert base.y == approx(1 / special.factorial(y))
        assert product.y == approx(base.y * np.exp(eta * y))
        assert p.y == approx(stats.poisson(mean).pmf(y))
        shown = formulae(user, widget)
        assert any(number(np.exp(mean)) in text and "÷" in text for text in shown)
        assert f"{number(stats.poisson(mean).pmf(round(mean)))} at y = {round(mean)}" in shown
    widget.setFocus()
    user.key("Right", "Right")
    assert user.scene.look.options["family-eta"] == approx(1.1, abs=0.03)
    assert not user.document.undos[1:]


def test_a_click_or_a_key_moves_through_the_derivation(user):
    widget = family_showing(user, "outcomes", "Derivation")

    def shown():
        return user.blocks(widget)[0].shown

    assert shown() == 6
    for expected in (1, 2):
        user.drag_on(widget, [QPointF(widget.rect().center())])
        assert shown() == expected
    for key, expected in [("Down", 3), ("Right", 4), ("Return", 5), ("Up", 4), ("Shift+Left", 1)]:
        user.key(key)
        assert shown() == expected
    slide(user, user.window.views.cards["family"].options.controls["family-line"].slider, 0.6)
    assert shown() == 4


def test_a_view_is_ringed_for_a_key_but_not_for_a_click(user):
    widget = family_showing(user, "outcomes", "Derivation")
    edge = pixels(widget.grab())[1, 40]
    user.drag_on(widget, [QPointF(widget.rect().center())])
    assert widget.hasFocus() and (pixels(widget.grab())[1, 40] == edge).all()
    user.key("Down")
    assert (pixels(widget.grab())[1, 40] != edge).any()


def test_a_line_of_the_derivation_is_painted_only_once_it_is_reached(qapp):
    for line in (2, 3):
        options = {"family-show": "derivation", "family-line": line}
        blocks = drawn("family", generated("outcomes").looking(options=options))[0]
        texts = [spoken(box.text) for box in painted(blocks, 1050, 400, 1)[0]]
        assert ("Collect the terms in y." in texts) == (line == 3)


@pytest.mark.parametrize("seed", range(12))
def test_the_chains_sum_comes_out_to_its_last_digit_where_large_terms_cancel(qapp, seed):
    x = 18262 + 9.0 * np.arange(40)  # dates, in days
    y = 5e4 + 33 * (x - x[0]) + np.random.default_rng(seed).normal(0, 2e3, len(x))
    blocks = drawn("chain", Scene(Points.at(x, y), Rect(18200, 18700, 4e4, 7e4)))[0]
    *_, working, relation, result = re.split(" ([=≈]) ", spoken(maths(blocks[0].heading[0].latex)))
    assert (round(value(working)) == value(result)) == (relation == "=")


def test_the_chain_follows_the_cursor_and_its_sum_comes_out(user):
    user.generate("waiting-times")
    user.key("Ctrl+G")
    user.key("V")
    widget = user.window.views.cards["chain"].block_widget
    for x in (-0.62, 0.37):
        user.move(x, 9.0)
        z, shown = user.state.fit.data_weights @ [1, x], formulae(user, widget)
        assert {number(z), number(-np.exp(-z)), number(np.exp(z))} <= set(shown)
        _, working, result = shown[0].split(" = ")
        assert value(working) == approx(value(result), rel=0.006)
    leave(user.canvas)
    user.drag_chart(widget, (0.0, 1.0), (0.8, 1.0), chart=0)
    assert user.scene.look.probe[0] == approx(0.8)
    assert marks(user, widget, 2, Dots)[0].y == approx(user.state.fit.curve(np.array([0.8]))[0])
    widget.setFocus()
    user.key("Shift+Left")
    assert user.scene.look.probe[0] == approx(0.8 - 0.05 * 2.3, abs=0.01)


def test_under_bayes_the_chain_gives_the_canvass_average_too(user):
    user.generate("outcomes")
    user.given(choices.set_model, method="bayes")
    widget = staged(user, "chain").block_widget
    user.move(0.6, 0.5)
    average = user.state.fit.curve(np.array([0.6]))[0]
    assert f"posterior: {number(average)}." in words(user, widget)
    assert marks(user, widget, 2, Dots)[0].y > average + 0.005


def test_the_slider_hardens_the_sigmoid_but_not_its_value_at_zero(user):
    user.generate("overlapping-blobs")
    card = staged(user, "sigmoid")
    for share, hardness in [(0, 0.1), (1, 100)]:
        slide(user, card.options.controls["sigmoid-hardness"].slider, share)
        lower, upper, curve = marks(user, card.block_widget, 0, Line)
        assert curve.y == approx(special.expit(hardness * curve.x))
        assert np.interp(0, curve.x, curve.y) == approx(0.5)
        assert (lower.y == 0).all() and (upper.y == 1).all() and upper.x[0] == 0
    (points,), fit = marks(user, card.block_widget, 0, Symbols), user.state.fit
    assert points.x == approx(fit.data_weights[0] + fit.data.X @ fit.data_weights[1:])
    assert (points.y == fit.data.y).all()


def test_the_likelihood_rises_to_its_true_value(user):
    user.generate("counts")
    user.given(choices.set_model, method="ml")
    card = staged(user, "loss")
    user.push(card.options.controls["loss-likelihood"].box)
    (line,), points = marks(user, card.block_widget, 0, Line), user.scene.points
    best = stats.poisson(user.state.fit.curve(points.x)).logpmf(points.y).sum()
    assert line.y[0] == approx(stats.poisson(1).logpmf(points.y).sum())
    assert (np.diff(line.y) > -1e-9).all() and line.y[-1] == approx(best, abs=0.01)
    assert f"Log-likelihood ℓ = {number(best, 5)}" in words(user, card.block_widget)
    assert card.label.title == "Log-likelihood against steps"
    user.push(card.options.controls["loss-others"].box)
    assert card.label.title == "Log-likelihood against passes"
    weights = user.open_view("weights").block_widget
    assert marks(user, weights, 0, Line)[0].label == "equal likelihood"


def on(kind, x, y, frame=None, **settings):
    model = teaching.opening_model(kind, 1).replace(**settings)
    points = Points.at(np.array(x, float), np.array(y, float))
    return Scene(points, frame or teaching.opening_frame(model), model)


YEARS = np.arange(2015, 2025)
AWKWARD = {
    **{name: scene_of(**keywords) for name, keywords in KINDS_OF_SCENE.items()},
    **{f"one {k}": on(k, [0.2], [1]) for k in ("linear", "poisson", "gamma", "logistic")},
    "duplicates": on("gamma", [0.2] * 4, [3] * 4),
    "no counts": on("poisson", [-0.5, 0, 0.5], [0, 0, 0]),
    "huge counts": on("poisson", [-1, 0, 1], [4e6, 5e6, 9e6], Rect(-1, 1, 0, 1e7)),
    "tiny waits": on("gamma", [-1, 0, 0.3, 1], [1e-9, 3e-9, 2e-9, 9e-9], Rect(-1, 1, 0, 1e-8)),
    "years": on("linear", YEARS, 1e6 + YEARS % 7, Rect(2015, 2024, 1e6, 1e6 + 7), degree=4),
    "far probe": generated("counts", degree=9).looking(probe=(1e4, 0.0)),
    "far below": generated("waiting-times").looking(probe=(-3e3, 0.0)),
    "separable": generated("blobs", method="ml"),
    "three perceptrons": choices.choose_model(generated("three-blobs"), "perceptron", 2),
    "diverged": choices.set_learning(generated("counts"), rate=50.0).looking(step=40),
    "sequential": choices.choose_rule(generated("outcomes", method="bayes"), "sequential").looking(
        step=0
    ),
}


@pytest.mark.parametrize("case", AWKWARD)
@pytest.mark.parametrize("view", ["chain", "sigmoid", "family", "loss"])
def test_awkward_scenes_are_drawn_whole(qapp, view, case):
    options = {"family-show": "product", "sigmoid-likelihood": True, "loss-likelihood": True}
    blocks, _, description = drawn(view, AWKWARD[case].looking(options=options))
    assert "nan" not in description
    for width, height in (1050, 420), (430, 600), (340, 190):
        assert not text_faults(painted(blocks, width, height, 1)[0], QRectF(0, 0, width, height))


@pytest.mark.parametrize("degree", [3, 9])
def test_a_narrow_chain_leaves_terms_out_of_its_sum_and_stays_legible(qapp, degree):
    (line,) = drawn("chain", generated("sine", basis="polynomial", degree=degree))[0][0].heading
    wide, narrow = (shown_latex(line, THEMES["light"], width) for width in (900, 290))
    assert wide == line.latex and formula_bounds(narrow).width() * BODY <= 290
    start, end = narrow.split(r"+ \cdots")
    assert wide.startswith(start) and wide.endswith(end)


def test_eta_has_one_colour_in_the_chain_and_the_family(user):
    widget = family_showing(user, "counts", "Factors")
    (handle,) = marks(user, widget, -1, Dots)
    user.pick(user.window.views.cards["family"].options.controls["family-show"].box, "Overview")
    assert marks(user, widget, 0, Dots)[0].colour == handle.colour
    blocks = user.blocks(staged(user, "chain").block_widget)
    assert any(rf"\color{{{handle.colour}}}{{\eta}}" in getattr(b, "latex", "") for b in blocks)
