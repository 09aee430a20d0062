"""Whether a teacher's LaTeX can be typeset, and quickly."""

import re
from xml.etree import ElementTree

from glmviz.errors import InputError
from glmviz.ui.lessons.passage import extent

# Work is counted in symbols set. The typesetter sets a group twice over, so nesting doubles it.
MAX_WORK_A_FORMULA = 1_500
TALLEST = 15  # ems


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
        box = None if is_huge or work > MAX_WORK_A_FORMULA else extent(latex)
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
