import numpy as np
import pytest

from glmviz.analysis.learning import objective
from glmviz.analysis.snapshot import Result
from glmviz.analysis.weight_space import surfaces
from glmviz.fitting.data import Rect
from glmviz.fitting.fit import Fit
from glmviz.plots.marks import Dots, Line
from glmviz.scene import choices, edits
from glmviz.scene.scene import Scene
from glmviz.text import spoken
from tests.ui.views.reading import staged, words


@pytest.fixture
def line(user):
    user.generate("line")
    user.given(choices.set_model, basis="polynomial", degree=1, method="ml")
    return user


def test_dragging_the_marker_moves_the_curve_and_playing_goes_on_from_there(line):
    user, block_widget = line, staged(line, "weights").block_widget
    user.drag_chart(block_widget, (0.1, 0.1), (0.4, -0.3))
    assert user.state.fit.weights == pytest.approx([0.4, -0.3])
    points = user.scene.points
    curve = next(m for m in user.canvas.plot_area.under if m.label == "current fit")
    assert curve.y == pytest.approx(0.4 - 0.3 * curve.x)
    misses = points.y - 0.4 + 0.3 * points.x
    assert words(user, block_widget).startswith(
        f"Loss E = {misses @ misses / 2:.5g} At the optimum"
    )
    user.key("Right")
    step = user.state.snapshot.trace.rate * np.array([misses.mean(), (misses * points.x).mean()])
    assert user.state.fit.weights == pytest.approx(np.array([0.4, -0.3]) + step)


@pytest.mark.parametrize(
    "generator, settings",
    [
        ("sine", {"method": "lasso", "lam": 0.3}),
        ("counts", {"degree": 2}),
        ("waiting-times", {"degree": 2, "method": "ridge", "textbook": True}),
        ("three-blobs", {}),
        ("moons", {"kind": "perceptron"}),
        ("three-blobs", {"kind": "perceptron"}),
    ],
)
def test_the_landscape_is_j_with_the_other_weights_held(user, generator, settings):
    user.generate(generator)
    user.given(choices.set_model, **settings)
    fit, basis = user.state.fit, user.scene.model.basis_on(user.scene.frame_for())
    theta, pair = fit.weights.ravel(), (fit.weights.size - 1, 1)
    found = surfaces.loss_surface(fit, tuple(theta), pair, Rect(-2.01, 1, -1, 3.02))
    for place in (0, 100, 333, -1):
        theta[list(pair)] = found.grid.places[place]
        moved = Fit(fit.problem, basis, theta.reshape(fit.coefficients.shape).copy())
        expected = objective(Result.of(user.state.snapshot.best.split, moved))
        assert found.values[place] == pytest.approx(expected, rel=1e-5)


def test_the_pair_can_be_chosen_and_the_others_are_explained(line):
    line.given(choices.set_model, degree=3)
    dock = staged(line, "weights")
    line.pick(dock.options.controls["weights-up"].box, "w₃")
    marker = dock.block_widget.charts()[0][0].marks[-1]
    assert (marker.x, marker.y) == pytest.approx(line.state.fit.weights[[0, 3]])
    assert "Other weights" in words(line, dock.block_widget)


def test_bayes_shows_prior_likelihood_and_posterior_with_samples_in_their_curves_colours(user):
    user.given(choices.set_model, basis="polynomial", degree=1)
    user.given(edits.add, [0.9, -0.6], [0.1, -0.7])
    block_widget = staged(user, "weights").block_widget
    prior, likelihood, posterior = (chart for chart, _ in block_widget.charts())

    design = np.array([[1, 0.9], [1, -0.6]])
    precision = 4 * np.eye(2) + 100 * design.T @ design
    mean = np.linalg.solve(precision, 100 * design.T @ [0.1, -0.7])
    ring = posterior.marks[1].outlines[0] - mean
    assert np.einsum("ij,jk,ik->i", ring, precision, ring) == pytest.approx(4)
    # The first chart times the second is the third, so it holds all but the last point.
    earlier = 4 * np.eye(2) + 100 * np.outer(design[0], design[0])
    ring = prior.marks[0].outlines[0] - np.linalg.solve(earlier, 100 * 0.1 * design[0])
    assert np.einsum("ij,jk,ik->i", ring, earlier, ring) == pytest.approx(1)
    tint = likelihood.marks[0]
    w0, w1 = np.meshgrid(*[np.linspace(tint.over.left, tint.over.right, 49)] * 2)
    density = np.exp(-50 * (w0 - 0.6 * w1 + 0.7) ** 2)
    assert tint.amounts[0] == pytest.approx(density / density.max())

    curves = {m.colour: m for m in user.canvas.plot_area.under if isinstance(m, Line)}
    draws = [m for m in posterior.marks if isinstance(m, Dots) and m.colour.startswith("series")]
    assert len(draws) == 5
    for draw in draws:
        assert curves[draw.colour].y == pytest.approx(draw.x + draw.y * curves[draw.colour].x)


