import pytest

from glmviz.models.bases import BASES
from glmviz.plots.marks import Line
from glmviz.scene import choices
from tests.ui.views.reading import staged, words
from tests.ui.views.sweeping import accept, mark, marker, marks_of


@pytest.mark.parametrize("basis", BASES)
def test_clicking_chooses_that_size_and_asks_for_no_new_sweep(user, basis):
    user.generate("sine")
    user.given(choices.set_model, basis=basis)
    dock = staged(user, "evidence")
    request, evidence = dock.view.request(user.state), marks_of(user, dock.block_widget, Line)[0]
    at = list(evidence.x).index(12)
    user.drag_chart(dock.block_widget, (12.3, evidence.y[at]), chart=0)
    assert (
        getattr(user.scene.model, BASES[basis].settings[0]) == marker(user, dock.block_widget) == 12
    )
    assert evidence.y[at] == pytest.approx(user.state.fit.log_evidence)
    user.drag_chart(dock.block_widget, (4.8, 0.2), chart=1)
    assert marker(user, dock.block_widget) == 5
    assert dock.view.request(user.state) == request


def test_it_follows_a_dragged_point(user):
    user.given(choices.set_model, basis="polynomial", degree=1, method="ml")
    for x in (-0.6, 0.0, 0.6):
        user.click(x, x / 2)
    block_widget = staged(user, "evidence").block_widget
    assert mark(user, block_widget, "training").y[1] == pytest.approx(0, abs=0.01)
    user.drag((0, 0), (0, 0.6))
    assert mark(user, block_widget, "training").y[1] == pytest.approx(0.2 * 2**0.5, abs=0.01)


def test_with_no_points_it_offers_some_and_then_to_choose_the_precisions(user):
    dock = staged(user, "evidence")
    accept(user, dock, "Use generated data: Sine")
    user.given(choices.set_model, alpha=4.0, beta=100.0)
    assert "α = 4, β = 100" in words(user, dock.block_widget)
    accept(user, dock, "Let the evidence choose α and β")
    assert (user.scene.model.alpha, user.scene.model.beta) == (None, None)
    assert "automatic α and β" in words(user, dock.block_widget)


def test_a_perceptron_has_errors_but_no_evidence(user):
    user.generate("blobs")
    user.given(choices.choose_model, "perceptron", 2)
    block_widget = staged(user, "evidence").block_widget
    assert "no evidence" in words(user, block_widget)
    assert list(mark(user, block_widget, "training").y[:2]) == [0.5, 0.0]
    assert len(mark(user, block_widget, "≈ leave-one-out").y) == 9


def test_evidence_that_is_greatest_at_the_charts_edge_is_not_called_a_peak(user):
    user.generate("sine")
    user.given(choices.set_model, alpha=4.0, beta=100.0)  # the sine is noisier than this allows
    dock = staged(user, "evidence")
    assert mark(user, dock.block_widget, "still rising").x == 50
    user.push(dock.buttons[0])
    assert mark(user, dock.block_widget, "peak").x < 50


def test_a_chart_can_be_shown_alone_over_the_first_ten_sizes(user):
    user.generate("sine")
    user.given(choices.set_model, basis="polynomial", degree=3)
    card = staged(user, "evidence")
    user.pick(card.options.controls["evidence-range"].box, "First ten")
    user.pick(card.options.controls["evidence-show"].box, "Training and test error")
    assert [line.label for line in marks_of(user, card.block_widget, Line)] == ["training", "test"]
    assert "evidence" not in (card.label.title + words(user, card.block_widget)).lower()
    user.pick(card.options.controls["evidence-show"].box, "Evidence")
    (line,) = marks_of(user, card.block_widget, Line)
    assert list(line.x) == list(range(10)) and "error" not in words(user, card.block_widget)
    user.given(choices.set_model, degree=12)
    assert marker(user, card.block_widget) == marks_of(user, card.block_widget, Line)[0].x[-1] == 12
