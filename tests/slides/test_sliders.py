import pytest

from glmviz import lessons
from glmviz.analysis.snapshot import solve
from glmviz.lessons.setups import CONTROLS
from glmviz.scene import settings
from glmviz.ui.export.slides.figures import coarse_to_fine
from glmviz.ui.export.slides.sliders import MAX_STOPS, named_sliders


@pytest.mark.parametrize("count", range(25))
def test_every_stop_comes_once_and_the_ends_come_first(count):
    order = coarse_to_fine(range(count))
    assert sorted(order) == list(range(count))
    assert count < 3 or order[:3] == [0, count - 1, (count - 1) // 2]


@pytest.mark.parametrize("name", ["ridge-and-lasso", "bayesian-regression", "three-bases"])
def test_a_settings_stops_span_the_windows_slider(name):
    snapshot = solve(lessons.find(name).steps[-1].scene.looking(step=0))
    sliders = {
        field: slider
        for control, field in CONTROLS.items()
        for slider in named_sliders(snapshot, [control])
    }
    assert len(sliders) >= 2
    for field, slider in sliders.items():
        stops = sorted({*slider.stops})
        assert (stops[0], stops[-1]) == settings.slider_range(field, snapshot.scene)
        assert 6 < len(stops) <= MAX_STOPS + 2
        assert settings.in_use(slider.edit(snapshot.scene, stops[2]))[field] == stops[2]


def test_a_slices_slider_moves_the_slice():
    pages = lessons.find("limits-of-fixed-bases").pages
    scene = next(page.setup.scene for page in pages if page.setup.scene.hidden)
    slider = next(named_sliders(solve(scene), ["inputs"]))
    number = scene.hidden[0]
    assert slider.edit(scene, slider.stops[-1]).slice.values[number] == scene.inputs[number].high
