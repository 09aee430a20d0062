"""Writes Phosphor icons to assets/icons. Usage: add_icon.py NAME…"""

import sys

import qtawesome
from PySide6.QtGui import QFontMetricsF, QPainterPath
from PySide6.QtWidgets import QApplication

from glmviz.resources import ASSETS

SIDE = 512  # the font's own units, so that coordinates are nearly whole
COMMANDS = "MLC "  # SVG's letter for each QPainterPath.ElementType


def svg_of(name: str) -> str:
    font, path = qtawesome.font("ph", SIDE), QPainterPath()
    metrics = QFontMetricsF(font)
    baseline = (SIDE - metrics.height()) / 2 + metrics.ascent()
    path.addText(0, baseline, font, qtawesome.charmap(f"ph.{name}"))
    elements = map(path.elementAt, range(path.elementCount()))
    data = "".join(f"{COMMANDS[each.type.value]}{each.x:.0f} {each.y:.0f}" for each in elements)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIDE} {SIDE}">'
        f'<path d="{data}"/></svg>\n'
    )


if __name__ == "__main__":
    application = QApplication(["add_icon", "-platform", "offscreen"])
    for name in sys.argv[1:]:
        (ASSETS / "icons" / f"{name}.svg").write_text(svg_of(name), encoding="utf-8")
