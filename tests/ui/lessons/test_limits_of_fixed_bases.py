"""Each Try of `limits-of-fixed-bases`, performed in the window, with its outcome."""

import re
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF
from pytest import approx

from glmviz.plots.blocks import Formula
from glmviz.plots.three_d.camera import camera_along
from glmviz.ui.panels.slice_control import SliceControl
from glmviz.ui.widgets.turnable_widget import DEGREES_A_PIXEL
from tests.ui.lessons import tries as shared
from tests.ui.lessons.prml import WIDE, drawn
from tests.ui.lessons.tries import block_widget_of, on_screen, slide, type_value
from tests.ui.views.reading import words

tries = partial(shared.tries, "limits-of-fixed-bases")


def surface(user):
    """The places of the surface's corners, in the box."""
    corners = block_widget_of(user, "surface").chart_3d()[0].surfaces[0].height_field.corners
    return corners[:, np.isfinite(corners).all(axis=0)]


@tries("Two inputs make a plane", "edge on")
def test_the_plane_can_be_turned_edge_on(user):
    def thinness():
        flat = widget.chart_3d()[0].camera.axes()[:2] @ surface(user)
        wide, thin = np.linalg.svdvals(flat - flat.mean(axis=1, keepdims=True))
        return thin / wide

    widget, places = block_widget_of(user, "surface"), surface(user)
    normal = np.linalg.svd(places - places.mean(axis=1, keepdims=True))[0][:, 2]
    (chart, rect), before = widget.chart_3d(), thinness()
    step = np.subtract(camera_along(normal), chart.camera) / DEGREES_A_PIXEL
    user.drag_on(widget, [rect.center(), rect.center() + QPointF(*step)])
    assert thinness() < 0.15 < before / 2


@tries("A slice holds the other inputs still", "to the right")
def test_the_slice_rises_and_keeps_its_slope(user):
    before = drawn(user, WIDE)
    (control,) = (c for c in user.window.footer.findChildren(SliceControl) if c.isVisible())
    slide(user, control.slider, 0.9)
    rise = drawn(user, WIDE) - before
    assert rise.min() > 0.5 and np.ptp(rise) == approx(0, abs=1e-6)


@tries("A hill needs a grid of bumps", "centres to 3", "59,049")
def test_three_centres_are_still_too_many(user):
    type_value(user, "centres", 3)
    blocks = user.blocks(block_widget_of(user, "basis"))
    assert any("59,049" in block.latex for block in blocks if isinstance(block, Formula))


@tries("Points along a curve", "top left corner")
def test_a_new_point_wakes_a_bump(user):
    def idle():
        return int(re.search(r"Idle = (\d+)", words(user, block_widget_of(user, "basis")))[1])

    before = idle()
    user.click(-0.9, 0.9)
    assert before > 32 and before - 4 <= idle() < before


@tries("A sum of curves", "centres to 8")
def test_more_functions_leave_it_flat(user):
    type_value(user, "centres", 8)
    assert len(on_screen(user).w) == 17 and np.ptp(surface(user)[2]) == approx(0, abs=1e-4)


@tries("Ten real inputs", "to 60", "two inputs")
def test_a_strong_penalty_leaves_two_inputs(user):
    assert "RMSE = 54.9" in words(user, block_widget_of(user, "residuals"))
    type_value(user, "lambda", 60)
    assert np.count_nonzero(on_screen(user).w[1:]) == 2


@shared.meets("limits-of-fixed-bases", "A hill on a budget")
def test_nine_narrower_bumps_fit_the_hill(user):
    type_value(user, "centres", 3)
    assert not shared.verdict(user).is_met
    type_value(user, "width", 0.6)
