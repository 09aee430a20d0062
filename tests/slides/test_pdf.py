"""An independent reader, Poppler, reads the slides."""

import io
import os
import re
import shutil
import subprocess
import unicodedata
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from glmviz import lessons

pytestmark = pytest.mark.skipif(
    not shutil.which("pdftotext") and "CI" not in os.environ, reason="needs Poppler"
)


def poppler(*command):
    done = subprocess.run(command, capture_output=True, check=True)
    assert done.stderr == b""
    return done.stdout


def texts(path):
    pages = poppler("pdftotext", "-raw", path, "-").decode().split("\f")[:-1]
    return [" ".join(unicodedata.normalize("NFKC", page).split()) for page in pages]


@pytest.fixture(scope="module")
def deck(slides, lesson_file):
    return slides(lesson_file, ".pdf")


@pytest.mark.parametrize("name", [entry.name for entry in lessons.catalogue()])
def test_a_bundled_lesson_has_a_page_for_each_step_and_answer(name, slides):
    pages, found = lessons.find(name).pages, texts(slides(name, ".pdf"))
    assert len(found) == len(pages)
    for number, (page, text) in enumerate(zip(pages, found, strict=True), 1):
        shown = page.step.question if page.is_pending else page.step.answer + page.step.to_try
        prose = page.step.heading + page.step.text + shown
        words = " ".join(span.text for span in prose if span.kind == "words")
        assert [word for word in re.findall("[A-Za-z]+", words) if word not in text] == []
        assert text.endswith(f" {number}")


def test_pages_are_16_by_9_vectors(deck):
    assert re.search(rb"Page size: +960 x 540 pts", poppler("pdfinfo", deck))
    assert len(poppler("pdfimages", "-l", "2", "-list", deck).splitlines()) == 2  # its heading


def test_text_can_be_searched_with_its_digits_and_letters(deck):
    question, answer, run = texts(deck)
    assert '(A-1): 3:4 -> office <img src=x onerror="hacked = 1">.' in question
    assert "θ" in question and "Degree: 3" in answer
    assert "step 0 of" in run and "Rate: 0.5" in run


def test_a_question_has_its_choices_and_not_its_answer(deck):
    question, answer, _ = texts(deck)
    assert all(each in question for each in ("Straight", "Cubic,", "<u>Wild</u>", "A.", "C."))
    assert not any(each in question for each in ("Marmalade", "Slide the", "0.35.", "degree 3"))
    assert all(each in answer for each in ("B. Cubic,", "Marmalade", "Slide the", "under 0.35."))


def test_notes_are_left_out(deck):
    assert not re.search("Whisper|ζ", " ".join(texts(deck)))


def test_the_outline_leads_to_each_page(deck):
    root = ElementTree.fromstring(poppler("pdftohtml", "-xml", "-i", "-stdout", deck))
    assert [(item.get("page"), item.text) for item in root.iter("item")] == [
        ("1", "1. A <b>line</b> & x²"),
        ("2", "1. A <b>line</b> & x²: the answer"),
        ("3", "2. Learning"),
    ]


def test_the_theme_can_be_dark(slides, lesson_file):
    page = poppler("pdftoppm", "-l", "1", "-r", "20", slides(lesson_file, ".pdf", "--theme=dark"))
    assert np.asarray(Image.open(io.BytesIO(page))).mean() < 60


@pytest.mark.parametrize(
    ("joint", "count", "pages"),
    [
        (" ", 54, 2),
        (" ", 170, None),
        ("\n- ", 30, None),
        (r" $\frac{1}{\frac{2}{3}}$ ", 38, None),
    ],
)
def test_the_longest_text_is_neither_cut_nor_overlaid(joint, count, pages, slides, tmp_path):
    keys = "text", "question", "answer", "try", "challenge"
    words = {key: [f"W{key[:2]}{n:03}" for n in range(count)] for key in keys}
    lines = [f"{key} = '''{joint.join(words[key])}'''" for key in keys]
    lines += ['goals = [["test-rmse", "<", 1]]', 'may-change = ["degree"]']
    lines += ['scene = { data = "sine", steps = 1 }']
    top = f'format = 2\ntitle = "{"Long " * 16}"\n[[step]]\ntitle = "{"Wide " * 16}"\n'
    (path := tmp_path / "long.toml").write_text(top + "\n".join(lines), encoding="utf-8")
    sheets = poppler("pdftotext", "-bbox", slides(path, ".pdf"), "-").decode().split("<page ")[1:]
    assert len(sheets) == pages if pages else len(sheets) >= 2
    found = set()
    for sheet in sheets:
        pattern = r'xMin="(\S+)" yMin="(\S+)" xMax="(\S+)" yMax="(\S+)">(W\w\w\d{3}|Long|step)<'
        boxes = [(word, *map(float, box)) for *box, word in re.findall(pattern, sheet)]
        found |= {word for word, *_ in boxes}
        assert all(x0 > 0 and x1 < 960 and y1 < 540 for _, x0, _, x1, y1 in boxes)
        assert all(y1 < 515 for word, *_, y1 in boxes if word != "Long")  # above the footer
        for a, b in combinations(boxes, 2):
            assert min(a[3], b[3]) - max(a[1], b[1]) < 1 or min(a[4], b[4]) - max(a[2], b[2]) < 1
    assert found >= {word for each in words.values() for word in each}
