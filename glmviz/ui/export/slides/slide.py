"""A lesson's page as it is presented: the stage, the update rule, the caption and a footer."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from glmviz.analysis import Snapshot
from glmviz.lessons.lesson import Lesson, Page, Step
from glmviz.plots.blocks import Block, Paragraph
from glmviz.plots.theme import SMALL, Theme
from glmviz.text import Notation, tr
from glmviz.ui.export.paper import Paper
from glmviz.ui.export.pictures import Export
from glmviz.ui.export.playback import Playback
from glmviz.ui.export.slides.sliders import named_values
from glmviz.ui.export.slides.wording import choices, correct_response, explanation, goals
from glmviz.ui.export.stage import StagePicture
from glmviz.ui.lessons import caption_layout as caption
from glmviz.ui.lessons.passage import Passage, blocks_of
from glmviz.ui.painting.blocks import GAP, paint_blocks
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import elided

POINTS = 960, 540
WIDTH, HEIGHT, SCALE = 1360, 765, 1.25  # of the presenting window that a slide copies
MARGIN, FOOTER_HEIGHT = 15, 40  # pixels of that window
# Paper cannot scroll. So a long caption takes more of the plots' room and then smaller type, and
# the longest has sheets of its own. Each fallback is the plots' share and the sizes of text.
FALLBACKS = (0.5, (12, 11)), (0.36, (12, 11, 10, 9))
CONTINUED_SIZE = 13
Column = list[Block]


def slide_paper(theme: Theme) -> Paper:
    return Paper(
        "canvas", POINTS, Theme(theme.is_dark, SCALE, is_searchable=True), POINTS[0] / WIDTH
    )


def challenge_blocks(step: Step, size: float) -> Column:
    """The challenge with its goals, and without a student's numbers."""
    if not step.challenge:
        return []
    lines = [Passage(goal, size, "muted") for goal in goals(step)]
    return [caption.heading_block(tr("Challenge"), size), *blocks_of(step.challenge, size), *lines]


def _right(page: Page, size: float) -> Column:
    """The window's right column, and what the window offers there as controls."""
    step, blocks = page.step, caption.right_blocks(page, size)
    if page.is_pending:
        return blocks + [Passage(text, size, marker=letter) for letter, text in choices(step)]
    if correct := correct_response(step):
        after_question = 1 + len(blocks_of(step.question, size))
        repeated = 0 if explanation(step) else len(blocks_of(step.answer, size))
        blocks[after_question : after_question + repeated] = [Passage(correct, size, bold=True)]
    return caption.apart(blocks, challenge_blocks(step, size))


