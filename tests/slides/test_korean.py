"""Hand-outs in Korean, as Poppler reads them and as Chromium shows them on a phone."""

import base64
import io
import re
from pathlib import Path
from xml.etree import ElementTree

from fontTools.ttLib import TTFont

from glmviz.ui.export.slides.fonts import BYTES_A_LETTER
from tests.slides.test_pdf import poppler, pytestmark, texts  # noqa: F401
from tests.slides.test_web import PHONE, assert_is_sound, browser, text_of  # noqa: F401

LESSON = Path(__file__).parents[1] / "fixtures" / "korean.toml"
# For each place in the text where a line ends, the characters on its two sides. A formula is "∑".
LINE_ENDS = """(() => {
  const boxes = [];
  const walker = document.createTreeWalker(document.querySelector("section p + h2 + p"));
  for (let node; (node = walker.nextNode()); ) {
    if (node.matches?.("svg")) boxes.push(["∑", node.getBoundingClientRect()]);
    if (node.nodeType != Node.TEXT_NODE || node.parentElement.closest(".spoken")) continue;
    for (let at = 0; at < node.length; at++) {
      const range = new Range();
      range.setStart(node, at), range.setEnd(node, at + 1);
      boxes.push([node.data[at], range.getClientRects()[0]]);
    }
  }
  const isAtStart = (box, n) => n && box[1].left < boxes[n - 1][1].left - 20;
  return boxes.flatMap((box, n) => (isAtStart(box, n) ? [boxes[n - 1][0] + box[0]] : []));
})()"""


def test_the_slides_hangul_is_text_and_so_are_their_bookmarks(slides):
    deck = slides(LESSON, ".pdf", "--language", "ko")
    question, answer = texts(deck)
    for words in ("점 찍기와 과적합", "예상해 보기", "계속 줄어듭니다", "측정값"):
        assert words in question
    assert "과적합" in answer and "PREDICT" not in question and "ANSWER" not in answer
    root = ElementTree.fromstring(poppler("pdftohtml", "-xml", "-i", "-stdout", deck))
    # 찍 is U+CC0D, whose second byte is a carriage return.
    assert [item.text for item in root.iter("item")] == [
        "1. 점을 찍어 보기",
        "1. 점을 찍어 보기: 답",
    ]


def test_the_page_is_korean_and_its_lines_end_between_words(browser, slides):  # noqa: F811
    deck, ends = slides(LESSON, ".html", "--language", "ko"), []
    for width in range(300, 420, 8):
        browser.open(deck, (width, PHONE[1]))
        ends += browser.value(LINE_ENDS)
    assert len(ends) > 30 and [end for end in ends if " " not in end and end != "∑∑"] == []
    assert browser.value("document.documentElement.lang") == "ko"
    assert text_of(browser, ".place, h3, summary") == "1단계 중 1단계 예상해 보기 답 보기"
    assert browser.each("strong, em", "e.innerText")[:2] == ["최소제곱", "가중치"]
    assert_is_sound(browser, width)


def test_the_page_needs_no_korean_font_of_the_computers(browser, slides):  # noqa: F811
    """And so for a teacher's Korean lesson, though the program's own words are in English."""
    deck = slides(LESSON, ".html")
    browser.open(deck, PHONE)
    fonts = re.findall(r"font/woff;base64,([^)]+)", source := deck.read_text(encoding="utf-8"))
    letters = set(map(ord, re.findall("[가-힣]", source)))
    assert len(fonts) == 2 and sum(map(len, fonts)) < BYTES_A_LETTER * len(letters)
    for font in fonts:
        assert letters <= TTFont(io.BytesIO(base64.b64decode(font))).getBestCmap().keys()
    browser.send("DOM.enable")
    browser.send("CSS.enable")
    root = browser.send("DOM.getDocument")["root"]["nodeId"]
    for selector in ("h1", "h2", "ul li"):
        node = browser.send("DOM.querySelector", nodeId=root, selector=selector)
        used = browser.send("CSS.getPlatformFontsForNode", **node)["fonts"]
        assert max(used, key=lambda font: font["glyphCount"])["isCustomFont"], selector
    assert_is_sound(browser, PHONE[0])
