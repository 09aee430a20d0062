"""Lays out and paints the banner above a canvas."""

from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QPointF, QRectF

from glmviz.plots.header import Banner
from glmviz.plots.statistics import StatisticRow
from glmviz.plots.theme import BODY, TITLE, Theme
from glmviz.ui.painting.blocks import block_height, paint_block
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import first_that_fits, text_size

MARGINS, COMPACT_MARGINS = QMarginsF(13, 8, 15, 0), QMarginsF(9, 5, 9, 0)
TITLE_ROW, LINE_ROW = 20, 24  # heights, before the theme's scale
NAME, VALUE, LINE = 11, 16, 13  # sizes of text
GAP = 18
NARROW = 620  # below this width, the statistics share the title's row and leave the line its own
TITLE_ROOM = 190  # that the statistics leave


class BannerLayout(NamedTuple):
    title: str
    title_width: float
    line: str
    statistics: list[tuple[StatisticRow, float]]  # from the right, each with its width
    is_narrow: bool


def lay_out_banner(banner: Banner, theme: Theme, width: float) -> BannerLayout:
    if (key := (theme, width, banner.button_width)) not in banner.layouts:
        banner.layouts = {key: _lay_out(banner, theme, width)}
    layout: BannerLayout = banner.layouts[key]
    return layout


def _lay_out(banner: Banner, theme: Theme, width: float) -> BannerLayout:
    is_narrow, gap = width < NARROW * theme.scale, GAP * theme.scale
    room, statistics = width, list[tuple[StatisticRow, float]]()
    for statistic in reversed(banner.statistics):
        name = text_size(theme, statistic.name, NAME).width()
        # Room for the usual digits, so that the columns stay still while the numbers change.
        usual = "0" * max(len(statistic.train), 5)
        value = text_size(theme, usual, BODY if is_narrow else VALUE, bold=True).width()
        own = name + value + gap / 4 if is_narrow else max(name, value)
        if statistics and room - own - gap < TITLE_ROOM * theme.scale:
            break
        statistics.append((statistic, own))
        room -= own + gap
    title_room = room - banner.button_width * theme.scale
    title = first_that_fits(theme, banner.titles, title_room, _title_size(banner, is_narrow), True)
    title_width = text_size(theme, title, _title_size(banner, is_narrow), True).width()
    line = first_that_fits(theme, banner.lines, width if is_narrow else room, LINE)
    return BannerLayout(title, title_width, line, statistics, is_narrow)


def _title_size(banner: Banner, is_narrow: bool) -> int:
    return BODY if banner.is_compact or is_narrow else TITLE


@block_height.register
def _banner_height(banner: Banner, theme: Theme, width: float) -> float:
    return round((TITLE_ROW + LINE_ROW * (not banner.is_compact)) * theme.scale)


@paint_block.register
def _paint_banner(banner: Banner, painter: Painter, rect: QRectF) -> None:
    layout, scale = lay_out_banner(banner, painter.theme, rect.width()), painter.scale
    upper, lower = (rect.top() + y * scale for y in (TITLE_ROW / 2, TITLE_ROW + LINE_ROW / 2 - 1))
    size = _title_size(banner, layout.is_narrow)
    painter.draw_text(QPointF(rect.left(), upper), layout.title, (0, 0.5), size=size, bold=True)
    if layout.line:
        painter.draw_text(QPointF(rect.left(), lower), layout.line, (0, 0.5), size=LINE)
    right = rect.right()
    for (name, value, _), width in layout.statistics:
        if layout.is_narrow:
            left = painter.draw_text(QPointF(right, upper), value, (1, 0.5), bold=True).left()
            painter.draw_text(QPointF(left - GAP * scale / 4, upper), name, (1, 0.5), "muted", NAME)
        else:
            painter.draw_text(QPointF(right, upper), name, (1, 0.5), "muted", NAME)
            at = QPointF(right, lower - 2 * scale)
            painter.draw_text(at, value, (1, 0.5), size=VALUE, bold=True)
        right -= width + GAP * scale
