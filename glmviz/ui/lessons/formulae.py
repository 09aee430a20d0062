"""Checks that a lesson's LaTeX can be typeset, and quickly."""

import re
from xml.etree import ElementTree

from glmviz.errors import InputError
from glmviz.ui.painting.typesetting import formula_bounds

# Cost is counted in symbols set. The typesetter sets a group twice over, so nesting doubles it.
MAX_FORMULA_COST = 1_500
MAX_HEIGHT = 15  # ems


def check_formula(latex: str) -> int:
    """Returns the cost of typesetting it, or raises an InputError that says why it cannot be."""
    formula_bounds("x")  # loads the typesetter, as the window has it set up
    from ziamath.zmath import tex2mml

    prefix = f"cannot typeset ${latex}$"
    if match := re.search(r"\\(def|new|renew|Declare|href)\w*", latex):
        raise InputError(f"{prefix}: {match[0]} is not supported")
    braces = re.sub(r"\\.", "", latex)
    if braces.count("{") != braces.count("}"):
        raise InputError(f"{prefix}: its braces do not match")
    try:
        tree = ElementTree.fromstring(tex2mml(latex, inline=True))
        cost, is_huge = _cost(tree), _has_huge_length(tree)
        box = None if is_huge or cost > MAX_FORMULA_COST else formula_bounds(latex)
    except Exception as error:  # the typesetter has no error class of its own
        raise InputError(f"{prefix}: something in it is incomplete or misplaced") from error
    if match := re.search(r"\\[A-Za-z]+", " ".join(tree.itertext())):
        raise InputError(f"{prefix}: there is no command {match[0]}")
    if is_huge or (box is not None and box.height() > MAX_HEIGHT):
        raise InputError(f"{prefix}: it is too large for the panel")
    if box is None:
        raise InputError(f"{prefix}: it is nested too deeply")
    return cost


def _has_huge_length(tree: ElementTree.Element) -> bool:
    """Whether a length is huge. A bracket round it would be built piece by piece, without limit."""
    sizes = [v for node in tree.iter() for k, v in node.items() if not k.endswith("color")]
    return any(re.search(r"(?<![\d.])\d{3}(?!%)|\de[+\d]|inf|nan", size.lower()) for size in sizes)


def _cost(element: ElementTree.Element) -> int:
    is_group = element.tag.endswith(("mrow", "mstyle", "mtd", "mpadded", "mphantom"))
    return (1 + is_group) * sum(map(_cost, element)) or 1
