"""The playback bar in an export: how far a learning run has come, and this step's arithmetic."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from glmviz.analysis import Snapshot
from glmviz.fitting.learning.trace import Trace
from glmviz.plots.blocks import Block, Column
from glmviz.plots.drawing import RenderState
from glmviz.plots.theme import Theme
from glmviz.plots.update_rule import UpdateRule
from glmviz.text import tr
from glmviz.ui.export.pictures import Export
from glmviz.ui.painting.blocks import block_height, paint_blocks
from glmviz.ui.painting.painter import Painter
from glmviz.ui.widgets.painted import draw_box

ROW_HEIGHT, TOP, INSET, BAR_WIDTH = 38, 6, 8, 150  # before the theme's scale


def rule_blocks(snapshot: Snapshot) -> Export[list[Block]]:
    """The update rule's line, and any explanation; nothing if there is no learning run."""
    rule, state = UpdateRule(), RenderState(snapshot, snapshot.scene, snapshot.scene.view)
    if not rule.applies(state):
        return []
    step = yield rule.request(state)
    with np.errstate(all="ignore"):  # a run may have diverged
        return rule.draw(state, step)


def counter(step: int, length: int) -> str:
    return tr("step {step:,} of {length:,}", step=step, length=length)


def steps_to_show(trace: Trace, limit: int) -> list[int]:
    """The start, the end and some between. Most of a perceptron's visits change nothing."""
    steps = range(trace.length) if trace.optimum.model.has_likelihood else trace.steps
    if steps and steps[-1] == trace.length:
        steps = steps[:-1]
    indices = np.arange(min(len(steps), limit - 1))
    if len(steps) > len(indices):
        # The first steps do the most, so each of them is shown, and then ever fewer.
        spare = (len(steps) - len(indices)) * (indices / len(indices)) ** 3
        indices += spare.astype(np.intp)
    return [*(steps[index] for index in indices.tolist()), trace.length]


class Playback:
    """A slide's row for a learning run."""

    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._blocks: list[Block] = []

    def show(self, snapshot: Snapshot) -> Export[None]:
        self._snapshot, self._blocks = snapshot, (yield from rule_blocks(snapshot))

    def height(self, width: float) -> int:
        scale = self._theme.scale
        explanation = block_height(Column(self._blocks[1:]), self._theme, width - 2 * INSET * scale)
        return math.ceil(ROW_HEIGHT * scale + (explanation or 0))

    def paint(self, painter: Painter, rect: QRectF) -> None:
        if not self._blocks or (trace := self._snapshot.trace) is None:
            return
        scale = painter.scale
        rect = rect.adjusted(INSET * scale, TOP * scale, -INSET * scale, 0)
        middle = rect.top() + 15 * scale
        bar = QRectF(rect.left(), middle - 2 * scale, BAR_WIDTH * scale, 4 * scale)
        draw_box(painter, bar, 2, "border")
        at = QPointF(bar.right() + 1.5 * INSET * scale, middle)
        end = painter.draw_text(
            at, counter(self._snapshot.step or 0, trace.length), (0, 0.5), "muted"
        ).right()
        if self._snapshot.step:
            bar.setWidth(max(bar.width() * self._snapshot.step / trace.length, bar.height()))
            draw_box(painter, bar, 2, "accent")
        line = rect.adjusted(end - rect.left() + 3 * INSET * scale, 0, 0, 0)
        paint_blocks(self._blocks[:1], painter, line)
        paint_blocks(self._blocks[1:], painter, rect.adjusted(0, (ROW_HEIGHT - TOP) * scale, 0, 0))
