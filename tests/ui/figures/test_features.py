"""Each of the book's figures shows the feature that it exists for, and answers its Try."""

import math
from string import ascii_lowercase

import numpy as np
import pytest
from pytest import approx
from scipy.stats import multivariate_normal

from glmviz import lessons
from glmviz.analysis.three_d.projection import section
from glmviz.lessons import figures
from glmviz.plots.chart import Chart
from glmviz.plots.comparison import panel_names
from glmviz.plots.marks import Dots, Heatmap, Line, Region, Symbols
from glmviz.text import spoken
from tests.lessons.claims import falls, rises
from tests.ui.lessons.prml import drag_point, drawn
from tests.ui.lessons.tries import (
    block_widget_of,
    control,
    on_screen,
    other_panel,
    slide,
    type_value,
)
from tests.ui.views.sweeping import mark, marker, marks_of

CHECKED = set()  # (the figure's file, its step)
X = np.linspace(0, 1, 101)


def shows(name):
    """The test starts on this figure, or this part of one."""
    path, step = figures.find(name)
    CHECKED.add((path, step))

    def decorate(check):
        def test(user):
            user.window.resize(1366, 768)
            user.window.lessons.open(path, page_index=step)
            user.window.settle()
            check(user)

        return test

    return decorate


@pytest.mark.parametrize("entry", figures.catalogue(), ids=lambda entry: entry.name)
def test_every_part_has_its_feature_checked(entry):
    steps = range(len(lessons.find(entry.path).steps))
    assert not [ascii_lowercase[step] for step in steps if (entry.path, step) not in CHECKED]


def stage(user):
    return block_widget_of(user, user.scene.staged_view)


def charts(user):
    return [block for block in user.blocks(stage(user)) if isinstance(block, Chart)]


def named(user, label):
    return mark(user, stage(user), label)


def on(chart, label):
    (found,) = (each for each in chart.marks if spoken(each.label) == label)
    return found


def panels(user):
    return [other_panel(user, number) for number in range(len(user.scene.panels))]


def from_truth(y, x=X):
    return float(np.sqrt(np.mean((y - np.sin(2 * np.pi * x)) ** 2)))


def movements(user, row):
    """How far each panel's curve moves when a point is dragged."""
    before = [drawn(panel, X) for panel in panels(user)]
    drag_point(user, row, 0.4)
    return [np.abs(drawn(p, X) - y).max() for p, y in zip(panels(user), before, strict=True)]


@shows("1.4")
def test_the_cubic_is_nearest_the_truth_and_degree_nine_meets_every_point(user):
    errors, points = [from_truth(drawn(panel, X)) for panel in panels(user)], user.scene.points
    assert points.x == approx(np.linspace(0, 1, 10))
    assert 3 * errors[2] < min(errors[0], errors[1], errors[3])
    assert drawn(panels(user)[3], points.x) == approx(points.y, abs=0.05)
    assert np.argmax(movements(user, 4)) == 3


@shows("1.5")
def test_the_errors_part_at_degree_nine(user):
    train, test = named(user, "training").y, named(user, "test").y
    assert len(train) == 10 and falls(train) and train[9] < 1e-6
    assert test[3:7] == approx(test[3], abs=0.02) and min(test[2], test[9] / 1.5) > 1.5 * test[3]
    user.drag_chart(stage(user), (7, 0.5))
    assert user.scene.model.degree == 7


@shows("1.6")
def test_more_points_bring_degree_nine_to_the_truth(user):
    few, many = (from_truth(drawn(panel, X)) for panel in panels(user))
    assert [len(panel.canvas.context.state.fit.data) for panel in panels(user)] == [15, 100]
    assert many < 0.1 < few / 3
    first, second = movements(user, 0)
    assert first > 3 * second


@shows("1.7")
def test_a_weak_penalty_calms_the_curve_and_a_strong_one_flattens_it(user):
    assert [math.log(p.model.lam) for p in user.scene.panels] == approx([-18, 0], abs=1e-3)
    names = [spoken(name).partition(" (")[0] for name in panel_names(user.scene)]
    assert names == ["ln λ = −18", "ln λ = 0"]
    assert spoken(panel_names(user.scene.looking(notation="cs229"))[1]) == "λ = 1"
    weak, strong = (drawn(panel, X) for panel in panels(user))
    assert from_truth(weak) < 0.2 and np.ptp(strong) < 1
    slide(user, control(user, "lambda").slider, 0)
    assert from_truth(drawn(user, X)) > 4 * from_truth(weak)


