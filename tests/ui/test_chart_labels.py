"""A chart names each mark where it is, or in a key that can tell it from the others."""

import numpy as np
from pytest import approx

from glmviz.fitting import Rect
from glmviz.plots.labels.candidates import PlotGeometry
from glmviz.plots.labels.chart import place_chart_labels
from glmviz.plots.labels.placement import Box, nearest
from glmviz.plots.marks import Dots, Line

X = np.linspace(0, 1, 20)


def placed(marks, height):
    plot = PlotGeometry(Box(0, 0, 300, height), Rect(0, 1, 0, 1), 1.0)
    labels, key = place_chart_labels(marks, plot, lambda *_: 30 + 14j, 300)
    return [label.lines[0].text for label in labels], [mark.label for mark in key]


def test_a_key_holds_no_mark_that_looks_like_another():
    dots = [Dots(0.2, 0.5, label="a"), Dots(0.5, 0.5, label="b")]
    assert placed([*dots, Dots(0.8, 0.5, colour="test", label="c")], height=10) == ([], ["c"])


def test_a_line_whose_colour_is_shared_is_named_on_the_chart_even_across_others():
    others = [Line(X, np.full(20, y), colour="muted") for y in np.linspace(0.05, 0.95, 10)]
    one, two = (Line(X, np.full(20, y), label=name) for y, name in ((0.4, "a"), (0.6, "b")))
    assert placed([*others, one], height=80) == ([], ["a"])
    assert placed([*others, one, two], height=80) == (["a", "b"], [])


def test_nearest_gives_the_least_distance():
    random = np.random.default_rng(0)
    places, others = (random.uniform(0, 2000, (n, 2)) @ [1, 1j] for n in (28, 500))
    assert nearest(places, others) == approx(np.abs(places[:, None] - others).min(axis=1))
