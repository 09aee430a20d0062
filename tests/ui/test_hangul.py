"""Hangul is drawn in words and in formulae, and wraps only between words."""

import os
import re
import shutil
import subprocess

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontInfo, QGuiApplication, QImage, QPainter, QPdfWriter

from glmviz.plots.latex_svg import svg_of
from glmviz.plots.theme import THEMES
from glmviz.text import Notation
from glmviz.text.wrapping import WORD_JOINER, with_whole_words
from glmviz.ui.painting.formula import typeset
from glmviz.ui.painting.notation_layout import NotationLayout, Run
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.style import qfont
from glmviz.ui.painting.text_layout import text_size
from tests.ui.user import pixels

LIGHT = THEMES["light"]


def picture(text):
    image = QImage(300, 100, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as qt:
        Painter(qt, LIGHT).draw_text(QPointF(5, 5), Notation(text), size=20)
    return pixels(image)


@pytest.mark.parametrize(
    "text",
    ["가", r"$x + \text{가}$", "$x_가$", r"$\begin{cases} 1 & \text{가} \\ 0 & x \end{cases}$"],
)
def test_each_syllable_has_its_own_shape(qapp, text):
    """Two boxes would look alike."""
    assert (picture(text) != picture(text.replace("가", "뷁"))).any(axis=2).sum() > 20


def test_a_formula_has_no_missing_glyph(qapp):
    glyphs = typeset(r"기울기 \cdot \text{편향 제곱}_{평균}").box.glyphs
    assert len(glyphs) == 11 and all(number for _, number, _, _ in glyphs)
    outlines = re.findall(r' d="([^"]+)"', svg_of(r"\underbrace{a}_{\text{편향}}"))
    assert len(outlines) > len(re.findall(" d=", svg_of(r"\underbrace{a}_{}")))


def test_the_korean_font_does_not_replace_the_systems(qapp):
    system = QFontInfo(QFont(QGuiApplication.font())).family()
    assert QFontInfo(qfont(LIGHT)).family() in ("Inter", "Noto Sans", system)


@pytest.mark.parametrize("wrap", range(150, 330, 20))
def test_a_line_ends_only_at_a_space(qapp, wrap):
    runs = [
        Run(Notation(r"사후 분포에서 뽑은 $\mathbf{w}$는 RMSE가 0.35보다 작은 ")),
        Run("최대우도", bold=True),
        Run("해(solution)에 가까워집니다."),
    ]
    layout = NotationLayout(runs, LIGHT, 13, False, wrap, False).words
    starts = [layout.lineAt(n).textStart() for n in range(1, layout.lineCount())]
    assert starts and {layout.text()[at - 1] for at in starts} == {" "}


def test_plain_text_wraps_between_words_too(qapp):
    word = "가나다라마바사"
    width, line = (text_size(LIGHT, word).width(), text_size(LIGHT, word).height())
    assert text_size(LIGHT, f"{word} {word} {word}", wrap=1.8 * width).height() > 2.5 * line


def test_joiners_are_added_once_and_only_to_korean():
    joined = with_whole_words("α가 큰 경우")
    assert (
        joined.split(WORD_JOINER) == ["α", "가 큰 경", "우"] and with_whole_words(joined) == joined
    )
    assert with_whole_words("naïve α") == "naïve α"


@pytest.mark.skipif(not shutil.which("pdftotext") and "CI" not in os.environ, reason="no Poppler")
def test_a_pdf_holds_the_words_as_they_were_written(qapp, tmp_path):
    words = "가중치는 사후 분포에서 뽑은 표본이고 곡선이 평평해집니다."
    pdf = QPdfWriter(str(tmp_path / "a.pdf"))
    with QPainter(pdf) as qt:
        painter = Painter(qt, LIGHT._replace(is_searchable=True))
        painter.draw_text(QPointF(0, 0), words, size=200, wrap=3000)
        painter.draw_text(QPointF(0, 2000), Notation(r"$y = 2 \cdot \text{나이}$"), size=200)
    command = ["pdftotext", "-enc", "UTF-8", tmp_path / "a.pdf", "-"]
    text = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    assert " ".join(text.split()) == f"{words} y = 2 ⋅ 나이"