@shows("1.8")
def test_the_gap_between_the_errors_closes_within_the_books_range(user):
    train, test = (named(user, name) for name in ("training", "test"))
    tiny, small = np.interp([-35, -20], test.x, test.y - train.y)
    assert charts(user)[0].viewport().left <= -35 and np.interp(-35, train.x, train.y) < 0.01
    assert tiny > 3 * small > 0
    user.drag_chart(stage(user), (-33, 0.5))
    assert from_truth(drawn(user, X)) > 0.7


def functions(user):
    """The x of the basis view, and its functions but φ₀ as rows."""
    lines = [line for line in marks_of(user, stage(user), Line) if not line.dash]
    return lines[0].x, np.vstack([line.y for line in lines])


@shows("3.1a")
def test_powers_reach_both_ends(user):
    x, rows = functions(user)
    assert len(rows) == 11 and (x[0], x[-1]) == (-1, 1) and np.abs(rows[:, [0, -1]]) == approx(1)
    type_value(user, "degree", 4)
    assert len(functions(user)[1]) == 4


@shows("3.1b")
def test_gaussians_are_local(user):
    x, rows = functions(user)
    centres = x[rows.argmax(axis=1)]
    assert np.sort(centres) == approx(np.linspace(-1, 1, 11), abs=0.02)
    assert rows[np.abs(x - centres[:, None]) > 0.7].max() < 0.01
    type_value(user, "width", 2)
    assert functions(user)[1].mean() > 1.5 * rows.mean()


@shows("3.1c")
def test_sigmoids_rise_and_narrow_to_steps(user):
    _, rows = functions(user)
    assert len(rows) == 11 and (np.diff(rows) > 0).all() and 0 < rows.min() < rows.max() < 1
    slide(user, control(user, "width").slider, 0)
    assert (np.abs(functions(user)[1] - 0.5) > 0.45).mean() > 0.9


@shows("3.2")
def test_the_residual_is_at_a_right_angle_to_the_span(user):
    for _ in range(2):
        found = section(user.state.snapshot.shown, user.state.fit.data)
        residual = found.t - found.y
        assert np.linalg.norm(found.t) == approx(np.linalg.norm(user.scene.points.y))
        assert np.linalg.norm(residual) > 0.3 * np.linalg.norm(found.t)
        assert [residual @ column for column in (found.y, *found.columns)] == approx(
            [0] * 3, abs=1e-9
        )
        drag_point(user, 1, 0.4)
    assert stage(user).isVisible() and user.scene.staged_view == "projection"


def fits(user):
    return [dot for dot in marks_of(user, stage(user), Dots) if dot.colour == "curve"]


def share_of_its_square(chart):
    (region,) = (each for each in chart.marks if isinstance(each, Region))
    x, y = region.outlines[0].T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 / np.ptp(x) ** 2


@shows("3.3")
def test_the_four_regions_swell_from_a_star_to_nearly_a_square(user):
    areas = [math.gamma(1 + 1 / q) ** 2 / math.gamma(1 + 2 / q) for q in (0.5, 1, 2, 4)]
    assert [*map(share_of_its_square, charts(user))] == approx(areas, abs=0.01)
    assert [fit.y == 0 for fit in fits(user)] == [True, True, False, False]
    type_value(user, "lambda", 0.3)
    assert all(fit.x and fit.y for fit in fits(user))


@shows("3.4")
def test_only_the_diamond_is_touched_at_a_corner(user):
    ridge, lasso = fits(user)
    assert len(user.state.fit.weights) == 2 and lasso.y == 0 != lasso.x and ridge.y > 0.2
    contour = on(charts(user)[0], "equal loss")
    assert np.hypot(contour.x, contour.y).min() == approx(math.hypot(ridge.x, ridge.y), rel=1e-3)
    type_value(user, "lambda", 1)
    assert fits(user)[1].y > 0.1


def scatters(user):
    return [on(chart, "20 of the fits").y.var(axis=0).mean() for chart in charts(user)[::2]]


@shows("3.5")
def test_a_weaker_penalty_scatters_the_fits_and_mends_their_average(user):
    averages, before = [on(chart, "average fit") for chart in charts(user)[1::2]], scatters(user)
    assert rises(before) and falls([from_truth(line.y, line.x) for line in averages])
    type_value(user, "size", 200)
    assert (np.array(scatters(user)) < np.array(before) / 2).all()


