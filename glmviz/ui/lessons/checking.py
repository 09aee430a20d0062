"""Checks the parts of a lesson that need the window's code: views, options, controls, LaTeX."""

import sys
from collections.abc import Collection, Iterable

from glmviz.analysis.snapshot import solve
from glmviz.errors import InputError
from glmviz.lessons.lesson import Lesson, Setup
from glmviz.lessons.prose import formulae
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.layers import LAYERS
from glmviz.plots.readout import MORE, PARTS, WHOLE
from glmviz.plots.views import VIEWS, view_called
from glmviz.ui.lessons.formulae import check_formula

MAX_WORK = 20_000  # on all of a lesson's formulae


def check(lesson: Lesson, settings: Collection[str]) -> None:
    """Raise InputError at a mistake. `settings` are a lesson's names for the controls."""
    controls = [*settings, *PARTS, *_declared(LAYERS)]
    work = 0
    for step in lesson.steps:
        for setup in (step.setup, step.revealed):
            for name in setup.controls:
                (setup.location / "controls").check_name(name, controls, "control")
            for name in setup.scene.look.views:
                (setup.location / "views").check_name(name, VIEWS, "view")
            _check_options(setup)
        passages = step.text, step.question, step.answer, step.to_try
        for key, prose in zip(("text", "question", "answer", "try"), passages, strict=True):
            with (step.location / key).errors_here():
                for latex in formulae(prose):
                    work += check_formula(latex)
                    if work > MAX_WORK:
                        raise InputError("there are too many formulae for one lesson: split it")


def _declared(drawings: Iterable[object]) -> dict[str, Option]:
    """The options declared at module level beside these drawings."""
    modules = [vars(sys.modules[type(drawing).__module__]) for drawing in drawings]
    return {o.key: o for module in modules for o in module.values() if isinstance(o, Option)}


def _check_options(setup: Setup) -> None:
    scene = setup.scene
    chosen = setup.options
    if not chosen:
        return
    views = [view_called(name) for name in scene.look.views]
    known = {MORE.key: MORE, WHOLE.key: WHOLE, **_declared([*LAYERS, *views])}
    if chosen.keys() - known.keys():  # some depend on the fit, such as which weights to plot
        state = RenderState(solve(scene.looking(step=None)), scene, scene.view)
        known |= {o.key: o for view in views if view.applies(state) for o in view.options(state)}
    for key, value in chosen.items():
        location = setup.location / "options" / key
        location.check_name(key, known, "option of the canvas or of this step's views")
        with location.errors_here():
            known[key].setting.checked(key, value)
