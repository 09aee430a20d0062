"""Records where text is painted, so that a test can check that none is clipped or overlaps."""

from contextlib import contextmanager
from itertools import combinations
from typing import NamedTuple
from unittest.mock import patch

from PySide6.QtCore import QRectF

from glmviz.ui.painting.painter import Painter

LEADING = 0.14  # the share of a line's height, above and below, that its letters leave empty


class TextBox(NamedTuple):
    text: str
    rect: QRectF  # round its letters, in the painted widget's or image's logical pixels
    clip: QRectF | None  # the painter's clip rectangle at the time


@contextmanager
def recorded_text():
    """Gives a list that gains a TextBox for each `Painter.draw_text`, with caching off."""
    boxes, draw_text = [], Painter.draw_text

    def recording(painter, at, text, *arguments, **keywords):
        rect = draw_text(painter, at, text, *arguments, **keywords)
        if text.strip():
            qt, to_device = painter.qt, painter.qt.worldTransform()
            leading = LEADING * min(rect.height(), 24 * painter.scale)
            letters = to_device.mapRect(rect.adjusted(0.5, leading, -0.5, -leading))
            clip = to_device.mapRect(qt.clipBoundingRect()) if qt.hasClipping() else None
            boxes.append(TextBox(text, letters, clip))
        return rect

    with (
        patch.object(Painter, "draw_text", recording),
        patch.object(Painter, "draw_cached", lambda painter, key, rect, paint: paint(painter)),
    ):
        yield boxes


def text_boxes(widget):
    """The text that a widget paints. A child would add its own, in its own coordinates."""
    with recorded_text() as boxes:
        widget.grab()
    return boxes


def text_faults(boxes, bounds):
    """A sentence for each text that leaves `bounds` or its clip, or lies on another."""
    faults = [
        f"{box.text!r} is clipped"
        for box in boxes
        if not all(QRectF(limit).contains(box.rect) for limit in (bounds, box.clip or bounds))
    ]
    return faults + [
        f"{one.text!r} overlaps {other.text!r}"
        for one, other in combinations(boxes, 2)
        if one.rect.intersects(other.rect)
    ]
