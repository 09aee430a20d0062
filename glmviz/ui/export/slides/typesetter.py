"""A lesson's prose as HTML.

Formulae are drawn as SVG by the window's typesetter, since phones have no maths font and browsers
do not wrap MathML. Screen readers get MathML.
"""

import re
from collections.abc import Mapping
from itertools import groupby
from xml.etree import ElementTree

from PySide6.QtGui import QPainterPath

from glmviz.lessons.lesson import Lesson
from glmviz.lessons.prose import BULLET, Prose, formulae, parts
from glmviz.plots.latex_svg import mathml_of
from glmviz.plots.theme import Theme, text_colour
from glmviz.text import maths, spoken
from glmviz.text.notation import spans
from glmviz.ui.export.slides.markup import Html, data_url, element, joined
from glmviz.ui.painting.formula import GlyphFormula, SvgFormula, Typeset, typeset_in_pieces
from glmviz.ui.painting.glyphs import raw_font, shaped
from glmviz.ui.painting.maths_layout import RULE
from glmviz.ui.painting.notation_layout import MATHS_SCALE

UNITS = 1000  # of the SVG, to an em
MAX_UNBROKEN = 7  # ems; a longer formula may be wrapped
# A line must not start with the punctuation, or the Korean particle, that follows a formula.
ATTACHED = re.compile("[.,;:?!)가-힣]{1,8}")
MATHML_TAGS = re.compile(
    "math|m(i|n|o|text|frac|sqrt|root|sub|sup|subsup|under|over|underover|table|tr|td)"
)
COMMANDS = {
    QPainterPath.ElementType.MoveToElement: "M",
    QPainterPath.ElementType.LineToElement: "L",
    QPainterPath.ElementType.CurveToElement: "C",
}


class Typesetter:
    """Each glyph's outline is written once, in `definitions`."""

    def __init__(self, theme: Theme, mathml: Mapping[str, Html]) -> None:
        """`mathml` is that of each formula in the prose."""
        self._theme, self._mathml = theme, mathml
        self._glyphs: dict[tuple[str, int], str] = {}  # the id of each, by its face and number

    def paragraphs(self, prose: Prose) -> Html:
        """Paragraphs, lists and displayed formulae."""
        blocks = []
        for (is_item, is_bullet), run in groupby(
            parts(prose), lambda part: (bool(part.marker), part.marker == BULLET)
        ):
            if is_item:
                items = (
                    element("li", self.line(spans), value=None if is_bullet else marker[:-1])
                    for spans, marker in run
                )
                blocks.append(element("ul" if is_bullet else "ol", *items))
                continue
            for part in run:
                kind = "displayed" if part.is_displayed else None
                blocks.append(element("p", self.line(part.spans), class_=kind))
        return joined(*blocks)

    def line(self, prose: Prose) -> Html:
        """Words and formulae that run on."""
        children, rest = list[str](), list(prose)
        while rest:
            kind, text, bold, italic = rest.pop(0)
            if kind in ("inline", "displayed"):
                stop = ""
                if rest and rest[0].kind == "words" and (m := ATTACHED.match(rest[0].text)):
                    stop, rest[0] = m[0], rest[0]._replace(text=rest[0].text[m.end() :])
                mathml = element("span", self._mathml[text], class_="spoken")
                text = joined(mathml, self._formula(text, stop))
            text = element("strong", text) if bold else text
            children.append(element("em", text) if italic else text)
        return joined(*children)

    def notation(self, text: str) -> Html:
        """The program's own text, such as the update rule."""
        return joined(
            *(
                element("span", self._formula(each), role="img", aria_label=spoken(maths(each)))
                if is_maths
                else each
                for each, is_maths in spans(text)
            )
        )

    def definitions(self) -> Html:
        paths = (element("path", id=id, d=_outline(*glyph)) for glyph, id in self._glyphs.items())
        return element("svg", element("defs", *paths), class_="spoken", aria_hidden="true")

    def _formula(self, latex: str, stop: str = "") -> Html:
        pieces = typeset_in_pieces(latex)
        drawn = [self._piece(piece) for piece in pieces]
        cut = -1 if sum(piece.bounds.width() for piece in pieces) > MAX_UNBROKEN else 0
        return joined(*drawn[:cut], element("span", *drawn[cut:], stop, class_="unbroken"))

    def _piece(self, formula: Typeset) -> Html:
        bounds = formula.bounds
        width, height, drop = (
            f"{MATHS_SCALE * ems:.3f}em"
            for ems in (bounds.width(), bounds.height(), -bounds.bottom())
        )
        style = f"width:{width};height:{height};vertical-align:{drop}"
        if isinstance(formula, SvgFormula):  # as an image, in which nothing can run
            source = data_url("image/svg+xml", formula.in_colour(self._theme.hex("foreground")))
            return element("img", src=source, alt="", style=style, class_="maths")
        assert isinstance(formula, GlyphFormula)
        box, shapes = formula.box, []
        digits = [
            ((glyph.face, 1.0, colour), glyph.number, x, y)
            for digit, colour, x, y in box.digits
            for glyph in shaped(digit, "").glyphs
        ]
        for (face, size, colour), number, x, y in box.glyphs + digits:
            id = self._glyphs.setdefault((face, number), f"g{len(self._glyphs)}")
            scale = None if size == 1 else f"scale({size:.4g})"
            x, y, fill = round(UNITS * x / size), round(UNITS * y / size), self._fill(colour)
            shapes.append(
                element("use", href=f"#{id}", x=x, y=y or None, transform=scale, fill=fill)
            )
        for colour, *lengths in box.rules:
            x, y, length = (round(UNITS * each) for each in lengths)
            bar = f"M{x} {y - UNITS * RULE / 2:.0f}h{length}v{UNITS * RULE:.0f}H{x}"
            shapes.append(element("path", d=bar, fill=self._fill(colour)))
        edges = bounds.left(), bounds.top(), bounds.width(), bounds.height()
        view = " ".join(f"{UNITS * ems:.0f}" for ems in edges)
        return element(
            "svg", *shapes, viewBox=view, style=style, class_="maths", aria_hidden="true"
        )

    def _fill(self, colour: str) -> str | None:
        return self._theme.hex(text_colour(colour)) if colour else None


def _outline(face: str, number: int) -> str:
    path = raw_font(face, UNITS).pathForGlyph(number)
    points = map(path.elementAt, range(path.elementCount()))
    return "".join(f"{COMMANDS.get(at.type, ' ')}{at.x:.0f} {at.y:.0f}" for at in points)


def mathml_in(lesson: Lesson) -> dict[str, Html]:
    """The MathML of each of its formulae. The converter is slow to load, and needs no Qt."""
    passages = (prose for step in lesson.steps for _, prose in step.passages)
    return {latex: _mathml(latex) for prose in passages for latex in formulae(prose)}


def _mathml(latex: str) -> Html:
    """The formula's structure, without any attribute or any tag that is not MathML's."""

    def copied(node: ElementTree.Element) -> Html:
        tag = node.tag.rpartition("}")[2]
        return element(
            tag if MATHML_TAGS.fullmatch(tag) else "mrow", node.text or "", *map(copied, node)
        )

    try:
        return copied(ElementTree.fromstring(mathml_of(latex)))
    except Exception:  # the converter has no error class, and reads less Unicode than we do
        return element("math", element("mtext", spoken(maths(latex))))