def test_clicking_the_loss_moves_the_playhead(line):
    block_widget = line.open_view("loss").block_widget
    optimum, curve = block_widget.charts()[0][0].marks[:2]
    assert (np.diff(curve.y) < 1e-12).all() and curve.y[-1] == pytest.approx(optimum.y)
    line.drag_chart(block_widget, (120, curve.y[0]))
    assert line.state.snapshot.step == 120 and line.window.playback_bar.isVisible()
    _, so_far, dot = block_widget.charts()[0][0].marks
    assert so_far.x[-1] == dot.x == 120 and so_far.y == pytest.approx(curve.y[: len(so_far.y)])


def test_a_loss_that_hovers_above_its_start_is_not_cut_off(line):
    line.given(choices.choose_rule, "stochastic")
    line.given(choices.start_from, line.state.snapshot.best.fit.weights)
    line.given(Scene.looking, step=line.state.snapshot.trace.length)
    chart, _ = line.open_view("loss").block_widget.charts()[0]
    losses = chart.marks[1].y
    assert losses[0] * 1.001 < losses.max() < chart.viewport().top


def test_other_rules_are_overlaid_at_equal_passes(line):
    dock = line.open_view("loss")
    line.push(dock.options.controls["loss-others"].box)
    line.window.settle()
    curves = {m.label: m for m in dock.block_widget.charts()[0][0].marks}
    assert curves["Stochastic descent"].x[25] == curves["Batch descent"].x[1] == 1
    assert curves["Newton's method"].y[1] == pytest.approx(curves["optimum"].y)


def test_the_perceptrons_loss_counts_misclassified_points(user):
    user.generate("blobs")
    user.choose("kind", "Perceptron")
    user.key("L")
    block_widget = user.open_view("loss").block_widget
    counts = []
    for step in (0, 1, user.state.snapshot.trace.length):
        user.given(Scene.looking, step=step)
        (chart,) = user.blocks(block_widget)
        counts.append(user.state.snapshot.shown.train.wrong.sum())
        assert chart.marks[0].y[[0, -1]].tolist() == [counts[0], counts[-1]]
        assert chart.marks[0].x[-1] == step and chart.marks[1].label == str(counts[-1])
    assert counts[0] > counts[-1] == 0 and chart.vertical.label == "points on the wrong side"


@pytest.mark.parametrize("generator", ["line", "sine", "counts"])
@pytest.mark.parametrize("textbook", [False, True])
def test_an_axis_has_the_equations_symbol_only_if_it_has_its_value(user, generator, textbook):
    user.generate(generator)
    user.given(choices.set_model, basis="polynomial", degree=1, method="ml", textbook=textbook)
    chart, _ = staged(user, "weights").block_widget.charts()[0]
    marker = chart.marks[-1]
    is_same = np.allclose([marker.x, marker.y], user.state.fit.data_weights)
    assert is_same == (textbook or generator != "sine")
    assert (
        (spoken(chart.horizontal.label) in ("w₀", "θ₀"))
        == (spoken(chart.vertical.label) in ("w₁", "θ₁"))
        == is_same
    )


def test_the_sequential_prior_is_the_last_posterior(line):
    line.given(choices.set_model, method="bayes", alpha=2.0, beta=25.0)
    line.given(choices.choose_rule, "sequential")
    block_widget = staged(line, "weights").block_widget
    line.given(Scene.looking, step=0)

    def rings():
        line.window.settle()
        return {c.title: c.marks[0].outlines[0] for c, _ in block_widget.charts() if "P" in c.title}

    assert list(rings()) == ["Prior"]  # since no point has come
    for _ in range(4):
        before = {"Posterior": rings().get("Prior")} | rings()
        line.key("Right")
        assert next(iter(rings().values())) == pytest.approx(before["Posterior"])
        assert rings()["Posterior"] != pytest.approx(before["Posterior"])


@pytest.mark.parametrize("labels", [[0, 1], [0, 0, 1], [0, 1, 0, 2], [0, 1, 2, 1]])
def test_the_previous_posterior_is_drawn_when_the_last_point_starts_a_class(user, labels):
    user.generate("blobs")
    user.given(edits.remove, np.arange(len(user.scene.points)))
    user.given(choices.set_model, method="bayes")
    for n, label in enumerate(labels):
        user.given(edits.add, 0.4 * n - 0.6, 0.3 * (-1) ** n, label)
    earlier, _, posterior = (chart for chart, _ in staged(user, "weights").block_widget.charts())
    assert np.isfinite(earlier.marks[0].outlines[0]).all() and posterior.title == "Posterior"
