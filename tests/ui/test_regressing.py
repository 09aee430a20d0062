import numpy as np
import pytest
from scipy import stats

from glmviz.fitting.data import Rect
from glmviz.plots.marks import HOLLOW, Line
from glmviz.scene import choices, edits
from glmviz.text import spoken
from tests.ui.user import LEFT

X = np.array([-0.9, -0.5, -0.2, 0.1, 0.5, 0.8])
Y = np.array([-0.6, -0.1, -0.3, 0.3, 0.2, 0.7])


@pytest.fixture
def line(user):
    user.given(choices.set_model, basis="polynomial", degree=1)
    for place in zip(X, Y, strict=True):
        user.click(*place)
    return user


def test_least_squares_has_a_prediction_band(line):
    line.choose("method", "Least squares")
    fitted = np.polynomial.Polynomial.fit(X, Y, 1)
    band = line.mark("where a new point lies, 95%")
    noise = ((Y - fitted(X)) ** 2).sum() / 4
    leverage = 1 / 6 + (band.x - X.mean()) ** 2 / (6 * X.var())
    half_width = stats.t.ppf(0.975, 4) * np.sqrt(noise * (1 + leverage))
    assert band.high == pytest.approx(fitted(band.x) + half_width)
    assert line.mark("fitted mean").y == pytest.approx(fitted(band.x))
    half_width = stats.t.ppf(0.975, 4) * np.sqrt(noise * leverage)
    assert line.mark("where the curve lies, 95%").low == pytest.approx(fitted(band.x) - half_width)


@pytest.mark.parametrize(("level", "share"), [(0.6827, "68%"), (0.5, "50%"), (0.99, "99%")])
def test_one_click_sets_the_level_of_both_bayesian_bands(line, level, share):
    line.push(line.window.inspector.options.controls["band-level"].box.buttons[level])
    sds = stats.norm.ppf((1 + level) / 2)
    design, alpha, beta = (
        np.vander(X, 2, increasing=True),
        line.state.fit.alpha,
        line.state.fit.beta,
    )
    covariance = np.linalg.inv(alpha * np.eye(2) + beta * design.T @ design)
    inner, outer = (
        line.mark(f"where {each} lies, {share}") for each in ("the curve", "a new point")
    )
    phi = np.vander(inner.x, 2, increasing=True)
    variance = np.einsum("ij,jk,ik->i", phi, covariance, phi)
    assert (inner.high - inner.low) / 2 == pytest.approx(sds * np.sqrt(variance))
    assert (outer.high - outer.low) / 2 == pytest.approx(sds * np.sqrt(variance + 1 / beta))
    line.move(outer.x[40], 0.9)
    ends = outer.low[40], outer.high[40]
    said = spoken(line.window.status.reading).replace("−", "-").partition("new point ")[2].split()
    assert [float(said[0]), float(said[2])] == pytest.approx(ends, abs=0.01)
    assert said[3] == f"({share})"


def test_the_switches_leave_one_band_or_none(line):
    controls = line.window.inspector.options.controls

    def named():
        return [label for label in line.legend if label.startswith("where")]

    line.document.set_look(options={"mean-band": False})
    assert named() == ["where a new point lies, 95%"]
    line.push(controls["mean-band"].box)
    assert len(named()) == 2
    line.push(controls["bands"].box)
    assert not named() and controls["band-level"].isHidden()


def test_no_band_is_drawn_where_the_points_do_not_fix_the_curve(user):
    user.given(choices.set_model, basis="polynomial", degree=2, method="ml")
    user.given(edits.add, np.repeat([-0.5, 0.5], 3), np.array([0.1, 0.3, 0.2, -0.4, 0.0, -0.1]))
    assert user.legend == ["fitted mean"]
    user.click(0.0, 0.5)
    assert "where the curve lies, 95%" in user.legend


def test_the_window_opens_on_auto_and_holds_alpha_and_beta_until_the_points_can_set_them(user):
    assert (user.scene.model.alpha, user.scene.model.beta) == (None, None)
    assert (user.state.fit.alpha, user.state.fit.beta) == (4, 100)
    for number, x in enumerate(np.linspace(-0.9, 0.9, 12), 1):
        user.click(x, 0.6 * x + 0.2 * (-1) ** number)
        assert ("held at 4" in user.note) == (number < 8)
        assert (user.state.fit.beta == 100) == (number < 4)  # they scatter more than that allows
    assert not user.note and user.state.fit.beta**-0.5 == pytest.approx(0.25, abs=0.05)


