import math

import numpy as np
import pytest

from glmviz.analysis.snapshot import solve
from glmviz.plots.marks import Arrow, Region
from glmviz.plots.views.path import SHOW
from glmviz.scene import choices, edits, generators
from glmviz.text import number
from tests.ui.lessons.tries import slide
from tests.ui.views.reading import staged, words
from tests.ui.views.sweeping import accept, mark, marker, marks_of


@pytest.fixture
def dock(user):
    user.generate("sine")
    user.given(choices.set_model, basis="polynomial", degree=4, method="ridge")
    return staged(user, "path")


@pytest.mark.parametrize("chart", [0, 1])
def test_dragging_the_marker_sets_lambda_and_asks_for_no_new_sweep(user, dock, chart):
    request, undos = dock.view.request(user.state), len(user.document.undos)
    user.drag_chart(dock.block_widget, (-3, 0.3), (-1, 0.3), (1.5, 0.3), chart=chart)
    assert math.log(user.scene.model.lam) == pytest.approx(1.5)
    assert marker(user, dock.block_widget) == pytest.approx(1.5)
    assert dock.view.request(user.state) == request
    training = mark(user, dock.block_widget, "training")
    assert np.interp(1.5, training.x, training.y) == pytest.approx(
        user.state.snapshot.best.train.rmse
    )
    assert len(user.document.undos) == undos + 1


@pytest.mark.parametrize("share", [0.0, 0.2])
def test_the_errors_alone_are_read_out_at_the_line(user, dock, share):
    user.given(edits.hold_out, share)
    user.given(lambda scene: SHOW.set(scene, "errors"))
    user.drag_chart(dock.block_widget, (-1.5, 0.3))
    said = words(user, dock.block_widget)
    for name in ("training", "test"):
        line = mark(user, dock.block_widget, name)
        assert f"{name.title()} error = {number(np.interp(-1.5, line.x, line.y))}" in said


def test_under_a_prior_it_sets_alpha(user, dock):
    user.given(choices.set_model, method="bayes", alpha=None, beta=None)
    assert marker(user, dock.block_widget) == pytest.approx(math.log(user.state.fit.alpha))
    user.drag_chart(dock.block_widget, (2, 0.3), chart=1)
    assert user.scene.model.alpha == pytest.approx(math.exp(2))


def test_a_lambda_off_the_chart_is_pointed_to(user, dock):
    user.given(choices.set_model, lam=0.0)
    arrows = marks_of(user, dock.block_widget, Arrow)
    assert [(arrow.label, arrow.tip[0] < arrow.tail[0]) for arrow in arrows] == [("now", True)] * 2


@pytest.mark.parametrize(
    ("kind", "offer", "method"),
    [
        ("logistic", "Use ridge", "ridge"),
        ("perceptron", "Use logistic regression with the lasso", "lasso"),
    ],
)
def test_without_a_penalty_it_offers_one(user, kind, offer, method):
    user.generate("moons")
    user.given(choices.set_model, kind=kind, method="ml")
    dock = staged(user, "path")
    assert "needs a penalty" in words(user, dock.block_widget)
    accept(user, dock, offer)
    assert (user.scene.model.kind, user.scene.model.method) == ("logistic", method)
    assert marker(user, dock.block_widget) == pytest.approx(math.log(0.01))


def test_clicked_points_are_offered_test_points(user):
    for x in np.linspace(-0.8, 0.8, 6):
        user.click(x, x * x)
    dock = staged(user, "path")
    accept(user, dock, "Hold out a fifth as test points")
    test = mark(user, dock.block_widget, "test")
    at_marker = np.interp(marker(user, dock.block_widget), test.x, test.y)
    assert at_marker == pytest.approx(user.state.snapshot.best.test.rmse, rel=0.02)


def test_the_constraint_region_changes_with_q_and_its_weights_can_be_chosen(user, dock):
    user.given(choices.set_model, method="lasso", lam=2.0)
    assert "at a corner" in words(user, dock.block_widget)  # beside the path, since there is room
    user.pick(dock.options.controls["path-show"].box, "Constraint")
    user.pick(dock.options.controls["path-across"].box, "w̃₁")
    user.pick(dock.options.controls["path-up"].box, "w̃₃")
    user.choose("method", "Lq penalty")
    user.type_into(user.window.inspector.controls["q"].box, "3")
    w, fit = user.state.fit.weights[[1, 3]], mark(user, dock.block_widget, "fit")
    assert (fit.x, fit.y) == pytest.approx(w)
    budget = mark(user, dock.block_widget, "budget, q = 3")
    outline = np.column_stack([budget.x, budget.y])
    assert (np.abs(outline) ** 3).sum(axis=1) == pytest.approx((np.abs(w) ** 3).sum())


