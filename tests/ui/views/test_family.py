import numpy as np
import pytest
from scipy import special, stats

from glmviz.files import importing
from glmviz.plots.marks import Bars, Dots
from glmviz.scene import choices
from glmviz.text import number, spoken
from tests.ui.views.reading import leave, staged, words


def marks(user, dock, chart):
    user.window.settle()
    return dock.block_widget.charts()[chart][0].marks


def eta(user, dock):
    return marks(user, dock, 0)[-1].x


def curve_at(user, x):
    fit = user.state.fit
    return fit.mean(fit.features.design(np.array([x])[:, None]))[0]


def choose(user, dock, family):
    user.pick(dock.options.controls["family-name"].box, family)


def test_with_no_points_each_family_can_be_chosen_and_dragged(user):
    dock = staged(user, "family")
    for family, dragged, law in [
        ("Gaussian", -2.0, stats.norm(-2.0)),
        ("Bernoulli", 0.0, stats.bernoulli(0.5)),
        ("Poisson", 2.0, stats.poisson(np.exp(2.0))),
        ("Gamma", -2.0, stats.expon(scale=0.5)),
    ]:
        choose(user, dock, family)
        user.drag_chart(dock.block_widget, (-1.0, 1.0), (dragged, 1.0), chart=0)
        assert eta(user, dock) == pytest.approx(dragged)
        text = words(user, dock.block_widget)
        assert dock.block_widget.charts()[1][0].title == family and "set by hand" in text
        assert f"Mean A′ = {number(law.mean())} " in text
        assert f"Variance A′′ = {number(law.var())} " in text
    assert not user.document.undos


def test_the_typeset_gaussian_has_its_base_measure(user):
    dock = staged(user, "family")
    assert "b(t) = exp(−t²/2)/√2π" in words(user, dock.block_widget)
    user.document.set_look(notation="cs229")
    assert "b(y) = exp(−y²/2)/√2π" in words(user, dock.block_widget)


def test_eta_comes_from_the_cursor_then_the_probe_then_the_first_point(user):
    user.generate("waiting-times")
    dock = staged(user, "family")
    assert eta(user, dock) == pytest.approx(-1 / curve_at(user, user.scene.points.x[0]))
    user.move(-0.5, 8.0)
    user.key("O")
    user.move(0.25, 8.0)
    assert eta(user, dock) == pytest.approx(-1 / curve_at(user, 0.25))
    leave(user.canvas)
    assert eta(user, dock) == pytest.approx(-1 / curve_at(user, -0.5))
    assert "at the probe, x = −0.50" in words(user, dock.block_widget)


def test_a_dragged_eta_sticks_until_the_canvas_is_hovered_or_the_probe_moves(user):
    user.generate("counts")
    dock = staged(user, "family")
    user.drag_chart(dock.block_widget, (1.0, 5.0), (0.5, 5.0), chart=0)
    user.key("R")
    assert eta(user, dock) == pytest.approx(0.5)
    bars = next(mark for mark in marks(user, dock, 1) if isinstance(mark, Bars))
    assert bars.y == pytest.approx(stats.poisson(np.exp(0.5)).pmf(bars.x))
    user.key("O")
    assert eta(user, dock) == pytest.approx(np.log(curve_at(user, 0.0)), abs=0.01)
    user.drag_chart(dock.block_widget, (-1.0, 5.0), chart=0)
    assert eta(user, dock) == pytest.approx(-1.0)
    user.move(0.7, 18.0)
    assert eta(user, dock) == pytest.approx(np.log(curve_at(user, 0.7)))
    leave(user.canvas)
    assert "at the probe" in words(user, dock.block_widget)


def test_the_keyboard_can_set_eta_though_its_pointer_rests_on_the_canvas(user):
    user.generate("counts")
    dock = staged(user, "family")
    user.key("Left")
    dock.block_widget.setFocus()
    user.key("Return")
    assert "set by hand" in words(user, dock.block_widget)
    user.canvas.setFocus()
    user.key("Left")
    assert "set by hand" not in words(user, dock.block_widget)