class Slide:
    """`show` the page's snapshot, and then paint its sheets. All but the wordiest have one."""

    def __init__(self, paper: Paper, lesson: Lesson, page: Page) -> None:
        self._paper, self._theme, self._lesson, self._page = paper, paper.theme, lesson, page
        self._playback = Playback(paper.theme)
        self._inside = QRectF(MARGIN, MARGIN, WIDTH - 2 * MARGIN, HEIGHT - MARGIN - FOOTER_HEIGHT)

    @property
    def sheet_count(self) -> int:
        return len(self._sheets)

    def show(self, snapshot: Snapshot) -> Export[None]:
        page, inside = self._page, self._inside
        self._values = named_values(snapshot, page.setup.controls)
        yield from self._playback.show(snapshot)
        self._playback_height = self._playback.height(inside.width()) if page.step.has_run else 0
        self._caption = self._arrange_caption()
        size = self._caption.size
        self._sheets = [(caption.left_blocks(page, size), _right(page, size))]
        if self._caption.height > self._room(FALLBACKS[-1][0]):
            self._move_text_to_sheets()
        self._stage_height = round(inside.height() - self._playback_height - self._caption.height)
        size_of_stage = round(inside.width()), self._stage_height
        self._stage = StagePicture(self._paper, size_of_stage, snapshot.scene, page.setup.controls)
        yield from self._stage.show(snapshot)

    def _room(self, plots_share: float) -> int:
        """The caption's height, if the plots have this share of the page's."""
        return round(self._inside.height() - self._playback_height - plots_share * HEIGHT)

    def _arrange_caption(self) -> caption.Arrangement:
        theme = self._theme

        def right_height(page: Page, size: float, width: int) -> int:
            return caption.height_of(_right(page, size), theme, width)

        arrange = partial(caption.best_arrangement, self._page, theme, round(self._inside.width()))
        for share, sizes in ((caption.PLOTS_SHARE, caption.SIZES), *FALLBACKS):
            if (best := arrange(self._room(share), right_height, sizes)).height <= self._room(
                share
            ):
                break
        return best

    def _move_text_to_sheets(self) -> None:
        """Leave only the title under the pictures, and flow all the text down later columns."""
        theme, size = self._theme, CONTINUED_SIZE
        width = (self._caption.left_width + self._caption.right_width) // 2
        padding = round((caption.TOP + caption.TITLE_DROP + caption.BOTTOM) * SCALE)
        blocks = caption.left_blocks(self._page, size) + _right(self._page, size)
        height = caption.height_of(blocks[:1], theme, width) + padding
        self._caption = caption.Arrangement(height, size, width, width)
        columns: list[Column] = [blocks[:1], []]
        room, kept = 0.0, Column()
        for block in blocks:
            kept.append(block)
            if isinstance(block, Paragraph):  # a heading stays with what follows it
                continue
            if (height := caption.height_of(kept, theme, width)) > room:
                columns.append([])
                room = self._inside.height() - padding
            columns[-1] += kept
            room, kept = room - height - GAP * SCALE, []
        self._sheets = list(zip(columns[::2], [*columns[1::2], []], strict=False))

    def paint(self, qt: QPainter, sheet: int, page_number: int) -> None:
        painter, rest = Painter(qt, self._theme), QRectF(self._inside)
        painter.fill_rect(QRectF(-1, -1, WIDTH + 2, HEIGHT + 2), "window")
        if sheet == 0:
            qt.save()
            qt.translate(rest.topLeft())
            self._stage.paint_cards(qt)
            qt.restore()
            rest.setTop(rest.top() + self._stage_height)
            self._playback.paint(
                painter, rest.adjusted(0, 0, 0, self._playback_height - rest.height())
            )
            rest.setTop(rest.top() + self._playback_height)
        left = rest.adjusted(caption.MARGIN * SCALE, caption.TOP * SCALE, 0, 0)
        left.setWidth(self._caption.left_width)
        right = left.adjusted(
            left.width() + caption.GUTTER * SCALE, caption.TITLE_DROP * SCALE, 0, 0
        )
        right.setWidth(self._caption.right_width)
        for column, rect in zip(self._sheets[sheet], (left, right), strict=True):
            _paint_column(painter, column, rect)
        self._paint_footer(painter, left.left(), right.left(), page_number)

    def _paint_footer(self, painter: Painter, left: float, right: float, page_number: int) -> None:
        y, end = HEIGHT - FOOTER_HEIGHT / 2 - 2, WIDTH - left
        steps, spacing = len(self._lesson.steps), 14.0
        spacing = min(spacing, 0.4 * (right - left) / steps)
        room = right - left - spacing * steps - 2 * MARGIN
        title = elided(self._theme, self._lesson.title, room, SMALL)
        x = painter.draw_text(QPointF(left, y), title, (0, 0.5), "muted", SMALL).right() + MARGIN
        for number in range(steps):
            painter.set_brush("accent" if number <= self._page.number else "outline")
            painter.qt.drawEllipse(QPointF(x + number * spacing, y), spacing / 3, spacing / 3)
        room = end - right - 3 * MARGIN  # for up to two lines, each of which may end early
        values = elided(self._theme, Notation("\u2003\u2003".join(self._values)), 1.7 * room, SMALL)
        painter.draw_text(QPointF(right, y), values, (0, 0.5), "secondary", SMALL, wrap=room)
        painter.draw_text(QPointF(end, y), str(page_number), (1, 0.5), "muted", SMALL)


def _paint_column(painter: Painter, blocks: Column, rect: QRectF) -> None:
    """A paragraph that is higher than a whole sheet is shrunk to fit."""
    height = caption.height_of(blocks, painter.theme, round(rect.width()))
    shrink = min(rect.height() / max(height, 1), 1.0)
    painter.qt.save()
    painter.qt.translate(rect.topLeft())
    painter.qt.scale(shrink, shrink)
    paint_blocks(blocks, painter, QRectF(0, 0, rect.width(), height))
    painter.qt.restore()
