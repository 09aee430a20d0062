"""Each Try of `step-to-sigmoid`, performed in the window, with its outcome."""

import numpy as np
from pytest import approx

from glmviz.plots.marks import Dots, Line
from tests.lessons.claims import rises
from tests.ui.lessons.cs229 import drawn, printed
from tests.ui.lessons.tries import block_widget_of, control, meets, play, slide, tries
from tests.ui.views.reading import words


def marks(user, view, kind):
    return [m for m in block_widget_of(user, view).charts()[0][0].marks if isinstance(m, kind)]


def slide_hardness(user, share):
    slider = user.window.footer.strip.options.controls["sigmoid-hardness"].slider
    slide(user, slider, share)
    return user.scene.look.options["sigmoid-hardness"]


def log_likelihood(user):
    return printed(words(user, block_widget_of(user, "sigmoid")), "Log-likelihood ℓ")


def contour_gap(user):
    """From the boundary to the farthest dashed contour."""
    line, w = drawn(user, "90% sure"), user.state.fit.weights
    return np.nanmax(np.abs(w[0] + w[1] * line.x + w[2] * line.y)) / np.hypot(*w[1:])


@tries("step-to-sigmoid", "Soften the step", "across the boundary")
def test_the_chance_passes_one_half_at_the_boundary(user):
    w, chances = user.state.fit.weights, []
    for offset in (-0.4, 0, 0.4):
        user.move(offset - w[0] / w[1], 0)
        chances += [dot.y for dot in marks(user, "sigmoid", Dots) if dot.colour == "probe"]
    assert chances[0] < 0.2 and chances[1] == approx(0.5) and chances[2] > 0.8


@tries("step-to-sigmoid", "Harden it again", "end to end")
def test_the_sigmoid_goes_from_almost_flat_to_almost_the_step(user):
    for share, heights in (0, [0.475, 0.5, 0.525]), (1, [0, 0.5, 1]):
        slide_hardness(user, share)
        curve = marks(user, "sigmoid", Line)[-1]
        assert np.interp([-1, 0, 1], curve.x, curve.y) == approx(heights, abs=2e-3)


@tries("step-to-sigmoid", "How sure should it be?", "Slide the hardness", "The fit chose 1")
def test_the_fits_own_hardness_is_the_most_likely(user):
    found = {slide_hardness(user, share): log_likelihood(user) for share in np.arange(0, 0.7, 0.05)}
    assert max(found, key=found.get) == min(found, key=lambda k: abs(np.log(k)))


@tries("step-to-sigmoid", "Climb the likelihood", "Space", "levels off")
def test_the_likelihood_rises_and_levels_off(user):
    play(user)
    heights = marks(user, "loss", Line)[0].y
    top = -user.state.snapshot.best.train.loss
    assert rises(heights[:-1]) and heights[-1] == approx(top, abs=0.1)
    assert heights[20] - heights[0] > 0.8 * (top - heights[0])


@tries("step-to-sigmoid", "Separable classes", "Raise the hardness")
def test_a_harder_sigmoid_is_always_more_likely(user):
    values = [(slide_hardness(user, share), log_likelihood(user))[1] for share in (0.3, 0.5, 0.65)]
    assert rises(values) and values[-1] < 0


@tries("step-to-sigmoid", "A sigmoid that mattered", "55 °F where all held")
def test_one_cold_success_flattens_the_curve(user):
    slope = user.state.fit.weights[1]
    user.click(55, 0)
    assert len(user.scene.points) == 24 and 0 < user.state.fit.weights[1] / slope < 0.7


@tries("step-to-sigmoid", "A penalty brings it to rest", "Lower λ")
def test_a_lower_penalty_narrows_the_doubt(user):
    gap, weights = contour_gap(user), user.state.fit.weights
    slide(user, control(user, "lambda").slider, 0.4)
    assert user.state.model.lam < 0.2 and (user.state.fit.weights > weights)[1:].all()
    assert contour_gap(user) < gap / 2


@meets("step-to-sigmoid", "Almost a step")
def test_classes_that_barely_overlap_give_a_steep_fit(user):
    for old, new, y in (0.2, -0.1, 0), (0.4, 0.02, 0), (-0.2, 0.1, 1), (-0.4, -0.02, 1):
        user.drag((old, y), ((old + new) / 2, y), (new, y))
