"""Presenting, and the caption layout of a lesson."""

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from glmviz import lessons
from glmviz.document.tools import BrushTool, PenTool, PointTool
from glmviz.lessons.changes import CHANGES
from glmviz.lessons.prose import MAX_TEXT
from glmviz.lessons.setups import CONTROLS
from glmviz.scene.settings import in_use
from glmviz.ui.lessons.passage import Passage, lay_out_passage
from glmviz.ui.menus.help_menu import shortcuts
from tests.ui.user import LEFT, pixels

SIZES = [(960, 540), (1366, 768), (1920, 1080)]


def present(user, size=(1366, 768)):
    """As on a screen of this size."""
    user.key("F5")
    user.window.settle()
    user.window.setWindowState(Qt.WindowState.WindowNoState)
    user.window.settle()
    user.window.resize(*size)
    user.window.settle()


def parts_shown(user):
    window = user.window
    window.settle()
    parts = {"menus": window.menuBar(), "toolbar": window.toolbar, "status": window.status}
    parts["inspector"] = window.inspector
    return {name for name, part in parts.items() if part.isVisible()}


def place_of(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def is_whole(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


def assert_caption_is_whole(user, where):
    caption, theme = user.window.caption, user.window.context.theme
    assert caption.verticalScrollBar().maximum() == 0, where
    assert not caption.left.geometry().intersects(caption.right.geometry()), where
    for column in (caption.left, caption.right):
        assert is_whole(column), where
        for block, rect in column.laid_out():
            assert rect.bottom() <= column.height() + 0.5, where
            if isinstance(block, Passage):
                assert lay_out_passage(block, theme, rect.width()).size.width() <= rect.width() + 1
                assert block.size * theme.scale >= 12, where
    if caption.button.isVisible():
        assert is_whole(caption.button), where
        texts = [rect for block, rect in caption.right.laid_out() if isinstance(block, Passage)]
        assert caption.button.y() >= caption.right.y() + texts[-1].bottom(), where
    assert all(is_whole(each) for each in caption.response.choices if each.isVisible()), where


@pytest.mark.parametrize(
    ("size", "is_presenting"), [*((size, True) for size in SIZES), ((1366, 740), False)]
)
def test_every_page_fits_and_leaves_the_plots_most_of_the_screen(user, size, is_presenting):
    assert_every_page_fits(user, size, is_presenting)


def test_every_page_fits_the_smallest_screen_in_korean(korean, user):
    assert_every_page_fits(user, SIZES[0], is_presenting=True)
    assert user.window.lessons.lesson.title == "여러 입력과 고정 기저의 한계"


def assert_every_page_fits(user, size, is_presenting):
    window, course = user.window, user.window.lessons
    present(user, size) if is_presenting else window.resize(*size)
    for entry in lessons.catalogue():
        course.open(entry.name)
        for at, page in enumerate(course.lesson.pages):
            before = window.stage.size()
            course.show_page(at)
            state, where = user.state, (entry.name, page.step.title, page.is_answer)
            assert window.size().toTuple() == size, where
            assert_caption_is_whole(user, where)
            assert window.stage.height() > (0.57 if size[1] >= 768 else 0.5) * size[1], where
            assert not page.is_answer or window.stage.size() == before, where
            for card in map(window.views.cards.get, state.scene.look.views):
                assert card.isVisible() and card.view.applies(state), where
            strip = window.footer.strip
            shown = {name: each for name, each in strip.controls.items() if each.isVisible()}
            allowed = () if page.is_pending else page.step.may_change
            named = {CONTROLS.get(name) for name in page.setup.controls} - {None}
            # A challenge may allow a setting that applies only after another has been changed.
            offered = {CONTROLS.get(CHANGES[name].control) for name in allowed}
            assert set(shown) == named | (offered & in_use(state.scene).keys()), where
            for control in shown.values():
                parts = (part for part in control.findChildren(QWidget) if part.isVisible())
                assert all(
                    each.visibleRegion().boundingRect().width() in (0, each.width())
                    for each in parts
                ), where
                assert is_whole(control), where


@pytest.mark.parametrize("size", SIZES)
def test_the_longest_text_that_a_lesson_may_have_can_be_read_to_its_end(user, tmp_path, size):
    text = ("Words and $x^2$ again. " * 99)[: MAX_TEXT - 4].rpartition(".")[0]
    passages = "".join(f"{key} = '{text}'\n" for key in ("text", "question", "answer", "try"))
    step = f"[[step]]\ntitle = '{'Wide ' * 16}'\n{passages}scene.data = 'sine'\n"
    (path := tmp_path / "long.toml").write_text(f"format = 2\ntitle = '{'W' * 80}'\n{step * 15}")
    present(user, size)
    user.window.lessons.open(path)
    user.key("PgDown")
    user.window.settle()
    caption = user.window.caption
    assert user.window.size().toTuple() == size and user.window.stage.height() > size[1] / 2
    caption.setFocus()
    user.key(*["Down"] * 60)
    for column in (caption.left, caption.right):
        assert column.laid_out()[-1][1].bottom() <= column.height() + 0.5
        assert place_of(column).bottom() <= place_of(caption).bottom()


def test_a_tall_formula_comes_to_rest_at_any_height(user, tmp_path):
    rows = r" \\ ".join([r"a + b + c + d + e + f + g + h + i + j + k &= \frac{l}{m}"] * 3)
    formula = rf"$$\begin{{array}}{{rl}}{rows}\end{{array}}$$"
    step = f"[[step]]\ntitle = 'Rows'\nscene.data = 'line'\ntext = '{formula * 2}'"
    (path := tmp_path / "tall.toml").write_text(f"format = 2\ntitle = 'Tall'\n{step}")
    user.window.lessons.open(path)
    caption, bars, places = user.window.caption, set(), {}
    for height in (*range(440, 1000, 8), *range(992, 439, -8)):
        user.window.resize(1280, height)
        user.window.settle()
        bars.add(caption.verticalScrollBar().isVisible())
        place = caption.geometry(), caption.left.geometry()
        assert places.setdefault(height, place) == place and user.window.height() == height
    assert bars == {True, False}


def test_presenting_fits_a_small_projector_with_a_view_open_and_a_rule_playing(user):
    user.generate("sine")
    user.key("Ctrl+2", "L")
    present(user, SIZES[0])
    user.key("Space")
    window = user.window
    window.settle()
    assert window.player.is_playing and window.size().toTuple() == SIZES[0]
    assert all(map(is_whole, (*window.stage.shown, window.playback_bar, window.footer)))
    assert len(window.stage.shown) == 2 and user.canvas.width() > user.canvas.height() > 200


def test_the_scale_follows_the_size_of_the_window(user):
    present(user)
    scales = []
    for size in (*SIZES, SIZES[0]):
        user.window.resize(*size)
        user.window.settle()
        assert user.window.size().toTuple() == size
        scales.append(user.window.context.theme.scale)
    assert scales == [1, 1.25, 1.75, 1]


def test_one_key_brings_back_every_control_and_puts_them_away(user):
    everything, window = parts_shown(user), user.window
    user.key("I")
    assert parts_shown(user) == everything and len(everything) == 4
    window.lessons.open("perceptron-update")
    assert parts_shown(user) == everything - {"inspector"}
    user.key("I")
    assert parts_shown(user) == everything
    present(user)
    header = window.stage.header.height()
    assert not parts_shown(user)
    user.push(window.footer.all_controls)
    assert parts_shown(user) == everything and window.stage.header.height() > header
    assert window.size().toTuple() == (1366, 768)
    user.choose("kind", "Logistic regression")
    assert user.state.model.kind == "logistic" and window.lessons.lesson
    user.key("I")
    assert not parts_shown(user) and window.stage.header.height() == header
    user.key("Esc", "Ctrl+L")
    assert parts_shown(user) == everything and not window.footer.isVisible()


def test_the_footer_has_the_tools_without_a_lesson_and_the_pen_within_one(user):
    user.generate("blobs")
    present(user)
    footer, toolbox = user.window.footer, user.canvas.toolbox
    user.push(footer.tools[BrushTool])
    assert toolbox.chosen is BrushTool and footer.classes.isVisible()
    user.push(footer.tools[PointTool])
    user.window.lessons.open("softmax")
    assert [tool for tool, button in footer.tools.items() if button.isVisible()] == [PenTool]
    user.push(footer.tools[PenTool])
    user.drag((0, 0), (0.2, 0.3), (0.5, 0.1))
    assert len(user.scene.annotations) == 1
    user.push(footer.tools[PenTool])
    assert toolbox.chosen is PointTool
    user.key("Ctrl+L")
    user.push(footer.stop)
    assert not user.window.presenting.is_on


@pytest.mark.parametrize("way_back", ["PgDown", "Esc", "Space", "Tab", ".", "Ctrl+L", "click"])
def test_a_full_stop_blanks_the_screen_and_anything_only_brings_it_back(user, way_back):
    window = user.window
    window.lessons.open("one-rule")
    user.key(".")
    assert pixels(window.grab()).any()  # not unless presenting
    present(user)
    scene, before = user.scene, pixels(window.grab())
    user.key(".")
    window.resize(window.width(), window.height() + 2)
    assert not pixels(window.grab()).any()
    window.resize(window.width(), window.height() - 2)
    if way_back == "click":
        QTest.mouseClick(window.windowHandle(), LEFT, pos=QPoint(400, 200))
    else:
        user.key(way_back)
    window.settle()
    assert user.scene is scene and window.presenting.is_on and not window.player.is_playing
    assert pixels(window.grab()).mean() == pytest.approx(before.mean(), abs=0.5)
    user.key("PgDown")
    assert window.lessons.page_index == 1


def test_the_list_of_shortcuts_has_the_lecturers_keys(user):
    listed = {pair for pairs in shortcuts(user.window.commands).values() for pair in pairs}
    assert listed >= {
        ("I", "All controls"),
        (".", "Blank the screen"),
        ("Ctrl+Shift+L", "Continue from this scene"),
    }
