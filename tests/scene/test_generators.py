import numpy as np
import pytest
from scipy import stats

from glmviz.analysis.data_space.truth import log_densities, true_boundary
from glmviz.analysis.sweeps.bias_variance import Experiment
from glmviz.files import importing
from glmviz.files.importing import GALLERY
from glmviz.fitting.data import Rect
from glmviz.scene import choices, edits, generators, teaching
from glmviz.scene.generators import GENERATORS
from glmviz.scene.scene import Scene

CLASSES = [name for name, generator in GENERATORS.items() if generator.makes == "classes"]


def drawn(name, **changes):
    scene = generators.generate(Scene(), name)
    return generators.redraw(scene, scene.source.replace(**changes))


def boundary(name, noise=0.2):
    line = true_boundary(name, noise, Rect())
    return line[~np.isnan(line[:, 0])].T


@pytest.mark.parametrize("name", GENERATORS)
def test_the_seed_fixes_the_points_and_a_larger_size_only_adds_to_them(name):
    points = drawn(name).points
    assert len(points) == GENERATORS[name].size
    assert drawn(name, size=500).points[: len(points)] == points
    assert drawn(name, seed=1).points != points
    assert drawn(name).model.kind == GENERATORS[name].kind
    assert drawn(name).view.holds(points.x, points.y).mean() > 0.95


@pytest.mark.parametrize("name", ["line", "sine", "step", "waiting-times"])
def test_continuous_noise_has_the_stated_distribution(name):
    points = drawn(name, size=4000, noise=0.4).points
    truth = GENERATORS[name].truth(points.x)
    if name == "waiting-times":
        found = stats.kstest(points.y / truth, stats.gamma(1 / 0.16, scale=0.16).cdf)
    else:
        found = stats.kstest(points.y - truth, stats.norm(0, 0.4).cdf)
    assert found.pvalue > 0.01


@pytest.mark.parametrize("name, law", [("counts", stats.poisson), ("outcomes", stats.bernoulli)])
def test_discrete_responses_have_the_stated_distribution(name, law):
    points = drawn(name, size=4000).points
    law = law(GENERATORS[name].truth(points.x))
    spread = law.cdf(points.y) - np.random.default_rng(0).random(4000) * law.pmf(points.y)
    assert stats.kstest(spread, "uniform").pvalue > 0.01


@pytest.mark.parametrize("name", ["plane", "hill"])
def test_a_surface_has_even_inputs_and_the_stated_noise(name):
    scene = drawn(name, size=4000, noise=0.4)
    points = scene.points
    assert scene.is_heat_map and generators.has_truth(scene)
    residuals = points.response - GENERATORS[name].surface(points.x, points.y)
    assert stats.kstest(residuals, stats.norm(0, 0.4).cdf).pvalue > 0.01
    assert stats.kstest(points.y, stats.uniform(-1, 2).cdf).pvalue > 0.01
    assert abs(np.corrcoef(points.x, points.y)[0, 1]) < 0.05


@pytest.mark.parametrize("name, form", [("sine", 2), ("blobs", 2), ("plane", 1)])
def test_drawing_again_returns_to_the_sources_form(name, form):
    scene = drawn(name)
    emptied = edits.remove(scene, np.arange(len(scene.points)))
    other = choices.choose_model(emptied, "linear", form)
    again = generators.redraw(other, scene.source)
    assert again.points == scene.points and generators.has_truth(again)


def test_a_frozen_curve_is_the_truth_and_its_noise_is_in_frame_units():
    scene = Scene(frame=Rect(0, 10, 0, 200))
    scene = generators.freeze_truth(scene, np.array([0.0, 10.0]), np.array([0.0, 200.0]), 0.1)
    points = generators.redraw(scene, scene.source.replace(size=4000)).points
    assert stats.kstest(points.y - 20 * points.x, stats.norm(0, 10).cdf).pvalue > 0.01


def test_the_held_out_share_survives_a_walk_along_the_size_slider():
    scene = edits.hold_out(drawn("sine"), 0.3)
    for size in (24, 17, 11, 13, 1000):
        scene = generators.redraw(scene, scene.source.replace(size=size))
    assert scene.points.test.sum() == 300


