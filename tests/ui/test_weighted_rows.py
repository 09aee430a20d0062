"""Error bars, trials and exposure on the canvas."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from scipy import stats

from glmviz.analysis.statistics.successes import success_quantiles
from glmviz.models.links import LOGIT
from glmviz.plots.marks import SIZE, SizeKey
from glmviz.plots.viewport import axis_titles
from glmviz.scene import choices, edits, row_weights
from tests.scene.many import KINDS_OF_SCENE, scene_of

SHIFT = Qt.KeyboardModifier.ShiftModifier


def weighted(_, kind):
    return scene_of(**KINDS_OF_SCENE[kind], x=["size"])


@pytest.fixture
def barred(user):
    user.given(choices.set_model, basis="polynomial", degree=1, method="ml")
    user.given(edits.add, [-0.8, -0.3, 0.2, 0.7], [-0.4, 0.3, -0.2, 0.4])
    user.key("Shift+B")
    return user


def test_a_key_gives_error_bars_and_takes_them_away(barred):
    assert barred.mark("error bars").sd.tolist() == [0.1] * 4
    barred.key("Shift+B")
    assert barred.scene.is_plain and "error bars" not in barred.legend
    barred.key("Ctrl+Z")
    assert barred.scene.role == "sd"


@pytest.mark.parametrize("side", [1, -1])
def test_dragging_an_end_is_one_edit_and_reweights_the_fit(barred, side):
    before, undos = barred.scene.points, len(barred.document.undos)
    barred.drag(*[(-0.3, 0.3 + side * sd) for sd in (0.1, 0.2, 0.5)])
    points = barred.scene.points
    assert points.weight == pytest.approx([0.1, 0.5, 0.1, 0.1]) and (points.y == before.y).all()
    wanted = np.polyfit(points.x, points.y, 1, w=1 / points.weight)[::-1]
    assert barred.state.fit.data_weights == pytest.approx(wanted)
    assert len(barred.document.undos) == undos + 1


def test_a_bar_dragged_to_nothing_leaves_its_point_draggable(barred):
    barred.drag((-0.3, 0.4), (-0.3, 0.3))
    assert 0 < barred.scene.points.weight[1] < 0.01
    barred.drag((-0.3, 0.3), (-0.3, 0.6))
    assert barred.scene.points.y[1] == pytest.approx(0.6)


def test_keys_change_the_bar_under_the_pointer(barred):
    barred.move(0.2, -0.2)
    barred.key(">", ">", "<")
    assert barred.scene.points.weight == pytest.approx([0.1, 0.1, 0.125, 0.1])
    assert barred.canvas.pointer_marks[0].text.startswith("error bar ±0.125")


def test_the_band_is_weighted_least_squares_for_the_bar_that_it_names(user):
    user.given(weighted, "error bars")
    band, points = user.mark("where a new point lies"), user.scene.points
    sd = float(band.label.rpartition("±")[2])
    design, w = np.vander(points.x, 2), points.weight**-2
    inverse = np.linalg.inv(design.T * w @ design)
    residuals = points.y - design @ inverse @ (design.T * w) @ points.y
    factor = stats.t(58).ppf(0.975) * np.sqrt(w @ residuals**2 / 58)

    def half_width(x, sd):
        return factor * np.sqrt(sd**2 + (np.vander(x, 2) @ inverse * np.vander(x, 2)).sum(axis=1))

    assert (band.high - band.low) / 2 == pytest.approx(half_width(band.x, sd))
    held = np.count_nonzero(np.abs(residuals) <= half_width(points.x, points.weight))
    assert f"holds {held} of 60" in band.detail


@pytest.mark.parametrize("kind, title", [("trials", "share"), ("exposure", "rate")])
def test_counts_have_true_bands_sizes_titles_and_snapping(user, kind, title):
    user.given(weighted, kind)
    band = user.mark("where a new point lies")
    mean = user.state.fit.curve(band.x)
    amount, weights = edits.default_weight(user.scene), user.scene.points.weight
    law = stats.binom(int(amount), mean) if kind == "trials" else stats.poisson(amount * mean)
    assert f"{amount:.0f}" in band.label.partition(", if")[2]
    assert np.array([band.low, band.high]) * amount == pytest.approx(law.ppf([[0.025], [0.975]]))
    assert axis_titles(user.scene)[1] == f"{title}: offers / viewings"

    sizes = user.canvas.plot_area.points[2] // SIZE
    assert sizes / sizes.max() == pytest.approx(np.sqrt(weights / weights.max()), abs=0.05)
    keys = [m for m in user.canvas.plot_area.marks if isinstance(m, SizeKey)]
    for key, example in zip(keys, (5, 10), strict=True):
        assert str(example) in key.label and key.style // SIZE == sizes[weights == example][0]

    user.click(35, 0.77)
    assert user.scene.points.y[-1] * amount == pytest.approx(round(0.77 * amount))
    at = user.scene.points.x[-1], user.scene.points.y[-1]
    user.drag(at, (35, 0.9), keys=SHIFT)
    new = user.scene.points[-1:]
    assert new.weight[0] > amount and new.y * new.weight == pytest.approx(
        np.rint(new.y * new.weight)
    )


def test_trials_stay_whole_and_at_least_one():
    scene, rows = weighted(None, "trials"), np.arange(60)
    for _ in range(15):
        scene = row_weights.scale_weights(scene, rows, 0.8)
    assert set(scene.points.weight) == {1} and set(scene.points.y) == {0, 1}
    assert set(row_weights.scale_weights(scene, rows, 1.25).points.weight) == {2}


@pytest.mark.parametrize("trials", [1, 7, 400])
@pytest.mark.parametrize("sd", [0.0, 0.2, 1.0])
def test_the_successes_quantiles_allow_for_an_unsure_score(trials, sd):
    z, nodes = np.array([-40.0, -2, 0.3, 3, 40]), stats.norm.ppf((np.arange(2000) + 0.5) / 2000)
    found = success_quantiles(LOGIT, z, np.full(5, sd), np.full(5, float(trials)), (0.1, 0.9))
    for k, score in enumerate(z):
        p = 1 / (1 + np.exp(-score - sd * nodes[::4]))
        cdf = stats.binom(trials, p[:, None]).cdf(np.arange(trials + 1)).mean(axis=0)
        wanted = cdf.searchsorted([0.1, 0.9])
        assert [each[k] for each in found] == pytest.approx(wanted, abs=trials // 80)


def test_fitting_the_view_shows_every_end(barred):
    barred.given(edits.set_weight, np.array([3]), 2.0)
    barred.key("F")
    assert barred.state.viewport.bottom < -1.6 and barred.state.viewport.top > 2.4
