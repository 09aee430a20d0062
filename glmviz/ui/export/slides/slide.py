"""A lesson's page as it is presented: the stage, the update rule, the caption and a footer."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from glmviz.analysis import Snapshot
from glmviz.lessons.lesson import Lesson, Page
from glmviz.plots.blocks import Block
from glmviz.plots.theme import SMALL, Theme
from glmviz.text import Notation
from glmviz.ui.export import page as paper
from glmviz.ui.export.pictures import Work
from glmviz.ui.export.playback import Playback
from glmviz.ui.export.slides.sliders import named_values
from glmviz.ui.export.slides.wording import choices, correct_response
from glmviz.ui.export.stage import StagePicture
from glmviz.ui.lessons import caption_layout as caption
from glmviz.ui.lessons.passage import Passage, blocks_of
from glmviz.ui.painting.blocks import paint_blocks
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import elided

POINTS = 960, 540
WIDTH, HEIGHT, SCALE = 1360, 765, 1.25  # of the presenting window that a slide copies
MARGIN, FOOTER_HEIGHT = 15, 40  # pixels of that window
# Paper cannot scroll. So a long caption takes more of the plots' room and then smaller type, and
# the longest goes on over further sheets. Each stage is the plots' share and the sizes of text.
FALLBACKS = (0.5, (12, 11)), (0.36, (12, 11, 10, 9))
CONTINUED_SIZE = 13
Column = list[Block]


def slide_page(theme: Theme) -> paper.Page:
    return paper.Page(
        "canvas", POINTS, Theme(theme.is_dark, SCALE, is_searchable=True), POINTS[0] / WIDTH
    )


def _right(page: Page, size: float) -> Column:
    """The window's right column, and what the window offers there as controls."""
    step, blocks = page.step, caption.right_blocks(page, size)
    if page.is_pending:
        return blocks + [Passage(text, size, marker=letter) for letter, text in choices(step)]
    if correct := correct_response(step):
        after_question = 1 + len(blocks_of(step.question, size))
        blocks.insert(after_question, Passage(correct, size, bold=True))
    if step.challenge:
        blocks += [caption.heading_block("Challenge", size), *blocks_of(step.challenge, size)]
    return blocks


class Slide:
    """`show` the page's snapshot, and then paint its sheets. All but the wordiest have one."""

    def __init__(self, sheet: paper.Page, lesson: Lesson, page: Page) -> None:
        self._sheet, self._theme, self._lesson, self._page = sheet, sheet.theme, lesson, page
        self._playback = Playback(sheet.theme)
        self._inside = QRectF(MARGIN, MARGIN, WIDTH - 2 * MARGIN, HEIGHT - MARGIN - FOOTER_HEIGHT)

    @property
    def sheet_count(self) -> int:
        return max(map(len, self._columns))

    def show(self, snapshot: Snapshot) -> Work[None]:
        page, inside = self._page, self._inside
        self._values = named_values(snapshot, page.setup.controls)
        yield from self._playback.show(snapshot)
        self._playback_height = self._playback.height(inside.width()) if page.step.has_run else 0
        self._caption = self._arrange_caption()
        height, size, *widths = self._caption
        self._columns = [[caption.left_blocks(page, size)], [_right(page, size)]]
        if height > self._room(FALLBACKS[-1][0]):
            first = self._room(caption.MIN_PLOTS_SHARE)
            self._caption = self._caption._replace(height=first)
            columns = caption.left_blocks(page, CONTINUED_SIZE), _right(page, CONTINUED_SIZE)
            self._columns = list(map(self._cut, columns, widths))
        self._stage_height = round(inside.height() - self._playback_height - self._caption.height)
        size_of_stage = round(inside.width()), self._stage_height
        self._stage = StagePicture(self._sheet, size_of_stage, snapshot.scene, page.setup.controls)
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

    def _cut(self, blocks: Column, width: int) -> list[Column]:
        """The blocks that go on each sheet."""
        padding = (caption.TOP + caption.TITLE_DROP + caption.BOTTOM) * SCALE
        sheets: list[Column] = [[]]
        for block in blocks:
            room = self._inside.height() if sheets[1:] else self._caption.height
            if caption.height_of([*sheets[-1], block], self._theme, width) > room - padding:
                sheets.append([])
            sheets[-1].append(block)
        return sheets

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
        for column, rect in zip(self._columns, (left, right), strict=True):
            if sheet < len(column):
                _paint_column(painter, column[sheet], rect)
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
        values = elided(
            self._theme, Notation("\u2003\u2003".join(self._values)), end - right - 3 * MARGIN
        )
        painter.draw_text(QPointF(right, y), values, (0, 0.5), "secondary")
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