def test_under_the_canvas_its_two_charts_stand_side_by_side_and_still_drag(user, dock):
    user.window.resize(1280, 720)
    user.document.set_look(stage="")
    user.window.settle()
    (_, weights), (_, errors) = dock.block_widget.charts()
    assert weights.area.right() < errors.area.left()
    assert min(weights.area.height(), errors.area.height()) > 80
    user.drag_chart(dock.block_widget, (1, 0.3))
    assert user.scene.model.lam == pytest.approx(math.e)


def test_beside_a_free_intercept_the_region_has_no_corner(user, dock):
    user.given(choices.set_model, degree=1, method="lasso", lam=100.0)
    assert "the region is a line" in words(user, dock.block_widget)


def test_the_least_squares_dot_stays_on_its_pixel_as_lambda_changes(user):
    user.generate("line")
    user.given(choices.set_model, basis="polynomial", degree=2, method="lasso")
    dock = staged(user, "path")
    user.pick(dock.options.controls["path-show"].box, "Constraint")
    places = {"least squares": set(), "fit": set()}
    for lam in ("0.05", "1", "4", "100"):
        user.type_into(user.window.inspector.controls["lam"].box, lam)
        for label, found in places.items():
            dot = mark(user, dock.block_widget, label)
            found.add(dock.block_widget.charts()[0][1].to_pixel(dot.x, dot.y).toPoint().toTuple())
    assert len(places["least squares"]) == 1 and len(places["fit"]) == 4


def figure_1_8(user):
    user.generate("sine")
    user.given(generators.redraw, user.scene.source.replace(size=10, even=True, seed=2))
    user.given(choices.set_model, basis="polynomial", degree=9, method="ridge", textbook=True)
    return staged(user, "path")


def test_on_raw_powers_the_axis_and_the_slider_reach_tiny_penalties(user):
    dock, control = figure_1_8(user), user.window.inspector.controls["lam"]
    user.pick(dock.options.controls["path-show"].box, "Errors")
    assert len(dock.block_widget.charts()) == 1
    user.drag_chart(dock.block_widget, (-31, 0.3))
    assert math.log(user.scene.model.lam) == pytest.approx(-31, abs=0.05)
    assert control.slider.value() / 200 == pytest.approx((40 - 31) / (40 + 6.9), abs=0.01)
    assert float(control.box.text()) == pytest.approx(user.scene.model.lam, rel=5e-3, abs=0)
    slide(user, control.slider, 0)
    assert marker(user, dock.block_widget) == pytest.approx(-40, abs=0.1)
    user.given(choices.set_model, textbook=False, lam=1.0)
    slide(user, control.slider, 0)
    assert user.scene.model.lam == 1e-9


@pytest.mark.parametrize(
    ("choice", "powers"), [("Ridge and lasso", [2, 1]), ("Four powers", [0.5, 1, 2, 4])]
)
def test_powers_side_by_side_each_show_their_own_fit_at_one_scale(user, dock, choice, powers):
    user.given(choices.set_model, degree=1, textbook=True, lam=4.0)
    user.pick(dock.options.controls["path-show"].box, choice)
    user.window.settle()
    charts = [chart for chart, _ in dock.block_widget.charts()]
    assert len({chart.viewport() for chart in charts}) == 1
    for chart, q in zip(charts, powers, strict=True):
        w = solve(choices.set_model(user.scene, method="lq", q=q)).fit.weights
        (region,), fit = (m for m in chart.marks if isinstance(m, Region)), chart.marks[-1]
        assert sorted([fit.x, fit.y]) == pytest.approx(sorted(w))
        assert (np.abs(region.outlines[0]) ** q).sum(axis=1) == pytest.approx(sum(abs(w) ** q))
        assert chart.title.endswith("= 0") == (not w.all())


def test_powers_are_not_compared_under_a_prior_and_a_missing_region_is_explained(user, dock):
    user.pick(dock.options.controls["path-show"].box, "Four powers")
    user.given(choices.set_model, method="bayes")
    assert "has a prior" in words(user, dock.block_widget)
    accept(user, dock, "Use ridge")
    user.given(choices.set_model, lam=0.0)
    assert "a penalty above 0" in words(user, dock.block_widget)
