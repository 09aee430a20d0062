"""Choosing the window's language, and changing it with nothing lost."""

import sys

import pytest
from PySide6.QtCore import QLocale, QObject, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox
from shiboken6 import isValid

from glmviz.document.tools import BrushTool
from glmviz.files import scene_file
from glmviz.text.translation import reset_language
from glmviz.ui import languages
from tests.ui.editor.teacher import Teacher
from tests.ui.files.kit import answer, copies, dialogs, finish, launch, offer_in, start_typing
from tests.ui.screen import assert_screen_is_true
from tests.ui.student import kit as student
from tests.ui.user import LEFT, User

KOREAN, ENGLISH = "한국어", "English"
TITLES = {KOREAN: "파일(&F)", ENGLISH: "&File"}


def first_title(window):
    return window.menuBar().actions()[0].text()


def switch(user, name):
    """Through the toolbar's button. It returns the user of the window's new parts."""
    window = user.window
    button = window.toolbar.buttons[window.language_menu.menu.menuAction()]
    assert button.isVisible()
    (menu := button.defaultAction().menu()).popup(QPoint())
    [action] = (each for each in menu.actions() if each.text() == name)
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    window.activateWindow()
    window.settle()
    return User(window)


def checked(window):
    (menu := window.language_menu.menu).popup(QPoint())
    menu.hide()
    return [action.text() for action in menu.actions() if action.isChecked()]


@pytest.mark.parametrize(
    ("variable", "system", "code"),
    [
        ("", ["ko-KR", "en-US"], "ko"),
        ("", ["en-GB", "ko-KR"], "en"),
        ("", ["de-DE", "ko-Kore-KR", "en"], "ko"),
        ("", ["kok-IN"], "en"),
        ("", ["C"], "en"),
        ("fr:ko_KR.UTF-8", ["en-US"], "ko"),
    ],
)
def test_the_system_s_first_language_that_glmviz_has_is_taken(variable, system, code, monkeypatch):
    monkeypatch.setenv("LANGUAGE", variable)
    monkeypatch.setattr(QLocale, "uiLanguages", lambda _: system)
    assert languages.system_language() == code


