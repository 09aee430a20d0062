"""A lesson can offer one of a view's options among its controls."""

import pytest

from glmviz import lessons
from glmviz.errors import InputError
from glmviz.ui.lessons.checking import check

LESSON = """
format = 2
title = "One option"

[[step]]
title = "Open"
text = "One switch."
scene = { data = "sine", degree = 3, views = ["loss", "weights"], controls = [%s] }

[[step]]
title = "Closed"
text = "The control is inherited, and its view is not."
scene = { views = [] }
"""


def written(tmp_path, controls):
    path = tmp_path / "lesson.toml"
    path.write_text(LESSON % controls, encoding="utf-8")
    return str(path)


def offered(user):
    user.window.settle()
    controls = user.window.footer.strip.options.controls
    return {key: control for key, control in controls.items() if control.isVisible()}


def test_only_the_named_options_show_and_only_while_their_view_is_open(user, tmp_path):
    user.window.lessons.open(written(tmp_path, '"loss-gap", "weights-up"'))
    assert set(offered(user)) == {"loss-gap", "weights-up"}
    assert not any(card.options.isVisible() for card in user.window.views.cards.values())
    user.push(offered(user)["loss-gap"].box)
    assert user.scene.look.options["loss-gap"] is True
    user.key("PgDown")
    assert not offered(user)


@pytest.mark.parametrize(
    "name, message", [("loss-gaps", "did you mean loss-gap"), ("path-show", "no control called")]
)
def test_an_option_of_no_open_view_is_refused(qapp, tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        check(lessons.find(written(tmp_path, f'"{name}"')))