@pytest.mark.parametrize("basis", ["gaussian", "polynomial"])
def test_sampled_curves_glide_during_a_drag(line, basis):
    line.given(choices.set_model, basis=basis, degree=7)
    line.press(X[2], Y[2])
    last = None
    for x in np.linspace(X[2], 0.7, 150):
        line.move(x, Y[2], held=LEFT)
        curves = [m for m in line.canvas.plot_area.under if isinstance(m, Line)][:-1]
        samples = np.array([np.interp(X, curve.x, y) for curve in curves for y in curve.y])
        assert len(samples) == 5 and (last is None or np.abs(samples - last).max() < 0.05)
        last = samples


def test_residual_sticks_join_each_point_to_the_curve(line):
    assert "residuals" not in line.legend
    line.push(line.window.inspector.options.controls["residuals"].box)
    sticks, curve = line.mark("residuals"), line.mark("posterior mean")
    assert sticks.y == pytest.approx(Y)
    assert sticks.y_end == pytest.approx(np.interp(X, curve.x, curve.y))


def test_more_weights_than_points_pass_through_them_and_say_so(line):
    line.choose("method", "Least squares")
    line.type_into(line.window.inspector.controls["degree"].box, "20")
    curve = line.mark("fitted mean")
    assert np.interp(X, curve.x, curve.y) == pytest.approx(Y, abs=1e-8)
    assert "6 points cannot fix 21 weights" in line.note


def test_poisson_has_its_own_axes_whole_counts_and_a_stepped_band(user):
    user.choose("kind", "Poisson regression")
    assert user.scene.frame == Rect(-1, 1, 0, 20)
    for place in ((-0.8, -0.9), (-0.2, 2.3), (0.3, 6.6), (0.8, 12.4)):
        user.click(*place)
    user.drag((0.8, 12), (0.8, 14.7))
    assert user.scene.points.y.tolist() == [0, 2, 7, 15]
    band = user.mark("where a new point lies, at\u00a0least\u00a095%")
    x = np.linspace(band.x[0], band.x[-1], 800)  # of which only the steps' corners are painted
    assert len(band.x) < 200
    for edge, share in (band.low, 0.025), (band.high, 0.975):
        wanted = stats.poisson.ppf(share, user.state.fit.curve(x))
        assert np.interp(x, band.x, edge) == pytest.approx(wanted, abs=1e-6)


def test_gammas_band_is_skewed_and_its_shape_can_be_held_at_one(user):
    user.generate("waiting-times")
    user.push(user.window.inspector.controls["exponential"].box)
    band, mean = user.mark("where a new point lies"), user.mark("fitted mean").y
    assert band.low == pytest.approx(-np.log(0.975) * mean)
    assert band.high == pytest.approx(-np.log(0.025) * mean)


def test_points_outside_the_support_are_hollow_and_suitable_data_is_one_undoable_click(line):
    line.choose("kind", "Gamma regression")
    before = line.scene
    assert "3 hollow points" in line.note and len(line.scene.points) == 6
    assert (line.canvas.plot_area.points[2] == HOLLOW).tolist() == (Y <= 0).tolist()
    line.push(line.canvas.note.button)
    assert line.scene.points.y.min() > 0 and line.state.viewport.top > 9 and not line.note
    line.key("Ctrl+Z")
    assert line.scene == before


def test_the_s_curve_snaps_clicks_and_reads_old_points_without_changing_them(line):
    line.choose("kind", "Logistic S-curve")
    line.click(-0.35, 0.8)
    assert line.scene.points.y == pytest.approx([*Y, 1])
    assert line.state.fit.data.y.tolist() == [0, 0, 0, 0, 0, 1, 1] and "nearer" in line.note


def test_a_note_when_the_view_shows_the_band_narrowing(user):
    user.given(edits.add, np.linspace(-1, 1, 12), np.tile([0.4, 0.5], 6))
    assert not user.note
    user.wheel(0, 0, -3)
    assert "artefact" in user.note


def test_refitting_the_frame_to_the_data(line):
    line.key("Shift+F")
    assert line.scene.frame.horizontal == pytest.approx((-0.05, 0.85))
    line.key("Ctrl+Z")
    assert line.scene.frame == Rect()