def test_a_window_follows_the_system_unless_the_program_has_set_a_language(another, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ko")
    assert first_title(another()) == TITLES[ENGLISH]
    reset_language()
    assert first_title(window := another()) == TITLES[KOREAN]
    assert checked(window) == ["시스템 설정 따르기"]


def test_a_choice_is_remembered_until_the_system_is_followed_again(user, another):
    user = switch(user, KOREAN)
    reset_language()  # as at the next launch
    assert first_title(window := another()) == TITLES[KOREAN] and checked(window) == [KOREAN]
    switch(user, "시스템 설정 따르기")
    assert first_title(window) == TITLES[ENGLISH] and checked(window) == ["Follow the system"]


def test_the_menu_checks_a_language_that_was_given_and_does_not_remember_it(korean, user):
    assert checked(user.window) == [KOREAN] and languages.remembered_choice() == languages.SYSTEM


@pytest.mark.parametrize(("flags", "title"), [((), "파일(&F)"), (("--language", "en"), "&File")])
def test_the_command_follows_a_locale_that_is_not_installed(flags, title):
    script = """
        once_open(lambda window, _: (print(window.commands.file.title()), window.close()))
        main(sys.argv[1:])
    """
    locale = {"LANG": "ko_KR.UTF-8", "LC_ALL": None, "LC_MESSAGES": None, "LANGUAGE": None}
    locale = locale if sys.platform == "linux" else {"LANGUAGE": "ko"}
    assert finish(launch(script, *flags, **locale))[:2] == (0, f"{title}\n")


def test_show_follows_the_system_and_returns_what_was_edited_in_both_languages():
    script = """
        import glmviz
        from glmviz.text.translation import language
        def act(window, user):
            print(language())
            user.click(2, 30)
            window.language_menu.choices["en"].trigger()
            window.settle()
            print(window.commands.file.title(), window.file_menu.new_window.isEnabled())
            User(window).click(3, 40)
            window.language_menu.choices["ko"].trigger()
            window.settle()
            window.close()
        once_open(act)
        print(glmviz.show([0, 1, 4], [10, 20, 50]).x.round().tolist(), language())
    """
    code, output, errors = finish(launch(script, LANGUAGE="ko"))
    assert (code, output) == (0, "ko\n&File False\n[0.0, 1.0, 4.0, 2.0, 3.0] en\n"), errors
    assert not copies()


def test_qt_s_own_buttons_follow(user):
    user.click(0.1, 0.2)
    for name, cancel in ((KOREAN, "취소"), (ENGLISH, "Cancel")):
        user = switch(user, name)
        user.key("Ctrl+N")
        [box] = dialogs(user.window, QMessageBox)
        assert box.button(QMessageBox.StandardButton.Cancel).text() == cancel
        answer(user.window, "Cancel")


def test_the_scene_its_history_and_its_file_are_kept(user, tmp_path):
    window, path = user.window, tmp_path / "mine.glmviz"
    window.setGeometry(40, 50, 1100, 650)
    user.click(0.1, 0.2)
    window.save(path)
    for x in (0.3, 0.5, -0.4):
        user.click(x, x)
    user.open_view("residuals")
    user.key("Ctrl+Z", "Ctrl+A", "B", "]")
    scene, geometry, radius = user.scene, window.geometry(), user.canvas.tool_options.radius
    for name in (KOREAN, ENGLISH):
        user = switch(user, name)
        assert first_title(window) == TITLES[name] and window.geometry() == geometry
        assert user.scene == scene and len(user.document.selection) == 3
        assert window.windowTitle().startswith("mine") and window.isWindowModified()
        assert user.canvas.toolbox.chosen is BrushTool and user.canvas.tool_options.radius == radius
        assert window.views.cards["residuals"].isVisible()
        assert_screen_is_true(window)
        user.key("Ctrl+A")  # that dropped the selection
    user.key("Ctrl+Shift+Z")
    assert len(user.scene.points) == 4
    user.key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert len(user.scene.points) == 1 and not window.isWindowModified()
    user.key("Ctrl+Shift+Z", "Ctrl+S")
    assert not dialogs(window) and len(scene_file.load(path).points) == 2


def test_a_value_that_is_being_typed_is_kept(user):
    user.choose("basis", "Polynomial")
    start_typing(user, "degree", "7")
    assert switch(user, KOREAN).scene.model.degree == 7


def test_the_columns_of_the_table_can_still_be_chosen(user, tmp_path):
    (path := tmp_path / "table.csv").write_text("a,b,c\n1,2,3\n2,5,4\n3,4,8\n")
    user.window.opener.open_now(path)
    user = switch(user, KOREAN)
    user.window.file_menu.columns.trigger()
    [dialog] = dialogs(user.window)
    assert dialog.origin.source == path and user.window.file.tables == {path}
    QTest.keyClick(dialog, Qt.Key.Key_Escape)


def test_autosave_goes_on_with_its_one_copy(user, another):
    user.click(0.1, 0.2)
    assert user.window.autosave.write_now()
    before = copies()
    user = switch(user, KOREAN)
    assert copies() == before and not offer_in(user.window) and not offer_in(another())
    user.click(0.4, 0.4)
    assert user.window.autosave.write_now() and copies() == before
    assert len(scene_file.load(before[0]).points) == 2
    user.window.close()
    answer(user.window, "Discard")
    assert not copies()


def test_an_offer_of_abandoned_work_is_made_again_in_the_new_language(user, another):
    user.click(0.1, 0.2)
    user.window.autosave.end(keep=True)
    window = switch(User(another()), KOREAN).window
    offers = [bar for each in (window, user.window) if (bar := offer_in(each))]
    assert len(offers) == 1 and "종료되었습니다" in offers[0].label.text()


def test_a_window_with_a_question_open_changes_once_that_is_answered(user, another, qtbot):
    user.click(0.1, 0.2)
    user.key("Ctrl+N")
    switch(User(other := another()), KOREAN)
    assert (first_title(user.window), first_title(other)) == (TITLES[ENGLISH], TITLES[KOREAN])
    answer(user.window, "Cancel")
    qtbot.waitUntil(lambda: first_title(user.window) == TITLES[KOREAN])
    assert len(user.window.document.scene.points) == 1


def test_a_presenting_window_goes_on_presenting(user, another):
    geometry = user.window.geometry()
    user.key("F5")
    user.window.settle()
    scale = user.window.context.theme.scale
    switch(User(another()), KOREAN)
    (window := user.window).activateWindow()
    window.settle()
    assert window.isFullScreen() and window.context.theme.scale == scale > 1
    assert not (window.toolbar.isVisible() or window.menuBar().isVisible())
    User(window).key("Esc")
    window.settle()
    assert window.geometry() == geometry and window.menuBar().isVisible()


def test_a_lesson_keeps_its_page_its_answers_and_the_scene_behind_it(user):
    user.click(0.1, 0.2)
    student.do_everything(user)
    work, scene = student.work(user).settled(), user.scene
    for name in (KOREAN, ENGLISH):
        user = switch(user, name)
        assert user.window.lessons.page_index == student.CHALLENGE and user.scene == scene
        assert user.window.caption.isVisible() and student.work(user).met
    assert student.work(user).settled() == work
    user.key("Ctrl+Z")
    assert user.scene.model.degree != scene.model.degree
    user.key("Ctrl+L")
    assert len(user.scene.points) == 1 and user.window.isWindowModified()


def test_a_bundled_lesson_is_shown_in_the_new_language(user):
    user.window.lessons.open(next(iter(user.window.lessons.bundled)), page_index=1)
    english = student.said(user)
    user = switch(user, KOREAN)
    assert student.said(user) != english and not user.window.lessons.edits.drafts
    assert student.said(switch(user, ENGLISH)) == english


def test_the_editor_keeps_its_draft_and_its_history(user):
    teacher = Teacher(user)
    teacher.add("First")
    user.click(0.2, 0.3)
    teacher.add("Second")
    for name in (KOREAN, ENGLISH):
        teacher = Teacher(user := switch(user, name))
        assert teacher.titles == ["First", "Second"] and teacher.form.isVisible()
        assert teacher.editor.file.is_modified and not teacher.editor.recovery.isVisible()
    user.key("Ctrl+Z", "Ctrl+Z")
    assert teacher.titles == ["First"]


def test_the_old_parts_go_and_a_program_s_own_stay(user):
    window, own = user.window, QTimer(user.window)
    user = switch(switch(user, KOREAN), ENGLISH)
    before = len(window.findChildren(QObject)), len(window.actions())
    switch(switch(user, KOREAN), ENGLISH)
    assert (len(window.findChildren(QObject)), len(window.actions())) == before
    assert own.parent() is window and not (isValid(user.canvas) or isValid(user.document))
