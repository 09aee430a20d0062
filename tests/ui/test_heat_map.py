"""Regression on two inputs, as a heat map."""

from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from glmviz.analysis.statistics.bands import mean_interval
from glmviz.plots.colour_space import contrast, to_oklab
from glmviz.plots.layers.heat_map import Hatching
from glmviz.plots.marks import ColourKey
from glmviz.plots.theme import SHADES, THEMES, shade_colour
from glmviz.scene import choices, edits, generators, inputs
from tests.scene.many import KINDS_OF_SCENE, scene_of

SHIFT = Qt.KeyboardModifier.ShiftModifier


def mean_at(user, x, y):
    state = user.state
    return state.fit.mean(state.fit.features.design(state.slice.inputs(np.column_stack([x, y]))))


def of_type(user, kind):
    user.window.settle()
    return [mark for mark in user.canvas.plot_area.marks if isinstance(mark, kind)]


def shade_at(user, x, y):
    """The share of the way along the scale of the colour on the screen."""
    theme, seen = user.window.context.theme, user.colour_at(x, y)
    shades = np.array([QColor(theme.hex(shade_colour(k))).getRgb()[:3] for k in range(SHADES)])
    return np.abs(shades - seen).sum(axis=1).argmin() / (SHADES - 1)


@pytest.mark.parametrize("theme", THEMES.values())
def test_the_shades_leave_the_background_in_even_steps_of_lightness(theme):
    colours = [theme.hex(shade_colour(k)) for k in range(SHADES)]
    steps = np.diff([to_oklab(colour)[0] for colour in colours]) * (1 if theme.is_dark else -1)
    assert steps == pytest.approx(steps.mean(), abs=0.004) and steps.min() > 0
    assert min(contrast(colour, theme.hex("foreground")) for colour in colours) > 2.4


def test_the_map_shows_the_fit_and_a_point_its_own_response(user):
    user.generate("plane")
    user.given(edits.add, 0.02, 0.98, response=0.5)
    for x, y in ((-1.05, -0.73), (1.05, 0.27)):
        assert shade_at(user, x, y) == pytest.approx(mean_at(user, x, y)[0] / 10, abs=0.03)
    assert shade_at(user, 0.02, 0.98) == pytest.approx(0.05, abs=0.02)
    (key,) = of_type(user, ColourKey)
    assert (key.low, key.high) == ("≤\u20090", "≥\u200910")


@pytest.mark.parametrize("kind", ["linear", "exposure", "trials", "error bars"])
def test_each_contour_lies_at_its_label_on_the_slice(user, kind):
    scene = inputs.set_form(scene_of(**KINDS_OF_SCENE[kind], x=("size", "age", "rooms")), 2)
    user.given(lambda _: inputs.move_slice(scene, 2, 5.0))
    contours = [m for m in user.canvas.plot_area.under if m.label_style.is_on_line]
    assert len(contours) >= 3
    for line in contours:
        x, y = line.x[~np.isnan(line.x)], line.y[~np.isnan(line.x)]
        level = float(line.label.replace("−", "-"))
        assert mean_at(user, x, y) == pytest.approx(level, rel=0.01, abs=1e-6)
    assert len({line.label for line in contours} & set(user.labels)) >= 3


def test_hatching_covers_where_the_posterior_is_unsure(user):
    user.generate("hill")
    user.given(lambda s: edits.remove(s, np.flatnonzero(s.points.x > 0)))
    (hatching,), fit = of_type(user, Hatching), user.state.fit
    assert hatching.label == "mean unsure by over ±1, at 95%"
    middles = np.column_stack([hatching.x + hatching.x_end, hatching.y + hatching.y_end]) / 2
    sd = fit.problem.scale.half * np.sqrt(fit.score_variance(fit.features.design(middles)))
    assert 1.96 * sd.min() > 0.98 and (middles[:, 0] > 0).mean() > 0.6
    user.given(choices.set_model, method="ridge")
    assert not of_type(user, Hatching)
    user.given(choices.set_model, method="ml")
    (hatching,) = of_type(user, Hatching)
    ends = user.state.fit.features.design(np.column_stack([hatching.x, hatching.y]))
    band = mean_interval(user.state.snapshot.shown, ends, 0.95)
    assert (band.high - band.low).min() > 2 and hatching.x_end.max() > 1


def test_a_click_and_the_brush_get_the_truth_with_noise(user):
    user.generate("hill")
    user.key("B")
    user.drag((-0.9, -0.5), (0.0, 0.1), (0.9, 0.5))
    new = user.scene.points[80:]
    residuals = new.response - generators.GENERATORS["hill"].surface(new.x, new.y)
    assert len(new) > 80 and residuals.std() == pytest.approx(0.4, abs=0.08)
    assert abs(residuals.mean()) < 0.15


def test_without_a_truth_a_click_gets_the_fit(user):
    user.generate("plane")
    user.given(lambda s: s.replace(source=None))
    wanted = mean_at(user, 1.05, 0.5)[0]
    user.click(1.05, 0.5)
    assert user.scene.points.response[-1] == pytest.approx(wanted, abs=0.02)


def test_a_shift_drag_changes_only_the_response_and_shows_it(user):
    user.given(choices.choose_model, "linear", 2)
    user.click(0.5, 0.5)
    assert "Shift+drag" in user.note
    before, key, undos = user.scene.points, of_type(user, ColourKey)[0], len(user.document.undos)
    user.press(0.5, 0.5, keys=SHIFT)
    user.move(0.7, 0.7, held=Qt.MouseButton.LeftButton)
    (text,) = user.canvas.pointer_marks
    user.release(0.7, 0.7)
    after = user.scene.points
    assert after.response[0] > 0.2 and (after.x, after.y) == (before.x, before.y)
    assert text.text == f"t = {after.response[0]:.2f}".rstrip("0")
    assert vars(of_type(user, ColourKey)[0]) == vars(key)
    assert len(user.document.undos) == undos + 1
    user.key("Ctrl+Z")
    assert user.scene.points == before


def test_keys_step_a_count_by_whole_numbers(user):
    user.given(choices.choose_model, "poisson", 2)
    user.key("Right", "Return", "Return")
    counts = [user.scene.points.response[0]]
    for key in ["U"] * 2 + ["Shift+U"] * 14:
        user.key(key)
        counts.append(user.scene.points.response[0])
    assert counts[:4] == [10, 11, 12, 11] and counts[-1] == 0
    assert {b - a for a, b in pairwise(counts)} == {1, -1, 0}


def test_a_pin_and_the_truth_are_drawn_as_their_contours(user):
    user.generate("hill")
    user.key("K")
    pinned = user.state.fit
    user.given(choices.set_model, basis="polynomial")
    pin = next(m for m in user.canvas.plot_area.under if m.detail == "for comparison")
    truth = user.mark("true contours")
    for line, values in (
        (pin, pinned.mean(pinned.features.design(np.column_stack([pin.x, pin.y])))),
        (truth, generators.GENERATORS["hill"].surface(truth.x, truth.y)),
    ):
        assert set(values[~np.isnan(line.x)].round(1)) == {2, 4, 6, 8}