def test_the_true_boundaries_that_symmetry_fixes():
    x, y = boundary("blobs")
    assert 0.9 * x + 0.6 * y == pytest.approx(0, abs=1e-9) and np.ptp(y) == pytest.approx(2)
    x, y = boundary("xor")
    assert np.minimum(abs(x), abs(y)).max() < 0.01 and min(np.ptp(x), np.ptp(y)) > 1.99
    x, y = boundary("three-blobs")
    rays = np.exp(1j * np.radians([30, 150, 270]))
    along = (x + 1j * y)[:, None] / rays
    is_on = (abs(along.imag) < 0.02) & (along.real > -0.03)
    assert is_on.any(axis=1).all() and (is_on.sum(axis=0) > 40).all()


@pytest.mark.parametrize("noise", [0.0, 0.08, 0.35])
def test_the_circles_boundary_is_where_two_rice_densities_cross(noise):
    radius, sd = np.hypot(*boundary("circles", noise)), max(noise, 0.02)
    places = np.linspace(0.3, 1.0, 7001)
    inner, outer = (stats.rice(ring / sd, scale=sd).pdf(places) for ring in (0.3, 0.8))
    assert radius == pytest.approx(places[np.argmax(outer > inner)], abs=0.003)


@pytest.mark.parametrize("name", CLASSES)
def test_the_densities_are_those_that_the_points_are_drawn_from(name):
    """Among points given a class with probability p, a share p has it."""
    points = drawn(name, size=12_000, noise=0.3).points
    odds = np.exp(log_densities(GENERATORS[name], 0.3, points.x, points.y))
    p = odds[0] / odds.sum(axis=0)
    for group in np.array_split(np.argsort(p), 6):
        assert (points.label[group] == 0).mean() == pytest.approx(p[group].mean(), abs=0.035)


@pytest.mark.parametrize("name", GENERATORS)
def test_every_generated_point_opens_in_view(name):
    scene = generators.generate(Scene(), name)
    assert scene.view.holds(scene.points.x, scene.points.y).all()


def gallery(name):
    return importing.for_window(importing.from_name(name), name).scene


@pytest.mark.parametrize("name", GALLERY)
@pytest.mark.parametrize("generated", [["sine"], ["counts"], ["blobs"], ["moons", "line"]], ids=str)
def test_a_generator_does_not_inherit_a_gallery_sets_model(name, generated):
    after, fresh = gallery(name), teaching.opening_scene()
    for each in generated:
        after, fresh = generators.generate(after, each), generators.generate(fresh, each)
    assert (after.model, after.learning, after.points) == (
        fresh.model,
        fresh.learning,
        fresh.points,
    )


def test_a_gallery_sets_settings_do_not_come_back_by_way_of_another_model():
    for kind, inputs in [("poisson", 1), ("logistic", 2)]:
        scene = choices.choose_model(gallery("motorcycle"), kind, inputs)
        assert generators.generate(scene, "sine").model == teaching.opening_model("linear", 1)


def test_a_model_that_the_user_chose_survives_a_generator():
    cubic = choices.set_model(gallery("cars"), degree=3)
    assert generators.generate(cubic, "sine").model == cubic.model
    perceptron = choices.choose_model(gallery("iris"), "perceptron", 2)
    blobs = generators.generate(perceptron, "blobs")
    assert blobs.model == generators.generate(blobs, "moons").model == perceptron.model


@pytest.mark.parametrize("size", [1, 2, 10, 333])
def test_even_inputs_run_from_end_to_end_in_every_set_and_keep_their_noise(size):
    scene, at_random = drawn("sine", size=size, even=True), drawn("sine", size=size).points
    points, truth = scene.points, GENERATORS["sine"].truth
    assert points.x == pytest.approx(np.arange(size) / max(size - 1, 1))
    assert points.y - truth(points.x) == pytest.approx(at_random.y - truth(at_random.x))
    first, second = Experiment(scene.source, scene.frame, 2).sets
    assert (first.x == points.x).all() and (second.x == points.x).all()
    assert (first.y != second.y).all()


def test_even_inputs_of_a_surface_share_out_the_square():
    points = drawn("hill", size=160, even=True).points
    counts, *_ = np.histogram2d(points.x, points.y, bins=4, range=[(-1, 1), (-1, 1)])
    assert np.abs(counts - 10).max() <= 2  # at random, the sd of each count is 3


@pytest.mark.parametrize("name", ["line", "sine", "step", "plane", "hill"])
def test_the_windows_first_draw_has_no_outlier(name):
    scene, generator = generators.generate_typical(Scene(), name), GENERATORS[name]
    x, y, response = scene.points.x, scene.points.y, scene.points.response
    noise = y - generator.truth(x) if generator.truth else response - generator.surface(x, y)
    assert np.abs(noise).max() < 2.5 * generator.noise
    assert noise.std() == pytest.approx(generator.noise, rel=0.1)
