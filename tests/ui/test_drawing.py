from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from scipy.ndimage import maximum_filter, minimum_filter, uniform_filter

from glmviz.document.transform import Transform
from glmviz.fitting.data import Rect
from glmviz.plots.marks import RINGED, Band, Line, Mark, Rule, Segments
from glmviz.plots.theme import THEMES, class_colour
from glmviz.plots.ticks import ticks
from glmviz.resources import ASSETS
from glmviz.text import Notation, number, percent
from glmviz.ui.painting import hairlines
from glmviz.ui.painting.axes import TickLayout
from glmviz.ui.painting.chart import TICKS
from glmviz.ui.painting.icons import icon_pixmap
from glmviz.ui.painting.marks import paint_mark
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.scatter_cache import ScatterCache
from glmviz.ui.painting.style import qcolor
from glmviz.ui.painting.symbols import shape
from glmviz.ui.painting.text_layout import text_size
from tests.ui.user import pixels

LIGHT = THEMES["light"]
TRANSFORM = Transform(Rect(), QRectF(20, 10, 400, 300))


def painted(paint, pixel_ratio=1):
    image = QImage(440 * pixel_ratio, 320 * pixel_ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(pixel_ratio)
    image.fill(0xFFFFFF)
    with QPainter(image) as painter:
        painter.setClipRect(TRANSFORM.area)
        paint(Painter(painter, LIGHT))
    return pixels(image)


@pytest.mark.parametrize("size, pixel_ratio", [(800, 1), (5000, 2), (70_000, 1)])
def test_a_scatter_cache_that_is_updated_equals_one_drawn_afresh(qapp, size, pixel_ratio):
    random = np.random.default_rng(size)
    x, y = random.normal(0, 0.6, (2, size))
    styles, kept = random.integers(0, 3, size, dtype=np.uint8), ScatterCache()

    def through(cache):
        return painted(lambda painter: cache.paint(painter, TRANSFORM, x, y, styles), pixel_ratio)

    first = state = through(kept)
    for change in ("move", "ring", "add", "move", "remove", "remove and swap", "add", "move"):
        rows = random.integers(0, len(x), 6)
        x, y, styles = x.copy(), y.copy(), styles.copy()
        if change == "move":
            x[rows], y[rows] = [0, 1, -1, 1e30, 0.99, -3], random.normal(0, 1, 6)
        elif change == "ring":
            styles[rows] = RINGED
        elif change == "add":
            x, y, styles = (np.append(each, each[rows][::-1]) for each in (x, y, styles))
        else:
            x, y, styles = (np.delete(each, rows) for each in (x, y, styles))
        if change == "remove and swap":  # which changes no tile's count
            x[[7, 8]], y[[7, 8]], styles[[7, 8]] = x[[8, 7]], y[[8, 7]], (RINGED, RINGED + 1)
        dirty, last, state = kept.update(TRANSFORM, x, y, styles), state, through(kept)
        assert (state == through(ScatterCache())).all()
        assert dirty is not None
        for down, horizontal in np.argwhere((state != last).any(axis=2)) if dirty else ():
            assert dirty.contains((horizontal + 0.5) / pixel_ratio, (down + 0.5) / pixel_ratio)
    assert (through(kept) != first).any()
    painted(lambda painter: kept.paint(painter, TRANSFORM, x[:0], y[:0], styles[:0]), pixel_ratio)
    assert kept.update(TRANSFORM, x, y, styles) is None  # or undoing a clear would repaint nothing


@pytest.mark.parametrize("width", [1.0, 2.0, 3.2, 6.0])
@pytest.mark.parametrize("wiggles", [0.3, 40])
def test_a_line_has_the_area_of_its_width_and_lies_on_its_curve(qapp, width, wiggles):
    x = np.linspace(-0.9, 0.9, 600)
    y = np.sin(wiggles * x) / 4
    coverage = (
        255
        - painted(lambda painter: paint_mark(Line(x, y, width=width), painter, TRANSFORM))[..., 2]
    ) / 232
    length = np.hypot(np.diff(TRANSFORM.x(x)), np.diff(TRANSFORM.y(y))).sum()
    assert coverage.sum() == pytest.approx(width * length, rel=0.2)
    rows, columns = np.nonzero(coverage > 0.5)
    gaps = np.hypot(
        columns[:, None] + 0.5 - TRANSFORM.x(x), rows[:, None] + 0.5 - TRANSFORM.y(y)
    ).min(axis=1)
    assert gaps.max() < width / 2 + 3


@pytest.mark.parametrize("pixel_ratio", [1, 2])
@pytest.mark.parametrize(
    "width, alpha", [(1.0, 0.5), (1.0, 0.7), (1.5, 1.0), (2.0, 1.0), (3.0, 1.0)]
)
@pytest.mark.parametrize("curve", [np.sin, np.abs, lambda x: np.sin(20 * x) / 2])
def test_hairlines_look_like_qts_own_wide_line(qapp, monkeypatch, pixel_ratio, width, alpha, curve):
    x = np.linspace(-0.9, 0.9, 601)
    line = Line(x, curve(x), width=width, alpha=alpha)

    def coverage():
        image = painted(lambda painter: paint_mark(line, painter, TRANSFORM), pixel_ratio)
        return (255 - image[..., 2]) / (232 * alpha)

    fast = coverage()
    monkeypatch.setattr(hairlines, "can_draw", lambda *_: False)
    plain = coverage()
    assert fast.sum() == pytest.approx(plain.sum(), rel=0.3)  # a diagonal hairline is 1/√2 wide
    if alpha * width * pixel_ratio <= 1 < pixel_ratio:  # one darker hairline stands for it
        fast, plain = (uniform_filter(each, 3) for each in (fast, plain))
    assert np.abs(fast - plain).sum() < 0.35 * plain.sum()
    assert np.count_nonzero((plain > 0.99) & (fast < 0.4)) <= 4  # gaps between the hairlines


def test_a_mark_without_a_painter_is_refused_by_name(qapp):
    class Star(Mark):
        pass

    with pytest.raises(TypeError, match="paint_mark for Star"):
        painted(lambda painter: paint_mark(Star(), painter, TRANSFORM))


def test_tick_labels_stay_within_bounds_and_never_overlap(qapp, monkeypatch):
    rects, draw_text = [], Painter.draw_text
    monkeypatch.setattr(
        Painter, "draw_text", lambda *given: rects.append(draw_text(*given)) or rects[-1]
    )
    dates = tuple((x, "2024-01-31") for x in np.linspace(-1, 1, 12).tolist())
    layout = TickLayout(TICKS, TRANSFORM, dates, ())
    painted(lambda painter: layout.paint_x_labels(painter, 10, 430))
    assert 3 < len(rects) < len(layout.grid) == 12
    assert rects[0].left() >= 9.5 and rects[-1].right() <= 430.5
    assert all(one.right() < other.left() for one, other in pairwise(rects))


def test_only_notation_is_markup(qapp):
    assert text_size(LIGHT, Notation("$E_{D}$")).width() < 0.7 * text_size(LIGHT, "$E_{D}$").width()
    assert text_size(LIGHT, "<b>x</b>").width() > 4 * text_size(LIGHT, "x").width()


@pytest.mark.parametrize(
    "low, high, kind, labels",
    [
        (-1.12, 1.12, "number", ["−1", "−0.5", "0", "0.5", "1"]),
        (1989, 2021, "number", ["1990", "2000", "2010", "2020"]),
        (0, 3e-9, "number", ["0", "1×10⁻⁹", "2×10⁻⁹", "3×10⁻⁹"]),
        (-0.2, 2.4, "whole", ["0", "1", "2"]),
        (19_700, 19_830, "date", ["2024-01", "2024-02", "2024-03", "2024-04"]),
    ],
)
def test_ticks(low, high, kind, labels):
    assert [label for _, label in ticks(low, high, 5, kind)] == labels


def test_ticks_tell_close_timestamps_apart():
    labels = [label for _, label in ticks(1.7e9, 1.7e9 + 1440, 5)]
    assert len(set(labels)) == len(labels) > 1


def test_numbers_never_overstate():
    assert [number(v) for v in (np.nan, np.inf, None, -0.0, 999.7, 12345.6, -2.5e-7)] == [
        *("–", "–", "–", "0", "1000", "12346", "−2.5×10⁻⁷"),
    ]
    assert (percent(0.99999), percent(1.0)) == ("99.9%", "100%")


def luminance(colour):
    channels = np.array(colour.getRgbF()[:3])
    linear = np.where(channels < 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722] + 0.05


@pytest.mark.parametrize("theme", THEMES.values())
def test_text_has_contrast_and_classes_differ_without_colour(qapp, theme):
    def contrast(one, other):
        low, high = sorted(luminance(qcolor(theme, role)) for role in (one, other))
        return high / low

    assert (
        min(
            contrast(text, background)
            for text in ("foreground", "muted")
            for background in ("background", "window")
        )
        > 4.5
    )
    assert min(contrast(line, "background") for line in ("curve", "truth", "step", "wrong")) > 4.5
    assert contrast(class_colour(0), class_colour(1)) > 2
    assert all(shape(one) != shape(other) for one in range(10) for other in range(one))


@pytest.mark.parametrize("theme", THEMES.values())
def test_every_icon_is_drawn_in_the_foreground_colour(qapp, theme):
    names = [path.stem for path in (ASSETS / "icons").glob("*.svg")]
    for name in names:
        image = icon_pixmap(name, theme, "foreground", 80).toImage()
        colours = [image.pixelColor(x, y) for x in range(0, 80, 2) for y in range(0, 80, 2)]
        opaque = [colour for colour in colours if colour.alpha() == 255]
        assert 30 < len(opaque) < 1200, name
        assert all(colour == qcolor(theme, "foreground") for colour in opaque), name


@pytest.mark.parametrize("places", [2, 16, 17, 160])
@pytest.mark.parametrize("pixel_ratio", [1, 2])
def test_a_band_filled_in_pieces_looks_like_one_polygon(qapp, places, pixel_ratio):
    x = np.linspace(-0.9, 0.9, places)
    band = Band(x, np.sin(5 * x) / 2 - 0.3, np.sin(5 * x) / 2 + x**2 / 2)

    def paint_whole(painter):
        painter.is_raster = False
        paint_mark(band, painter, TRANSFORM)

    fast = painted(lambda painter: paint_mark(band, painter, TRANSFORM), pixel_ratio)[..., 2]
    plain = painted(paint_whole, pixel_ratio)[..., 2]
    is_edge = maximum_filter(plain, 3) != minimum_filter(plain, 3)
    assert (plain < 100).sum() > 1000 and (fast == plain)[~is_edge].all()


@pytest.mark.parametrize("pixel_ratio", [1, 2])
@pytest.mark.parametrize("width", [2.5, 3.0])
def test_a_long_straight_line_has_no_gap_at_any_slope(qapp, monkeypatch, pixel_ratio, width):
    def coverage(slope):
        x = np.array([-1.0, 1.0])
        line = Line(x, slope * x * TRANSFORM.x_scale / TRANSFORM.y_scale + 0.013, width=width)
        return (
            255 - painted(lambda painter: paint_mark(line, painter, TRANSFORM), pixel_ratio)[..., 2]
        )

    slopes = [0.1, 0.5, 0.999, 1, -1, 1.001, 3]
    fast = np.array([coverage(slope) for slope in slopes])
    monkeypatch.setattr(hairlines, "can_draw", lambda *_: False)
    plain = np.array([coverage(slope) for slope in slopes])
    assert np.count_nonzero((plain > 228) & (fast < 90)) <= 4 * len(slopes)  # at their ends


@pytest.mark.parametrize("width", [1.0, 1.25, 1.5, 1.875, 2.5])
@pytest.mark.parametrize("pixel_ratio", [1, 2])
def test_upright_lines_are_sharp_and_of_one_thickness_wherever_they_fall(qapp, width, pixel_ratio):
    x = np.linspace(-0.9, 0.9, 23) + 0.001
    for marks in [Segments(x, -1, x, 1, width=width)], [Rule(at, width=width) for at in x]:

        def paint(painter, marks=marks):
            for mark in marks:
                paint_mark(mark, painter, TRANSFORM)

        row = painted(paint, pixel_ratio)[150]
        is_ink = (row != row[0]).reshape(len(row), -1).any(axis=1)
        starts, ends = np.flatnonzero(np.diff(is_ink)).reshape(-1, 2).T
        assert (ends - starts).tolist() == [round(width * pixel_ratio)] * len(x)
        assert len(np.unique(row, axis=0)) == 2
