"""The canvas's header, read from the screen and checked by hand."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtTest import QTest

from glmviz.analysis.snapshot import solve
from glmviz.plots.theme import THEMES
from glmviz.scene import choices, edits
from glmviz.text import number, spoken
from glmviz.ui.painting.header import lay_out_banner
from tests.arithmetic import worked_out
from tests.scene.many import with_example
from tests.ui.text_boxes import text_boxes, text_faults
from tests.ui.user import LEFT, MODELS, YEARS, pixels


@pytest.fixture
def header(user):
    return user.window.stage.header


def shown(user, header):
    user.window.settle()
    return [spoken(box.text) for box in text_boxes(header.banner)]


def statistics(user, header):
    texts = shown(user, header)[2:]
    return dict(zip(texts[::2], texts[1::2], strict=True))


def fitted(user):
    return user.state.fit.mean(user.state.fit.features.design(YEARS[:, None]))


@pytest.mark.parametrize("degree", [1, 2, 3])
def test_an_equation_over_years_gives_the_curve(user, header, years, degree):
    user.given(choices.set_model, degree=degree)
    line, _, where = shown(user, header)[1].partition(", where ")
    printed = worked_out([line], [where], YEARS[:, None])[0]
    assert printed == pytest.approx(fitted(user), abs=0.1)
    assert not header.button.isVisible()


@pytest.mark.parametrize("basis", ["polynomial", "gaussian", "fourier"])
def test_a_long_equation_is_cut_and_a_click_or_a_key_shows_it_all(user, header, years, basis):
    user.given(choices.set_model, basis=basis, degree=15, centres=20, method="ridge")
    closed = header.height()
    assert "⋯" in shown(user, header)[1]
    QTest.mouseClick(header, LEFT, pos=QPoint(60, closed - 10))
    line, *where = (spoken(block.text) for block in user.blocks(header.whole.content))
    where = where[0].removeprefix("where ").split(",  ") if where else []
    assert worked_out([line], where, YEARS[:, None])[0] == pytest.approx(fitted(user), abs=0.1)
    assert header.geometry().bottom() < user.canvas.geometry().top() and header.height() > closed
    header.button.setFocus(Qt.FocusReason.TabFocusReason)
    user.key("Space")
    user.window.settle()
    assert header.height() == closed and not header.whole.isVisible()


@pytest.mark.parametrize("is_whole", [False, True])
def test_a_drag_changes_the_numbers_and_not_the_height(user, header, is_whole):
    user.generate("sine")
    user.given(choices.set_model, basis="polynomial", degree=12, method="ml")
    user.document.set_look(options={"whole-equation": is_whole})
    before, height, points = shown(user, header), header.height(), user.scene.points
    user.press(points.x[0], points.y[0])
    for y in (1.5, -30, 900):
        user.move(points.x[0], y, held=LEFT)
        assert shown(user, header) != before and header.height() == height
    user.release(points.x[0], y)


def test_repainting_only_the_numbers_leaves_nothing_stale(user, header):
    user.generate("sine")
    points = user.scene.points
    user.drag((points.x[0], points.y[0]), (0.4, 1.2), (0.6, -1.4))
    user.window.settle()
    corner = header.mapTo(user.window, QPoint())
    on_screen = user.window.screen().grabWindow(user.window.winId())
    assert (
        pixels(on_screen.copy(*corner.toTuple(), *header.size().toTuple())) == pixels(header.grab())
    ).all()


def test_statistics_include_the_test_points_and_the_loss_to_beat(user, header):
    user.generate("line")
    user.given(choices.set_model, basis="polynomial", degree=1, method="ml")
    user.given(edits.hold_out, 0.2)
    x, y, _, test = user.scene.points.columns
    squares = (y - np.polyval(np.polyfit(x[~test], y[~test], 1), x)) ** 2
    assert statistics(user, header) == {
        "Points": "20",
        "Training RMSE": number(squares[~test].mean() ** 0.5),
        "Test RMSE": number(squares[test].mean() ** 0.5),
    }
    user.given(lambda scene: scene.replace(weights=(0.0, 0.0)))
    assert "set by hand" in shown(user, header)[0]
    assert statistics(user, header)["Loss"] == number((y[~test] ** 2).sum() / 2)
    assert statistics(user, header)["Best loss"] == number(squares[~test].sum() / 2)


def test_a_lesson_can_hold_parts_back(user, header):
    user.generate("line")
    user.given(choices.set_model, basis="polynomial", degree=1, method="ml")
    header.show_parts(["formula"])
    assert shown(user, header) == ["Linear regression", "y(x) = wᵀφ(x)"]
    header.show_parts([])
    user.window.settle()
    assert header.height() == 0
    header.show_parts(None)
    assert "RMSE" in shown(user, header)


def test_the_header_names_the_model_while_there_is_no_fit(user, header):
    user.generate("sine")
    context, state = user.window.context, user.state
    context.canvas_state = None
    context.numbers_changed.emit()
    assert [spoken(box.text) for box in text_boxes(header.banner)] == [header.blocks[0].titles[0]]
    context.canvas_state = state  # as another listener sees it, before the header's turn
    header.resize(700, header.height())
    assert header.button.isHidden()


def test_a_screen_reader_gets_the_equation(user, header, qtbot):
    user.given(edits.add, np.array([0.0, 0.5]), np.array([1.0, 0.0]))
    user.given(choices.set_model, basis="polynomial", degree=1, method="ml")
    qtbot.waitUntil(lambda: "y(x) = wᵀφ(x) = 1 − 2 x" in header.accessibleDescription())


@pytest.mark.parametrize(("kind", "inputs"), MODELS)
def test_nothing_is_clipped_at_any_width(user, header, kind, inputs):
    user.given(with_example, kind, inputs)
    user.given(edits.hold_out, 0.2)
    for basis, method in (("polynomial", "lq"), ("gaussian", "bayes")):
        user.given(choices.set_model, basis=basis, method=method)
        for width in (300, 420, 640, 700, 1050, 1900):
            header.resize(width, header.height())
            boxes = text_boxes(header.banner)
            assert not text_faults(boxes, header.banner.rect()), width
            button = QRectF(header.button.geometry())
            assert header.button.isHidden() or not any(b.rect.intersects(button) for b in boxes)
            assert "…" not in lay_out_banner(header.blocks[0], THEMES["light"], width - 28).line


def test_an_exact_fit_found_by_iteration_has_no_error(user):
    user.given(edits.add, np.array([0.25, 0.47, 0.72]), np.array([0.49, 0.65, 0.57]))
    user.given(choices.choose_model, "poisson", 1)
    user.given(choices.set_model, basis="polynomial", degree=3, method="ml")
    assert user.statistics()["RMSE"] == ["0"]


@pytest.mark.parametrize(("kind", "classes"), [("logistic", 2), ("softmax", 3)])
def test_a_posteriors_digits_do_not_depend_on_the_edits_that_led_to_it(user, kind, classes):
    def is_as_if_opened():
        return np.array_equal(user.state.fit.weights, solve(user.scene).fit.weights)

    user.given(with_example, kind, 2, classes)
    user.given(choices.set_model, method="bayes", degree=2)
    x, y = user.scene.points.x[0], user.scene.points.y[0]
    user.drag((x, y), (x + 0.1, y - 0.1))
    assert len(user.document.undos) == 3 and is_as_if_opened()
    user.key("Ctrl+Z")
    assert is_as_if_opened()


def test_a_first_class_of_few_terms_is_written_beside_one_of_very_many(user, header):
    user.generate("three-blobs")
    user.given(choices.set_model, degree=8)
    weights = np.ones_like(user.state.fit.weights)
    weights[0, 1:] = 0
    user.given(lambda scene: scene.replace(weights=tuple(weights.ravel().tolist())))
    assert "= 1, ⋯" in " ".join(spoken(header.blocks[0].lines[0]).split())
