"""A formula, ready to paint at any size.

Everyday LaTeX is set as glyphs, quickly enough for numbers that change on every frame. The rest,
such as a matrix in a lesson, is drawn by ziamath in the same font.
"""

import re
from collections import defaultdict
from functools import lru_cache
from typing import Protocol

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QGlyphRun, QImage, QPaintEngine, QPainter
from PySide6.QtSvg import QSvgRenderer

from glmviz.plots.theme import THEMES, Theme, text_colour
from glmviz.plots.typesetting import EM, svg_of
from glmviz.text.latex import Atoms, UnsupportedLatexError, parse
from glmviz.ui.painting.glyphs import raw_font
from glmviz.ui.painting.maths_layout import RULE, Style, row, space_between
from glmviz.ui.painting.style import qcolor

_COLOUR = re.compile(r"\\color\{(\w+)\}")


class Typeset(Protocol):
    bounds: QRectF  # in ems, with the origin at the start of its baseline

    def draw(self, qt: QPainter, origin: QPointF, em: float, theme: Theme, colour: str) -> None: ...


class GlyphFormula:
    def __init__(self, atoms: Atoms, space_after: float = 0.0) -> None:
        self.box = box = row(atoms)
        self.bounds = QRectF(0, -box.ascent, box.width + space_after, box.ascent + box.descent)
        self._runs: dict[float, list[tuple[str, QGlyphRun]]] = {}

    def _runs_at(self, em: float) -> list[tuple[str, QGlyphRun]]:
        groups: dict[Style, tuple[list[int], list[QPointF]]] = defaultdict(lambda: ([], []))
        for style, number, x, y in self.box.glyphs:
            numbers, positions = groups[style]
            numbers.append(number)
            positions.append(QPointF(x * em, y * em))
        runs = []
        for (face, size, colour), (numbers, positions) in groups.items():
            run = QGlyphRun()
            run.setRawFont(raw_font(face, size * em))
            run.setGlyphIndexes(numbers)
            run.setPositions(positions)
            runs.append((colour, run))
        return runs

    def draw(self, qt: QPainter, origin: QPointF, em: float, theme: Theme, colour: str) -> None:
        if em not in self._runs:
            self._runs = {em: self._runs_at(em)}
        for own, run in self._runs[em]:
            qt.setPen(qcolor(theme, text_colour(own or colour)))
            qt.drawGlyphRun(origin, run)
        for own, x, y, width in self.box.rules:
            rule = QRectF(x * em, (y - RULE / 2) * em, width * em, RULE * em)
            qt.fillRect(rule.translated(origin), qcolor(theme, text_colour(own or colour)))


class SvgFormula:
    def __init__(self, latex: str) -> None:
        self.svg, self._images = svg_of(latex), dict[tuple[str, QSize], QImage]()
        box = self._renderer("#000000").viewBoxF()
        self.bounds = QRectF(box.topLeft() / EM, box.size() / EM)

    def _renderer(self, code: str) -> QSvgRenderer:
        return QSvgRenderer(self.svg.replace("#010203", code).encode())

    def _image(self, code: str, size: QSize) -> QImage:
        # Drawn large and then shrunk, since Qt flattens small curves coarsely.
        oversampling = 4 if size.width() * size.height() < 100_000 else 1
        image = QImage(size * oversampling, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as qt:
            self._renderer(code).render(qt)
        return image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)

    def draw(self, qt: QPainter, origin: QPointF, em: float, theme: Theme, colour: str) -> None:
        rect, code = (
            QRectF(origin + self.bounds.topLeft() * em, self.bounds.size() * em),
            theme.hex(colour),
        )
        if qt.paintEngine().type() != QPaintEngine.Type.Raster:
            self._renderer(code).render(qt, rect)
            return
        ratio = qt.deviceTransform().m11()
        if (size := (rect.size() * ratio).toSize()).isEmpty():
            return
        if (code, size) not in self._images:
            self._images = {(code, size): self._image(code, size)}
        qt.drawImage(
            QRectF(rect.topLeft().toPoint(), QSizeF(size) / ratio), self._images[code, size]
        )


def _parsed(latex: str) -> Atoms | None:
    """The formula's atoms, or None if it is one for ziamath."""
    try:
        for role in _COLOUR.findall(latex):
            THEMES["light"].hex(role)
        return parse(latex)
    except (UnsupportedLatexError, LookupError, ValueError):
        return None


@lru_cache(maxsize=512)
def typeset(latex: str) -> Typeset:
    atoms = _parsed(latex)
    return SvgFormula(latex) if atoms is None else GlyphFormula(atoms)


@lru_cache(maxsize=64)
def typeset_in_pieces(latex: str) -> list[Typeset]:
    """The formula cut after each relation and operator outside brackets, where a line may end."""
    if (atoms := _parsed(latex)) is None:
        return [typeset(latex)]
    pieces, start, depth = list[Typeset](), 0, 0
    for end, atom in enumerate(atoms[:-1], start=1):
        depth += (atom.kind == "open") - (atom.kind == "close" and atom.text != "!")
        if atom.kind in ("bin", "rel") and atom.text != "×" and depth <= 0:
            pieces.append(GlyphFormula(atoms[start:end], space_between(atom.kind, atoms[end].kind)))
            start = end
    return [*pieces, GlyphFormula(atoms[start:])]