@shows("3.6")
def test_bias_and_variance_trade_about_the_lowest_test_error(user):
    (chart,) = charts(user)
    names = "bias²", "variance", "bias² + variance", "test error"
    bias, variance, total, test = (on(chart, name) for name in names)
    shown = (test.x > -3) & (test.x < 3)
    assert rises(bias.y[shown]) and falls(variance.y[shown])
    assert test.y[shown] - total.y[shown] == approx(0.09, abs=0.003)
    assert test.x[test.y.argmin()] == approx(-0.31, abs=0.5)
    user.drag_chart(stage(user), (2, 0.2))
    assert marker(user, stage(user)) == approx(2)


@shows("3.7")
def test_the_posterior_closes_in_on_the_true_weights(user):
    def spreads():
        data_space = [c for c in charts(user) if any(isinstance(m, Symbols) for m in c.marks)]
        lines = (
            [m.y for m in c.marks if isinstance(m, Line) and "series" in m.colour]
            for c in data_space
        )
        return [np.vstack(each).std(axis=0).mean() for each in lines]

    before = spreads()
    assert len(charts(user)) == 11 and len(before) == 4 and falls(before)
    assert user.state.fit.weights == approx([-0.3, 0.5], abs=0.1)
    dots = [(m.x, m.y) for m in charts(user)[0].marks if isinstance(m, Dots)]
    assert len(dots) == 5 and np.abs(dots).max() < 1
    type_value(user, "beta", 100)
    assert spreads()[-1] == approx(before[-1] / 2, rel=0.05)


def half_width(panel, x):
    band = panel.mark("where a new point lies")
    return np.interp(x, band.x, (band.high - band.low) / 2)


@shows("3.8")
def test_one_sd_is_least_near_the_points_and_never_below_the_noise(user):
    widths, points = [half_width(panel, X) for panel in panels(user)], user.scene.points
    assert falls([each.mean() for each in widths]) and np.min(widths) > 11.1**-0.5
    assert not any(panel.note for panel in panels(user))  # it would cover the band
    assert np.median(widths[3]) < 1.2 * 11.1**-0.5
    assert X[widths[0].argmin()] == approx(points.x[0], abs=0.02)
    user.drag((points.x[0], points.y[0]), (0.5, 0.5), (0.8, 0.5))
    assert X[half_width(user, X).argmin()] == approx(0.8, abs=0.02)


def samples(panel, x):
    found = panel.mark("samples")
    return np.array([np.interp(x, found.x, y) for y in found.y])


@shows("3.9")
def test_the_sampled_curves_gather_at_the_points(user):
    before, first = samples(user, X), user.scene.points.x[:1]
    assert falls([samples(panel, X).std(axis=0).mean() for panel in panels(user)])
    assert samples(user, first).std() < before.std(axis=0).max() / 2
    user.key("N")
    assert np.abs(samples(user, X) - before).max() > 0.5


def peak(chart):
    """Where the kernel is greatest, and its width at half of that."""
    (line,) = (each for each in chart.marks if isinstance(each, Line))
    return line.x[line.y.argmax()], np.ptp(line.x[line.y > line.y.max() / 2])


@shows("3.10")
def test_the_kernel_lies_along_the_diagonal(user):
    *slices, _ = charts(user)
    (image,), (places, widths) = (
        marks_of(user, stage(user), Heatmap),
        zip(*map(peak, slices), strict=True),
    )
    assert places == approx([0.6, 0, -0.6], abs=0.03) and max(widths) < 0.35
    rows = image.amounts[0]
    assert np.abs(rows.argmax(axis=1) - np.arange(len(rows))).mean() < 0.03 * len(rows)
    type_value(user, "width", 4)
    assert peak(charts(user)[1])[1] > 1.5 * widths[1]


@shows("3.11a")
def test_powers_have_a_local_kernel(user):
    place, width = peak(charts(user)[0])
    assert place == approx(0, abs=0.02) and width < 0.4
    type_value(user, "degree", 4)
    assert peak(charts(user)[0])[1] > 1.5 * width


@shows("3.11b")
def test_sigmoids_have_a_local_kernel(user):
    place, width = peak(charts(user)[0])
    assert place == approx(0, abs=0.02) and width < 0.4
    type_value(user, "centres", 25)
    assert peak(charts(user)[0])[1] < width / 1.5


