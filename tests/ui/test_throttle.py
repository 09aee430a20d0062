"""Numbers and loose labels follow a drag of points at a lower rate, and always catch up."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtWidgets import QApplication

from glmviz.scene import choices, comparison, generators
from tests.ui.user import LEFT, pixels, send_mouse


def drag_without_settling(user, moves):
    """Takes the first point toward the top right corner. Returns where the mouse is."""
    start = user.pixel(user.scene.points.x[0], user.scene.points.y[0])
    end = user.canvas.data_transform.area.topRight() + QPointF(-30, 30)
    send_mouse(user.canvas.viewport(), QEvent.Type.MouseButtonPress, start, LEFT, LEFT)
    for share in np.linspace(0.2, 1, moves):
        send_mouse(
            user.canvas.viewport(), QEvent.Type.MouseMove, start + (end - start) * share, held=LEFT
        )
    return end


def numbers(window):
    """The header's equation, and the β that Auto shows."""
    return window.stage.header.blocks[0].lines[0], window.inspector.controls["beta"].value


@pytest.mark.parametrize("ending", ["rest", "release", "settle"])
def test_numbers_wait_during_a_drag_and_then_are_those_of_the_fit(user, qtbot, ending):
    user.generate("sine")
    user.given(choices.set_model, method="bayes", alpha=None, beta=None)
    window, before = user.window, numbers(user.window)
    at = drag_without_settling(user, 5)
    window.context.scheduler.settle()
    assert numbers(window) == before
    if ending == "rest":
        qtbot.waitUntil(lambda: numbers(window) != before)
    elif ending == "release":
        send_mouse(user.canvas.viewport(), QEvent.Type.MouseButtonRelease, at, LEFT)
    else:
        window.settle()
    shown = numbers(window)
    assert shown[0] != before[0]
    assert shown[1] == window.context.state.fit.beta != before[1]
    user.document.reset(user.scene)
    window.settle()
    assert numbers(window)[0] == shown[0]


def test_numbers_do_not_wait_while_a_setting_is_dragged(user):
    user.generate("sine")
    user.given(choices.set_model, method="bayes", alpha=None, beta=None)
    gesture = user.document.begin("Set β")
    gesture.update(choices.set_model(user.scene, beta=3.0))
    assert user.window.inspector.controls["beta"].value == 3.0


@pytest.mark.parametrize("name", ["sine", "moons"])
def test_a_comparison_at_rest_in_a_drag_looks_as_it_does_when_drawn_afresh(user, name):
    user.generate(name)
    user.given(generators.redraw, user.scene.source.replace(size=12))
    user.given(next(each for each in comparison.SERIES if each.applies(user.scene)).lay_out)
    window, stage = user.window, user.window.stage
    assert all(canvas.plot_area.labeller.margins.is_small for canvas in stage.canvases)

    def on_screen():
        QApplication.processEvents()
        return pixels(window.screen().grabWindow(window.winId()))

    before, table = on_screen(), stage.comparison.statistics.block_widget.accessibleDescription()
    drag_without_settling(user, 5)
    QApplication.processEvents()  # a frame with the old labels
    window.settle()
    at_rest = on_screen()
    assert stage.comparison.statistics.block_widget.accessibleDescription() != table
    for canvas in stage.canvases:
        canvas.plot_area.repaint()
    window.settle()
    assert (at_rest != before).any()
    assert (at_rest == pixels(window.grab())).all()
