"""The kernel view, and its triangles on the canvas."""

import numpy as np
import pytest
from pytest import approx

from glmviz.fitting import Model, Rect
from glmviz.plots.layers.kernel import MAX_TRIANGLES, Triangles
from glmviz.plots.marks import Heatmap, Line, Rule, Symbols
from glmviz.scene import Points, Scene, choices, generators
from tests.ui.views.reading import hover, leave, staged, words
from tests.ui.views.sweeping import accept, marks_of

X = np.array([-0.8, -0.4, 0.0, 0.4, 0.8])
LINE = Scene(Points.at(X, np.array([0.5, -0.2, 0.1, 0.6, -0.4])), Rect(), Model(degree=1))


def k_of_a_line(x):
    return 1 / len(X) + x * X / (X @ X)


def triangles(user):
    """Each one's x, and its area with the sign of its direction, from left to right."""
    user.window.settle()
    marks = [m for m in user.canvas.plot_area.under if isinstance(m, Triangles)]
    pairs = [
        (x, height**2 * (1 if m.points_up else -1))
        for m in marks
        for x, height in zip(m.x, m.heights, strict=True)
    ]
    return np.array(sorted(pairs)).reshape(-1, 2).T


def test_it_follows_the_cursor_then_the_probe_then_the_middle(user):
    user.document.reset(LINE)
    user.key("Ctrl+K")
    widget = user.window.views.cards["kernel"].block_widget

    def shown():
        return marks_of(user, widget, Symbols)[0].y

    assert shown() == approx(k_of_a_line(0))
    user.move(0.9, 0.8)
    assert shown() == approx(k_of_a_line(0.9), abs=0.005)
    user.key("O")
    user.move(-0.5, 0.8)
    assert shown() == approx(k_of_a_line(-0.5), abs=0.005)
    leave(user.canvas)
    assert shown() == approx(k_of_a_line(0.9), abs=0.005)
    user.drag_chart(widget, (0.3, 0.2), chart=0)
    assert shown() == approx(k_of_a_line(0.3), abs=0.005) and not user.document.undos
    assert hover(user, widget, 0, X[3], k_of_a_line(0.3)[3]) == [3]


def test_triangles_give_the_sign_and_size_while_the_view_is_open(user):
    user.document.reset(LINE.looking(probe=(1.0, 0.0)))
    plain = user.colour_at(0.8, -0.29).tolist()
    card = user.open_view("kernel")
    (x, areas), k = triangles(user), k_of_a_line(1.0)
    assert x == approx(X) and areas / areas.max() == approx(k / k.max())
    assert {"counts positively", "counts negatively"} <= set(user.legend)
    red, _, blue = user.colour_at(0.8, -0.29).tolist()
    assert red > blue + 30 and plain[0] <= plain[2]
    user.key("Ctrl+K")
    assert not triangles(user).size and card.isHidden()


def test_the_sum_is_written_as_it_is_true(user):
    points = Points.at(np.array([1.0, 2, 4]), np.array([110.0, 130, 120]))
    user.document.reset(Scene(points, Rect(0, 4, 100, 140), Model(degree=1)).looking(probe=(3, 0)))
    widget = staged(user, "kernel").block_widget
    text = words(user, widget)
    assert "0.143 × 110 + 0.286 × 130 + 0.571 × 120 = 121.43" in text
    assert text.count("= 121.43") == 3 and "= 1 " in text and "Prior mean" not in text
    user.given(choices.set_model, method="bayes", alpha=3.0, beta=2.0)
    text = words(user, widget)
    assert "Prior mean c = 120.00" in text and "120.00 + " in text and "= 1 " not in text
    user.given(choices.set_model, alpha=1e-6)
    assert "= about 1" in words(user, widget)


def test_three_slices_are_rows_of_the_image(user):
    user.generate("sine")
    card = staged(user, "kernel")
    user.pick(card.options.controls["kernel-show"].box, "Three slices")
    (image,) = marks_of(user, card.block_widget, Heatmap)
    rules = [r for r in marks_of(user, card.block_widget, Rule) if r.dash]
    assert [r.x for r in rules if r.y is None] == [r.y for r in rules if r.x is None]
    peaks = [line.x[line.y.argmax()] for line in marks_of(user, card.block_widget, Line)]
    assert peaks == approx([0.8, 0.5, 0.2], abs=0.08)
    assert image.amounts[0].diagonal().min() > 0


@pytest.mark.parametrize(
    ("name", "model", "offer"),
    [
        ("sine", {"method": "lasso"}, "Use ridge"),
        (generators.suited_to("poisson"), {}, "Use linear regression"),
        ("blobs", {}, "Use linear regression"),
    ],
)
def test_it_offers_what_it_needs(user, name, model, offer):
    user.generate(name)
    user.given(choices.set_model, **model)
    card = user.open_view("kernel")
    assert not triangles(user).size
    accept(user, card, offer)
    assert card.block_widget.charts() and triangles(user).size


def test_of_very_many_points_a_sample_is_marked_and_all_are_summed(user):
    scene = generators.generate(Scene(), "line")
    scene = generators.redraw(scene, scene.source.replace(size=100_000))
    user.document.reset(choices.set_model(scene, method="ml", basis="polynomial", degree=1))
    text = words(user, staged(user, "kernel").block_widget)
    assert "An even sample" in text and "= 1 " in text
    assert triangles(user).shape[1] == MAX_TRIANGLES
