"""The web page, as Chromium shows it."""

import base64
import io
import os
import re

import numpy as np
import pytest
from PIL import Image

from glmviz import lessons
from glmviz.analysis.snapshot import solve
from glmviz.scene import choices
from glmviz.text import number
from glmviz.ui.export.slides import images, web
from glmviz.ui.export.slides.markup import element
from tests.browser import CHROMIUM, Browser

PHONE, DESKTOP = (360, 740), (1366, 768)
DEGREE, RUN, RATE = "#step-1-answer-slider-0", "#step-2-slider-0", "#step-2-slider-1"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if not CHROMIUM and "CI" not in os.environ:
        pytest.skip("needs Chromium")
    yield (browser := Browser(tmp_path_factory.mktemp("profile")))
    browser.close()


@pytest.fixture(scope="module")
def deck(slides, lesson_file):
    return slides(lesson_file, ".html")


def text_of(browser, selector="body"):
    return " ".join(" ".join(browser.each(selector, "e.innerText")).split())


def pictures(browser, step):
    return browser.each(f"#step-{step} .card img", "e.src")


def assert_is_sound(browser, width):
    """It fits the screen, has raised no error, and has asked for nothing but itself."""
    browser.value("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert browser.value("document.documentElement.scrollWidth") <= width
    images = browser.each(".card img", "[e.naturalWidth / e.clientWidth, e.alt]")
    assert images and all(density >= 2 and len(alt) > 15 for density, alt in images)
    assert browser.seen("Log.entryAdded") == browser.seen("Runtime.exceptionThrown") == []
    _, *urls = (each["request"]["url"] for each in browser.seen("Network.requestWillBeSent"))
    assert all(url.startswith("data:") for url in urls)


@pytest.mark.parametrize("size", [PHONE, (800, 1000), DESKTOP])
def test_it_fits_the_screen_and_fetches_nothing(size, browser, deck):
    browser.open(deck, size)
    assert_is_sound(browser, size[0])
    assert (
        min(browser.each(".text p:not(.place), li", "parseFloat(getComputedStyle(e).fontSize)"))
        >= 15
    )


def test_a_lessons_text_and_names_stay_text(browser, deck):
    browser.open(deck)
    assert browser.value("typeof hacked") == "undefined"
    assert browser.value("document.title") == "Fits </title><script>hacked = 1</script>"
    assert '<img src=x onerror="hacked = 1">' in text_of(browser)
    assert browser.value("document.querySelectorAll('u, i, h2 b, script').length") == 1
    assert browser.each("strong, em", "e.innerText") == ["bold", "slanted"]
    assert len(browser.each("ul li", "1")) == 2
    assert "Whisper" not in (source := deck.read_text(encoding="utf-8")) and "ζ" not in source


def test_the_policy_refuses_any_other_script(browser, deck, tmp_path):
    tampered = deck.read_bytes().replace(b"</body>", b"<script>hacked = 1</script></body>")
    (path := tmp_path / "tampered.html").write_bytes(tampered)
    browser.open(path)
    assert browser.value("typeof hacked") == "undefined"
    assert b"default-src &#x27;none&#x27;" in tampered


def test_formulae_are_drawn_and_can_be_read_out(browser, deck):
    browser.open(deck)
    assert browser.each("main h2 math msup", "e.textContent") == ["x2"]
    assert len(browser.each("math mtable mtr", "1")) == 2
    assert min(browser.each("h2 svg.maths", "e.getBBox().width")) > 500  # half an em
    assert min(browser.each("img.maths", "e.naturalWidth")) > 0


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_an_answer_is_behind_a_click(size, browser, deck):
    browser.open(deck, size)
    hidden, (before,) = (
        ("Marmalade", "B. Cubic", "Slide the degree", "under 0.35"),
        pictures(browser, 1),
    )
    assert "<u>Wild</u>" in text_of(browser)
    assert not any(each in text_of(browser) for each in hidden)
    browser.click("summary")
    assert all(each in text_of(browser) for each in hidden)
    *kept, after = pictures(browser, 1)
    assert after != before and kept == [before] * (size == PHONE)


def test_the_keyboard_reveals_and_scrubs_to_the_true_fit(browser, deck, lesson_file):
    browser.open(deck)
    for key in ("Tab", "Tab", "Tab", "Enter", "Tab"):  # past the two links
        browser.press(key)
    opening, seen = pictures(browser, 1), set()
    scene = lessons.find(lesson_file).steps[0].revealed.scene
    for degree in (4, 5, 6):
        browser.press("ArrowRight")
        assert browser.each(DEGREE, "e.ariaValueText") == [str(degree)]
        assert text_of(browser, "#step-1 output") == str(degree)
        rmse = solve(choices.set_model(scene, degree=degree)).shown.train.rmse
        header = text_of(browser, "#step-1 .header")
        assert f"degree {degree} " in header and f"RMSE {number(rmse)}" in header
        seen.update(pictures(browser, 1))
    assert len(seen - {*opening}) == 3
    for _ in range(3):
        browser.press("ArrowLeft")
    assert pictures(browser, 1) == opening


def test_a_finger_scrubs_a_run_and_the_slider_stays_still(browser, deck, lesson_file):
    browser.open(deck, PHONE)
    length = solve(lessons.find(lesson_file).steps[1].scene).trace.length
    top = "e.getBoundingClientRect().top + scrollY"
    before, place, screen = pictures(browser, 2), browser.each(".rule", top), browser.screenshot()
    browser.swipe(RUN, 0.03, 0.99)
    assert text_of(browser, "#step-2 output") == f"step {length} of {length} 0.5"
    assert pictures(browser, 2)[0] != before[0] and browser.screenshot() != screen
    assert browser.each(".rule", top) == place
    browser.click(RATE, 0.99)  # a frame varies one slider, so the other goes back
    assert text_of(browser, "#step-2 output").startswith("step 0 of")


def test_a_frame_shows_its_steps_arithmetic(browser, deck):
    browser.open(deck)
    browser.click(RUN, 0.0)
    browser.press("ArrowRight")
    (rule,) = browser.each(".rule > :not([hidden]) [role=img]", "e.ariaLabel")
    assert "(0.7, −0.2) + 0.5" in rule and rule.endswith("(−0.3, 0.6) = (0.55, 0.1)")


def test_frames_stop_at_the_budget_and_span_the_range(slides, lesson_file, deck, monkeypatch):
    limit = deck.stat().st_size * 2 // 3
    monkeypatch.setattr(web, "MAX_BYTES", limit)
    source = slides(lesson_file, ".html").read_text(encoding="utf-8")
    assert 0.8 * limit < len(source.encode()) < limit + 20_000
    degrees = re.findall(r"&quot;(\d+)&quot;\]", re.search('data-stops="(.*?)"', source)[1])
    assert {"0", "3", "10", "20"} <= {*degrees} and len(degrees) < 21


def test_a_picture_keeps_its_colours(deck):
    (url, *_) = re.findall(r'base64,([^"]+)" alt="[^"]', deck.read_text(encoding="utf-8"))
    pixels = np.asarray(Image.open(io.BytesIO(base64.b64decode(url))), int)
    assert pixels[0, 0].min() >= 254
    assert (np.abs(pixels - [0x2F, 0x5B, 0xEA]).max(axis=2) < 16).sum() > 1000  # the curve


@pytest.mark.parametrize("name", [entry.name for entry in lessons.catalogue()])
def test_a_bundled_lesson_leaves_room_for_frames_under_5_mb(name, browser, slides, monkeypatch):
    """Only the frames that ignore the budget are drawn, since the rest take long."""
    budget = web.MAX_BYTES
    monkeypatch.setattr(web, "MAX_BYTES", 0)
    path = slides(name, ".html")
    assert path.stat().st_size < 0.7 * budget < 0.7 * 5e6
    browser.open(path, PHONE)
    assert_is_sound(browser, PHONE[0])
    assert len(browser.each("h2", "1")) == len(lessons.find(name).steps)


@pytest.mark.parametrize(
    ("picture", "value", "words"),
    [("product", "2", "= 2, set by hand"), ("derivation", "2", "Line 2 of")],
)
def test_what_the_mouse_sets_in_a_view_gets_a_slider(
    picture, value, words, browser, slides, tmp_path
):
    options = f'{{ family-show = "{picture}" }}'
    scene = f'data = "sine", views = ["family"], stage = "family", options = {options}'
    lines = [
        "format = 2",
        'title = "a"',
        "[[step]]",
        'title = "b"',
        'text = "c"',
        f"scene = {{ {scene} }}",
    ]
    (path := tmp_path / "lesson.toml").write_text("\n".join(lines))
    browser.open(slides(path, ".html"))
    browser.click("input", 0.0)
    for _ in range(25):
        if text_of(browser, "output") != value:
            browser.press("ArrowRight")
    assert words in browser.each(".card img", "e.alt")[0]


def test_compressing_ahead_changes_no_picture(slides, lesson_file, deck, monkeypatch):
    monkeypatch.setattr(web, "AHEAD", 0)
    monkeypatch.setattr(images, "THREADS", 1)
    assert slides(lesson_file, ".html").read_bytes() == deck.read_bytes()


def test_no_text_is_taken_for_an_images_placeholder(qapp):
    with images.Images() as own:
        page = element("img", src=own.placeholder("data:,"), alt="<0>") + element("p", '"<0>"')
    assert own.embedded_in(page).count(b"data:,") == 1