def test_another_family_than_the_models_ignores_the_canvas(user):
    user.generate("counts")
    dock = staged(user, "family")
    choose(user, dock, "Bernoulli")
    user.drag_chart(dock.block_widget, (-3.0, 1.0), chart=0)
    user.move(0.7, 18.0)
    assert eta(user, dock) == pytest.approx(-3.0)
    assert "not the model's family" in words(user, dock.block_widget)


def test_gammas_eta_stays_negative_and_its_score_can_be_dragged(user):
    dock = staged(user, "family")
    choose(user, dock, "Gamma")
    user.drag_chart(dock.block_widget, (-1.0, 1.0), (5.0, 1.0), chart=0)
    assert -0.1 < eta(user, dock) < 0
    user.drag_chart(dock.block_widget, (np.log(2.0), 1.0), chart=2)
    assert eta(user, dock) == pytest.approx(-0.5)
    assert marks(user, dock, 2)[-1].y == pytest.approx(2.0)


def test_the_perceptrons_step_is_one_at_zero_where_the_sigmoid_is_a_half(user):
    user.generate("blobs")
    user.given(choices.choose_model, "perceptron", 2)
    dock = staged(user, "family")
    user.drag_chart(dock.block_widget, (0.0, 1.0), chart=2)
    *drawn, here = marks(user, dock, 2)
    assert (here.x, here.y) == (0.0, 0.5)
    (step,) = [mark for mark in drawn if mark.label == "perceptron"]
    assert step.x[0] == 0 and (step.y == 1).all()
    solid = [m for m in drawn if isinstance(m, Dots) and m.colour == "foreground" and not m.ring]
    assert [(dot.x, dot.y) for dot in solid] == [(0, 1)]


def test_the_fitted_dispersion_is_overlaid_on_request(user):
    user.generate("waiting-times")
    dock = staged(user, "family")
    assert not any(mark.label == "fitted" for mark in marks(user, dock, 1))
    user.push(dock.options.controls["family-noise"].box)
    line = next(mark for mark in marks(user, dock, 1) if mark.label == "fitted")
    shape, h = (
        1 / user.state.snapshot.shown.train.dispersion,
        curve_at(user, user.scene.points.x[0]),
    )
    law = stats.gamma(shape, scale=h / shape)
    assert line.y == pytest.approx(law.pdf(line.x))
    assert f"its noise has variance {number(law.var())}." in words(user, dock.block_widget)


@pytest.mark.parametrize("generator", ["line", "waiting-times"])
def test_one_dispersion_is_shown_and_it_is_the_fits(user, generator):
    user.generate(generator)
    user.given(choices.set_model, method="ml")
    text = words(user, staged(user, "family").block_widget)
    dispersion = number(user.state.snapshot.shown.train.dispersion)
    assert text.count("dispersion") == 1 and f"dispersion, {dispersion}," in text


def test_three_classes_are_called_categorical_and_have_a_bar_each(user):
    user.generate("three-blobs")
    dock = staged(user, "family")
    user.move(0.1, 0.05)
    text = words(user, dock.block_widget)
    assert dock.block_widget.charts()[1][0].title == "Categorical" and "Bernoulli" not in text
    chances = special.softmax(user.state.fit.data_weights @ [1, 0.1, 0.05])
    assert [bar.y for bar in marks(user, dock, 1)] == pytest.approx(chances)
    assert f"Mean A′ = {number(chances.max())} " in text


def test_eta_in_frame_units_is_not_called_the_score(user):
    user.given(lambda _: importing.from_name("cars").scene)
    dock = staged(user, "family")
    assert "v = (t − " in words(user, dock.block_widget)
    assert eta(user, dock) != pytest.approx(curve_at(user, user.scene.points.x[0]))
    assert spoken(dock.block_widget.charts()[2][0].horizontal.label) == "z = η"


def test_beside_another_view_it_keeps_the_two_main_charts(user):
    dock = user.open_view("family")
    assert len(dock.block_widget.charts()) == 3
    user.open_view("residuals")
    charts = dock.block_widget.charts()
    assert [spoken(chart.vertical.label) for chart, _ in charts] == ["A(η)", "p(t; η)"]
    assert all(transform.area.height() > 60 for _, transform in charts)
