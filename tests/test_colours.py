"""Text in any colour can be read, and tints stay faint."""

from itertools import combinations

import numpy as np
import pytest

from glmviz.plots.colour_space import contrast, from_oklab, to_oklab
from glmviz.plots.theme import SERIES, THEMES, class_colour, series_colour, text_colour, tint_colour

CLASSES = [class_colour(label) for label in range(10)]
MARKS = ["muted", "secondary", "curve", "truth", "wrong", "step", "probe", "train", "test", "ink"]
each_theme = pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)


def test_contrast_and_oklab_match_their_published_values():
    assert contrast("#000000", "#FFFFFF") == pytest.approx(21)
    assert contrast("#FFFFFF", "#767676") == pytest.approx(4.54, abs=0.01)
    assert to_oklab("#FF0000") == pytest.approx([0.628, 0.225, 0.126], abs=0.001)
    assert from_oklab(to_oklab("#2F5BEA")) == "#2F5BEA"


@each_theme
@pytest.mark.parametrize("role", [*CLASSES, *MARKS, *map(series_colour, range(SERIES))])
def test_text_in_a_marks_colour_can_be_read_on_a_card_and_in_every_region(theme, role):
    text = theme.hex(text_colour(role))
    for ground in ("background", "window", *map(tint_colour, CLASSES)):
        assert contrast(text, theme.hex(ground)) >= 4.5, ground


@each_theme
def test_tints_are_faint_and_the_first_classes_tints_differ(theme):
    tints = [theme.hex(tint_colour(role)) for role in CLASSES]
    assert all(1.05 < contrast(tint, theme.hex("background")) < 1.25 for tint in tints)
    for one, other in combinations(map(to_oklab, tints[:3]), 2):
        assert np.linalg.norm(one - other) > 0.015


def test_no_tint_is_brown_on_the_dark_theme():
    assert all(to_oklab(THEMES["dark"].hex(tint_colour(role)))[2] < 0.003 for role in CLASSES)


@each_theme
def test_no_basis_or_sample_can_be_taken_for_the_truth(theme):
    truth = to_oklab(theme.hex("truth"))
    for number in range(SERIES):
        assert np.linalg.norm(to_oklab(theme.hex(series_colour(number))) - truth) > 0.12
