"""Every layer and view works in a process that cannot import Qt."""

import pkgutil
import subprocess
import sys
from importlib import import_module


def test_every_layer_and_view_draws_without_qt():
    done = subprocess.run([sys.executable, __file__], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def scenes():
    """Between them, every layer and view applies."""
    from glmviz.scene import choices, generators, row_weights
    from glmviz.scene.annotations import PenArrow
    from glmviz.scene.scene import Scene

    yield Scene(annotations=(PenArrow((0, 0), (1, 1)),))
    for name in generators.GENERATORS:
        scene = generators.generate(Scene(), name)
        yield choices.pin(scene).looking(step=2)
        options = dict.fromkeys(["residuals", "slices", "squares", "bases", "arrows"], True)
        yield choices.set_model(scene, method="ridge").looking(options=options, probe=(0.2, 0.2))
    line = generators.generate(Scene(), "line")
    yield generators.redraw(line, line.source.replace(size=3)).looking(views=("projection",))
    yield line.looking(views=("kernel",))
    yield row_weights.add_error_bars(generators.generate(Scene(), "line"))
    yield choices.choose_model(generators.generate(Scene(), "outcomes"), "softmax", 1)
    yield choices.choose_model(generators.generate(Scene(), "blobs"), "perceptron", 2).looking(
        step=2, options={"margin": True}
    )


def expanded(parts):
    """The parts, and those that a responsive layout builds for a wide and a narrow panel."""
    for part in parts:
        yield part
        if hasattr(part, "blocks_for"):
            yield from expanded([*part.blocks_for(700, 400), *part.blocks_for(350, 600)])


def draw_everything():
    import numpy as np

    import glmviz.plots
    from glmviz.analysis.snapshot import solve
    from glmviz.plots.blocks import Block
    from glmviz.plots.drawing import RenderState
    from glmviz.plots.layers import LAYERS
    from glmviz.plots.marks import Mark
    from glmviz.plots.views import VIEWS, view_called

    for module in pkgutil.walk_packages(glmviz.plots.__path__, "glmviz.plots."):
        import_module(module.name)
    np.seterr(all="ignore")
    undrawn = [*LAYERS, *map(view_called, VIEWS)]
    for scene in scenes():
        state = RenderState(solve(scene), scene, scene.view, cursor=(0.1, 0.1))
        for drawing in [each for each in undrawn if each.applies(state)]:
            job = drawing.request(state)
            parts = list(expanded(drawing.draw(state, job and job())))
            assert all(isinstance(part, Block | Mark) for part in parts)
            if parts:
                undrawn.remove(drawing)
    assert not undrawn, undrawn


if __name__ == "__main__":
    # A module that is None cannot be imported.
    sys.modules.update(dict.fromkeys(["PySide6", "pyqtgraph", "glmviz.ui"]))
    draw_everything()
