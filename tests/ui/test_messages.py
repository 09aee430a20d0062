"""A message reaches the user, whatever has the stage."""

import pytest

from glmviz.scene.comparison import SERIES
from glmviz.ui.canvas.floating_message import FloatingMessage

MESSAGE = "<b>The file</b> cannot be written, since its folder is not there. " * 3


def floating(user):
    user.window.settle()
    return [each for each in user.window.findChildren(FloatingMessage) if each.isVisible()]


def test_a_canvas_with_room_shows_the_message_itself(user):
    user.generate("sine")
    user.document.message.emit(MESSAGE)
    assert not floating(user) and user.canvas.plot_area.labels.note and user.note == MESSAGE


@pytest.mark.parametrize(
    "edit",
    [
        SERIES[0].lay_out,
        lambda scene: scene.looking(views=("path",), stage="path"),
        lambda scene: scene.looking(views=("path",), stage="path", hides_canvas=True),
    ],
)
def test_a_small_or_hidden_canvas_has_it_shown_over_the_window(user, edit):
    user.window.resize(960, 540)
    user.generate("sine")
    user.given(edit)
    user.document.message.emit(MESSAGE)
    (label,) = floating(user)
    assert label.text() == MESSAGE and user.window.rect().contains(label.geometry())
    user.document.message.emit("")
    assert not floating(user)