def statistic(user, name):
    items = [item for block in user.blocks(stage(user)) for item in getattr(block, "items", ())]
    (value,) = (item.value for item in items if name in spoken(item.name))
    return float(value.split()[0].replace("−", "-"))


@shows("3.12")
def test_a_wider_prior_has_a_smaller_occam_factor(user):
    for alpha in (2, 0.02):
        type_value(user, "alpha", alpha)
        assert statistic(user, "Occam factor") == approx(
            (alpha / (alpha + 4 * 25)) ** 0.5, rel=0.02
        )


@shows("3.13")
def test_the_middling_model_gives_the_points_most_probability(user):
    def best():
        return max((0, 1, 3), key=lambda degree: statistic(user, f"degree {degree}"))

    assert best() == 1 and falls([named(user, f"degree {d}").y.max() for d in (0, 1, 3)])
    simple, middling, flexible = (named(user, f"degree {d}") for d in (0, 1, 3))
    assert simple.y.max() == 1 and flexible.y.max() > 0.15  # all can be seen on a linear axis
    assert flexible.y[-12] > middling.y[-12] > simple.y[-12]
    x, t, model = user.scene.points.x, user.scene.points.y, user.scene.model
    designs = [np.vander(x, degree + 1) for degree in (0, 1, 3)]
    covariances = [Phi @ Phi.T / model.alpha + np.eye(len(x)) / model.beta for Phi in designs]
    evidence = np.array([multivariate_normal(cov=each).pdf(t) for each in covariances])
    shown = np.array([statistic(user, f"degree {d}") for d in (0, 1, 3)])
    np.testing.assert_allclose(shown / shown[1], evidence / evidence[1], rtol=0.01)
    for row, y in enumerate(user.scene.points.y):
        drag_point(user, row, -0.3 - y)
    assert best() == 0


@shows("3.14")
def test_the_evidence_dips_at_two_and_peaks_at_three(user):
    (line,), peaks = marks_of(user, stage(user), Line), []
    assert line.y[0] < line.y[2] < line.y[1] and line.y.argmax() == 3 and falls(line.y[3:])
    for _ in range(10):
        user.key("R")
        peaks.append(statistic(user, "Most evidence"))
    assert peaks.count(4) >= 5


@shows("3.15")
def test_the_mode_keeps_the_best_fit_only_where_the_likelihood_is_narrow(user):
    mode, best, likelihood = (named(user, name) for name in ("w_MAP", "w_ML", "likelihood"))
    assert np.ptp(likelihood.x) > 2 * np.ptp(likelihood.y)
    assert mode.x / best.x < 0.35 and mode.y / best.y > 0.75
    assert statistic(user, "Well determined") == 1
    type_value(user, "alpha", 50)
    assert statistic(user, "Well determined") == 0


@shows("3.16a")
def test_the_curves_cross_where_the_evidence_is_greatest(user):
    gamma, penalty, seen = named(user, "γ"), named(user, "2αE_W"), on_screen(user)
    crossing = np.interp(0, penalty.y - gamma.y, gamma.x)
    near = [seen.set(alpha=math.exp(crossing + step)).fit.log_evidence for step in (-0.2, 0, 0.2)]
    assert falls(gamma.y) and np.argmax(near) == 1
    user.drag_chart(stage(user), (5, 0.5))
    assert np.ptp(drawn(user, X, "posterior mean")) < 1


@shows("3.16b")
def test_the_evidence_peaks_near_the_lowest_test_error(user):
    evidence, test = named(user, "log evidence"), named(user, "test error")
    at_peak = np.interp(evidence.x[evidence.y.argmax()], test.x, test.y)
    assert at_peak < 1.03 * test.y.min()
    user.drag_chart(stage(user), (5.5, 0.45), chart=1)
    assert np.interp(marker(user, stage(user)), test.x, test.y) > 1.5 * at_peak


@shows("3.17")
def test_the_weights_grow_from_zero_to_least_squares(user):
    lines = marks_of(user, stage(user), Line)
    gamma, weights = lines[0].x, np.array([line.y for line in lines])
    assert len(lines) == 10 and (gamma.min(), gamma.max()) == approx((0, 10), abs=0.02)
    assert weights[:, gamma.argmin()] == approx(0, abs=0.01)
    assert weights[:, gamma.argmax()] == approx(on_screen(user).set(method="ml").w, abs=0.05)
    user.drag_chart(stage(user), (1, 0))
    assert np.ptp(drawn(user, X, "posterior mean")) < 1
