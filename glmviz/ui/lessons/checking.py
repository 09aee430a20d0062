"""The mistakes in a lesson that only the window can see: views, options, controls and LaTeX."""

import re
import sys
from collections.abc import Collection, Iterable
from xml.etree import ElementTree

from glmviz.analysis.snapshot import solve
from glmviz.errors import InputError
from glmviz.lessons.lesson import Lesson, Setup
from glmviz.lessons.prose import formulae
from glmviz.ui.canvas.layers import LAYERS
from glmviz.ui.inspector.readout import MORE
from glmviz.ui.lessons.passage import extent
from glmviz.ui.lessons.readout import PARTS
from glmviz.ui.presenter import Moment, Option
from glmviz.ui.views import VIEWS, view_called

# In symbols set. The typesetter sets a group twice over, so nesting doubles the count.
MOST_WORK_A_FORMULA = 1_500
MOST_WORK = 20_000
TALLEST = 15  # ems


def check(lesson: Lesson, settings: Collection[str]) -> None:
    """`settings` are the names of the inspector's controls, as a lesson spells them."""
    controls = [*settings, *PARTS, *_declared(LAYERS)]
    work = 0
    for step in lesson.steps:
        for setup in (step.setup, step.revealed):
            for name in setup.controls:
                (setup.place / "controls").one_of(name, controls, "control")
            for name in setup.scene.look.views:
                (setup.place / "views").one_of(name, VIEWS, "view")
            _check_options(setup)
        said = step.text, step.question, step.answer, step.to_try
        for key, prose in zip(("text", "question", "answer", "try"), said, strict=True):
            with (step.place / key).blamed():
                for latex in formulae(prose):
                    work += check_formula(latex)
                    if work > MOST_WORK:
                        raise InputError("there are too many formulae for one lesson: split it")


def _declared(drawings: Iterable[object]) -> dict[str, Option]:
    """The options that stand at the top of these drawings' modules."""
    modules = [vars(sys.modules[type(drawing).__module__]) for drawing in drawings]
    return {o.key: o for module in modules for o in module.values() if isinstance(o, Option)}


def _check_options(setup: Setup) -> None:
    scene = setup.scene
    chosen = setup.options
    if not chosen:
        return
    views = [view_called(name) for name in scene.look.views]
    known = {MORE.key: MORE, **_declared([*LAYERS, *views])}
    if chosen.keys() - known.keys():  # some depend on the fit, such as which weights to plot
        now = Moment(solve(scene.looking(step=None)), scene, scene.view)
        known |= {o.key: o for view in views if view.applies(now) for o in view.options(now)}
    for key, value in chosen.items():
        place = setup.place / "options" / key
        place.one_of(key, known, "option of the canvas or of this step's views")
        with place.blamed():
            known[key].setting.checked(key, value)


def check_formula(latex: str) -> int:
    """How much work it is to typeset, or an InputError that says why it cannot be."""
    extent("x")  # loads the typesetter, as the window has it set up
    from ziamath.zmath import tex2mml

    fault = f"cannot typeset ${latex}$"
    if found := re.search(r"\\(def|new|renew|Declare|href)\w*", latex):
        raise InputError(f"{fault}: {found[0]} is not supported")
    braces = re.sub(r"\\.", "", latex)
    if braces.count("{") != braces.count("}"):
        raise InputError(f"{fault}: its braces do not match")
    try:
        tree = ElementTree.fromstring(tex2mml(latex, inline=True))
        work, is_huge = _work(tree), _has_huge_length(tree)
        box = None if is_huge or work > MOST_WORK_A_FORMULA else extent(latex)
    except Exception as error:  # the typesetter has no error class of its own
        raise InputError(f"{fault}: something in it is incomplete or misplaced") from error
    if found := re.search(r"\\[A-Za-z]+", " ".join(tree.itertext())):
        raise InputError(f"{fault}: there is no command {found[0]}")
    if is_huge or (box is not None and box.height() > TALLEST):
        raise InputError(f"{fault}: it is too large for the panel")
    if box is None:
        raise InputError(f"{fault}: it is nested too deeply")
    return work


def _has_huge_length(tree: ElementTree.Element) -> bool:
    """A bracket round it would be built piece by piece, however long that took."""
    sizes = [v for node in tree.iter() for k, v in node.items() if not k.endswith("color")]
    return any(re.search(r"(?<![\d.])\d{3}(?!%)|\de[+\d]|inf|nan", size.lower()) for size in sizes)


def _work(element: ElementTree.Element) -> int:
    is_group = element.tag.endswith(("mrow", "mstyle", "mtd", "mpadded", "mphantom"))
    return (1 + is_group) * sum(map(_work, element)) or 1
