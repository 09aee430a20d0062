import pytest

from glmviz.scene import inputs
from tests.scene.many import KINDS_OF_SCENE, scene_of


@pytest.mark.parametrize("kind", KINDS_OF_SCENE)
def test_the_window_takes_clicks_with_every_input_on_every_axis(user, kind):
    scene = scene_of(**KINDS_OF_SCENE[kind])
    count = len(scene.inputs)
    for form in (1, 2)[:count]:
        for number in range(count):
            user.document.reset(inputs.put_on_axis(inputs.set_form(scene, form), number))
            view = user.state.viewport
            user.canvas.grab()
            user.click(
                view.left + 0.03 * view.horizontal.half, view.top - 0.05 * view.vertical.half
            )
            assert len(user.state.fit.data) == len(scene.points) + 1
