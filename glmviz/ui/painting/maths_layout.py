"""Sets parsed LaTeX as glyphs and rules, by TeX's rules for scripts and spaces. Lengths are ems."""

from dataclasses import dataclass, field
from functools import lru_cache

from glmviz.text.latex import Atom, Atoms
from glmviz.text.latex_symbols import SPACES
from glmviz.ui.painting.glyphs import shaped

SCRIPT = 0.72  # the size of a script, as a share of its base's
WORDS = 0.87  # the size at which the interface font looks as large as the maths font
AXIS = 0.26  # the height of a minus sign, and of a fraction's bar
RULE = 0.055
THIN, MEDIUM, THICK = 3 / 18, 4 / 18, 5 / 18

Style = tuple[str, float, str]  # a face, a size and a colour


@dataclass(slots=True)
class Box:
    """Typeset maths. Its origin is the start of its baseline, and y points down."""

    width: float = 0.0
    ascent: float = 0.0
    descent: float = 0.0
    overhang: float = 0.0  # of a slanted last letter; it is part of the width
    glyphs: list[tuple[Style, int, float, float]] = field(default_factory=list)
    rules: list[tuple[str, float, float, float]] = field(
        default_factory=list
    )  # colour, x, y, width
    # The characters of full-sized decimal numbers, apart from the glyphs so that they can change.
    digits: list[tuple[str, str, float, float]] = field(default_factory=list)  # and colour, x, y

    def add(self, other: "Box", x: float, y: float = 0.0) -> None:
        self.glyphs += [(style, n, x + dx, y + dy) for style, n, dx, dy in other.glyphs]
        if other.digits:
            self.digits += [(each, colour, x + dx, y + dy) for each, colour, dx, dy in other.digits]
        if other.rules:
            self.rules += [(colour, x + dx, y + dy, w) for colour, dx, dy, w in other.rules]
        self.width = max(self.width, x + other.width)
        self.ascent = max(self.ascent, other.ascent - y)
        self.descent = max(self.descent, other.descent + y)


def row(atoms: Atoms, size: float = 1.0) -> Box:
    box, x, previous, given = Box(), 0.0, "", 0.0
    for atom in atoms:
        if atom.kind == "space":
            given += SPACES[atom.text] * size
            continue
        inner = _atom(atom, size)
        space = space_between(previous, atom.kind, size)
        x += max(given, space) if given > 0 else given + space
        box.add(inner, x)
        x, previous, given = x + inner.width, atom.kind, 0.0
    box.width = x + given
    return box


@lru_cache(maxsize=512)
def space_between(left: str, right: str, size: float = 1.0) -> float:
    """The space between atoms of these kinds."""
    if not left:
        return 0.0
    if "rel" in (left, right) or "bin" in (left, right):
        return 0.0 if size < 1 or left == right else THICK if "rel" in (left, right) else MEDIUM
    if left == "open" or right in ("close", "punct") or (left, right) == ("op", "open"):
        return 0.0
    return THIN * size if "op" in (left, right) or left == "punct" else 0.0


@lru_cache(maxsize=1024)
def _atom(atom: Atom, size: float) -> Box:
    if atom.kind == "fraction":
        box = _fraction(atom, size)
    elif atom.kind == "root":
        box = _root(atom, size)
    elif atom.parts:
        box = row(atom.parts[0], size)
    elif atom.text[:1].isdigit() and atom.style != "words":
        box = _number(atom, size)
    else:
        box = _symbol(atom.text, atom.style, atom.colour, size)
    if atom.accent:
        box = _accented(box, atom, size)
    return _with_scripts(box, atom, size) if atom.sub or atom.sup else box


@lru_cache(maxsize=1024)
def _symbol(text: str, style: str, colour: str, size: float) -> Box:
    run = shaped(text, style)
    size *= WORDS if style == "words" else 1
    glyphs = [((face, size, colour), n, x * size, y * size) for face, n, x, y in run.glyphs]
    overhang = max(run.right - run.width, 0.0) * size
    return Box(run.width * size + overhang, run.ascent * size, run.descent * size, overhang, glyphs)


def _number(atom: Atom, size: float) -> Box:
    """A number, digit by digit, so that a new one needs no new shaping."""
    box = Box(ascent=0.66 * size)
    for digit in atom.text:
        inner = _symbol(digit, atom.style, atom.colour, size)
        if size == 1 and not atom.style and "." in atom.text:
            box.digits.append((digit, atom.colour, box.width, 0.0))
        else:
            box.glyphs += [(style, n, box.width, 0.0) for style, n, _, _ in inner.glyphs]
        box.width += inner.width
    return box


def _accented(base: Box, atom: Atom, size: float) -> Box:
    mark, box = shaped(atom.accent, "upright"), Box(overhang=base.overhang)
    slant = 0.0 if atom.style in ("upright", "bold") else 0.07 * size
    x = base.width / 2 + slant - (mark.left + mark.right) / 2 * size
    box.add(base, 0.0)
    box.add(_symbol(atom.accent, "upright", atom.colour, size), x, min(0.5 * size - base.ascent, 0))
    box.width = base.width
    return box


def _with_scripts(base: Box, atom: Atom, size: float) -> Box:
    box, small = Box(), max(size * SCRIPT, 0.55)
    box.add(base, 0.0)
    is_tall = atom.kind in ("fraction", "root") or atom.text in ("∑", "∏", "∫")
    if atom.sub:
        drop = base.descent if is_tall else (0.26 if atom.sup else 0.18) * size
        box.add(row(atom.sub, small), base.width - base.overhang, drop)
    if atom.sup and all(each.text == "′" for each in atom.sup):  # the glyph is raised already
        box.add(row(atom.sup, size), base.width)
    elif atom.sup:
        rise = base.ascent - 0.3 * size if is_tall else 0.38 * size
        box.add(row(atom.sup, small), base.width + 0.02 * size, -rise)
    box.width += 0.04 * size
    return box


def _fraction(atom: Atom, size: float) -> Box:
    inner = size if atom.style == "display" else max(size * SCRIPT, 0.55)
    above, below = (row(part, inner) for part in atom.parts)
    width, margin, gap = max(above.width, below.width) + 0.12 * size, 0.1 * size, 0.16 * inner
    box = Box(width + 2 * margin, rules=[(atom.colour, margin, -AXIS * size, width)])
    box.add(above, margin + (width - above.width) / 2, -AXIS * size - gap - above.descent)
    box.add(below, margin + (width - below.width) / 2, -AXIS * size + gap + below.ascent)
    return box


def _root(atom: Atom, size: float) -> Box:
    inner, box = row(atom.parts[0], size), Box()
    top = max(inner.ascent, 0.66 * size) + 0.16 * size
    natural = shaped("√", "upright")
    height = (top + max(inner.descent, 0.1 * size)) / (natural.ascent + natural.descent)
    sign = _symbol("√", "upright", atom.colour, height)
    box.add(sign, 0.0, sign.ascent - top)
    box.add(inner, sign.width)
    box.rules.append((atom.colour, sign.width - 0.05 * size, RULE / 2 - top, inner.width + 0.1))
    box.width += 0.1 * size
    return box
