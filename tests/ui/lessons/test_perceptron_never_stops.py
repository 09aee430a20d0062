"""Each Try of `perceptron-never-stops`, performed in the window, with its outcome."""

from PySide6.QtCore import QPointF
from pytest import approx

from glmviz.plots.three_d.chart import Chart3D
from glmviz.text import spoken
from tests.ui.lessons.cs229 import drawn, printed
from tests.ui.lessons.tries import block_widget_of, meets, on_screen, slide, tries, type_value
from tests.ui.user import RIGHT


@tries("perceptron-never-stops", "The margin and the radius", "Drag a point into")
def test_a_point_in_the_strip_narrows_the_margin(user):
    assert printed(spoken(drawn(user, "γ").label), "γ") == 0.2
    user.drag((0.45, 0.15), (0.3, 0.1), (0.1, 0.0))
    assert 0 < printed(spoken(drawn(user, "γ").label), "γ") <= 0.1


@tries("perceptron-never-stops", "A promise", "Home, then M")
def test_the_count_rises_under_the_bound(user):
    user.key("Home")
    for count in range(1, 7):
        user.key("M")
        assert spoken(drawn(user, f"{count} update").label).endswith("= 25")
    assert on_screen(user).mistakes == 0


@tries("perceptron-never-stops", "One point astray", "Right-click")
def test_removing_the_stray_point_ends_the_run(user):
    assert "for ever" in user.note
    user.click(-0.5, -0.45, RIGHT)
    assert "Converged" in user.note and len(user.scene.points) == 24


@tries("perceptron-never-stops", "Keep the best in your pocket", "Drag the stray point")
def test_the_note_goes_when_the_stray_point_joins_its_class(user):
    assert "never stops" in user.note
    user.drag((-0.5, -0.45), (0, 0), (0.6, 0.3))
    assert user.note == "" and on_screen(user).mistakes == 0


@tries("perceptron-never-stops", "XOR, lifted", "Slide Lift", "Drag the picture")
def test_the_points_sink_flat_and_rise_again(user):
    widget = block_widget_of(user, "surface")

    def chart():
        user.window.settle()
        return next(block for block in user.blocks(widget) if isinstance(block, Chart3D))

    whole, slider = chart(), user.window.footer.strip.options.controls["surface-lift"].slider
    slide(user, slider, 0)
    assert chart().cloud.places[2] == approx(whole.cloud.feet) and not chart().surfaces
    slide(user, slider, 1)
    assert chart().cloud.places == approx(whole.cloud.places) and chart().surfaces
    centre = QPointF(widget.rect().center())
    user.drag_on(widget, [centre, centre + QPointF(60, 0)])
    assert chart().camera.azimuth != whole.camera.azimuth


@tries("perceptron-never-stops", "A narrower margin", "among the circles")
def test_a_square_among_the_circles_takes_the_bound_away(user):
    assert spoken(drawn(user, "updates").label).endswith("= 100")
    user.drag((0.45, 0.15), (0, 0), (-0.45, -0.25))
    assert "There is no margin, so no bound." in user.legend


@tries("perceptron-never-stops", "When no line will do", "back to 1")
def test_without_the_product_it_never_stops(user):
    assert on_screen(user).mistakes == 0
    type_value(user, "degree", 1)
    assert "never stops" in user.note


@meets("perceptron-never-stops", "Make it work hard")
def test_a_square_beside_the_circles_makes_a_long_run(user):
    user.drag((0.45, 0.65), (0, 0.6), (-0.55, 0.51))
