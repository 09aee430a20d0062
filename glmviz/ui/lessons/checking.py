"""Checks the parts of a lesson that need the window's code: views, options, controls, LaTeX."""

import re
import sys
from collections.abc import Iterable, Set
from xml.etree import ElementTree

from glmviz.analysis.snapshot import solve
from glmviz.errors import InputError
from glmviz.lessons.lesson import VIEW_OPTIONS, Lesson, Setup, slice_controls
from glmviz.lessons.prose import formulae
from glmviz.lessons.setups import CONTROLS
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.header import PARTS, WHOLE
from glmviz.plots.latex_svg import mathml_of
from glmviz.plots.layers import LAYERS
from glmviz.plots.readout import MORE
from glmviz.plots.update_rule import IN_SYMBOLS
from glmviz.plots.views import VIEWS, view_called
from glmviz.text import tr
from glmviz.ui.painting.formula import is_everyday
from glmviz.ui.painting.typesetting import formula_bounds

# Cost is counted in symbols set. The typesetter sets a group twice over, so nesting doubles it.
MAX_FORMULA_COST, MAX_LESSON_COST = 1_500, 20_000
MAX_HEIGHT = 15  # of a formula, in ems


def check(lesson: Lesson) -> None:
    """Raise InputError at a mistake."""
    controls = [*CONTROLS, *PARTS, VIEW_OPTIONS, *_declared(LAYERS)]
    cost = 0
    for step in lesson.steps:
        for setup in (step.setup, step.revealed):
            numbers = range(len(setup.scene.inputs))
            slices = sorted({name for n in numbers for name in slice_controls(setup.scene, n)})
            if stage := setup.scene.look.stage:
                (setup.location / "stage").check_name(stage, VIEWS, "view")
            for name in setup.scene.look.views:
                (setup.location / "views").check_name(name, VIEWS, "view")
            # A step inherits its controls, so one may outlast the view whose option it is.
            if wanted := set(setup.controls) - {*controls, *slices}:
                controls += [key for key in _view_options(setup, wanted) if key not in controls]
            for name in setup.controls:
                (setup.location / "controls").check_name(name, controls + slices, "control")
            _check_options(setup)
        for key, prose in step.passages:
            with (step.location / key).errors_here():
                for latex in formulae(prose):
                    cost += check_formula(latex)
                    if cost > MAX_LESSON_COST:
                        raise InputError(tr("there are too many formulae for one lesson: split it"))


def _declared(drawings: Iterable[object]) -> dict[str, Option]:
    """The options declared at module level beside these drawings."""
    modules = [vars(sys.modules[type(drawing).__module__]) for drawing in drawings]
    return {o.key: o for module in modules for o in module.values() if isinstance(o, Option)}


def _view_options(setup: Setup, wanted: Set[str]) -> dict[str, Option]:
    """The options of the open views. The scene is fitted only if that may find a `wanted` key."""
    scene = setup.scene
    views = [view_called(name) for name in scene.look.views]
    known = _declared(views)
    if wanted - known.keys():  # some depend on the fit, such as which weights to plot
        state = RenderState(solve(scene.looking(step=None)), scene, scene.view)
        known |= {o.key: o for view in views if view.applies(state) for o in view.options(state)}
    return known


def _check_options(setup: Setup) -> None:
    if not (chosen := setup.options):
        return
    known = {each.key: each for each in (MORE, WHOLE, IN_SYMBOLS)} | _declared(LAYERS)
    known |= _view_options(setup, chosen.keys() - known.keys())
    for key, value in chosen.items():
        location = setup.location / "options" / key
        location.check_name(key, known, "option")
        with location.errors_here():
            known[key].setting.checked(key, value)


def check_formula(latex: str) -> int:
    """Returns the cost of typesetting it, or raises an InputError that says why it cannot be."""
    if is_everyday(latex) and formula_bounds(latex).height() <= MAX_HEIGHT:
        return 0  # it has no need of ziamath, which is slow
    formula = f"${latex}$"
    if match := re.search(r"\\(def|new|renew|Declare|href)\w*", latex):
        raise InputError(
            tr(
                "cannot typeset {formula}: {command} is not supported",
                formula=formula,
                command=match[0],
            )
        )
    braces = re.sub(r"\\.", "", latex)
    if braces.count("{") != braces.count("}"):
        raise InputError(tr("cannot typeset {formula}: its braces do not match", formula=formula))
    try:
        tree = ElementTree.fromstring(mathml_of(latex))
        cost, is_huge = _cost(tree), _has_huge_length(tree)
        box = None if is_huge or cost > MAX_FORMULA_COST else formula_bounds(latex)
    except Exception as error:  # the typesetter has no error class of its own
        raise InputError(
            tr(
                "cannot typeset {formula}: something in it is incomplete or misplaced",
                formula=formula,
            )
        ) from error
    if match := re.search(r"\\[A-Za-z]+", " ".join(tree.itertext())):
        raise InputError(
            tr(
                "cannot typeset {formula}: there is no command {command}",
                formula=formula,
                command=match[0],
            )
        )
    if is_huge or (box is not None and box.height() > MAX_HEIGHT):
        raise InputError(
            tr("cannot typeset {formula}: it is too large for the caption", formula=formula)
        )
    if box is None:
        raise InputError(tr("cannot typeset {formula}: it is nested too deeply", formula=formula))
    return cost


def _has_huge_length(tree: ElementTree.Element) -> bool:
    """Whether a length is huge. A bracket round it would be built piece by piece, without limit."""
    sizes = [v for node in tree.iter() for k, v in node.items() if not k.endswith("color")]
    return any(re.search(r"(?<![\d.])\d{3}(?!%)|\de[+\d]|inf|nan", size.lower()) for size in sizes)


def _cost(element: ElementTree.Element) -> int:
    is_group = element.tag.endswith(("mrow", "mstyle", "mtd", "mpadded", "mphantom"))
    return (1 + is_group) * sum(map(_cost, element)) or 1
