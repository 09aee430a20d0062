"""The command line's window, in a process of its own."""

import sys

import pytest
from PySide6.QtCore import QSize

from glmviz.ui import open_window, settings
from glmviz.ui.files.copies import data_folder
from tests.ui.files.kit import finish, launch

linux = pytest.mark.skipif(sys.platform != "linux", reason="it moves folders and displays by name")


def test_a_recurring_fault_is_one_message_and_one_log_entry_and_the_work_is_kept():
    script = """
        from glmviz.ui.files.copies import data_folder
        def act(window, user):
            window.document.changed.connect(lambda: 1 / 0)
            for x in (0.1, 0.3, 0.5):
                user.click(x, 0.2)
                QTest.qWait(1)
                boxes = [box for box in window.findChildren(QMessageBox) if box.isVisible()]
                kept = any(data_folder().glob("autosave/*.glmviz"))
                print([box.text()[:51] for box in boxes], kept)
                [box.close() for box in boxes]
            window.close_guard.is_enabled = False
            window.close()
        once_open(act)
        sys.exit(main([]))
    """
    code, out, _ = finish(launch(script))
    told = "['Something went wrong in glmviz. Your work is kept.\\n'] True"
    assert (code, out.splitlines()) == (0, [told, "[] True", "[] True"])
    assert (data_folder() / "errors.log").read_text().count("ZeroDivisionError") == 1


def test_open_window_leaves_the_hook_alone(user):
    hook = sys.excepthook
    open_window().close()
    assert sys.excepthook is hook


def test_closing_while_everything_is_busy_exits_cleanly(tmp_path):
    (table := tmp_path / "long.csv").write_text("d,y\n" + "13/01/2024,2\n" * 500_000)
    script = """
        from pathlib import Path
        from glmviz.scene import generators
        def act(window, user):
            scene = generators.redraw(user.scene, user.scene.source.replace(size=300_000))
            window.document.edit(scene.replace(model=scene.model.replace(degree=8)), "Edit")
            window.opener.open(Path(sys.argv[1]))
            print(window.controller.scheduler.is_busy, window.opener.queue.is_busy)
            window.close_guard.is_enabled = False
            window.close()
        once_open(act)
        sys.exit(main(["--data", "spiral"]))
    """
    code, out, errors = finish(launch(script, table))
    assert (code, out, "Traceback" in errors) == (0, "True True\n", False)


@linux
def test_the_command_line_remembers_the_layout_and_open_window_does_not(user):
    script = """
        def act(window, user):
            print(window.height(), *user.scene.look.views)
            window.resize(window.width(), 650)
            window.document.set_look(views=("weights", "points"))
            window.close()
        once_open(act)
        sys.exit(main([]))
    """
    assert finish(launch(script))[:2] == (0, "720\n")
    assert finish(launch(script))[:2] == (0, "650 weights points\n")
    assert settings.remembered_views() == ("weights", "points")
    fresh = open_window()
    assert (fresh.size(), fresh.document.scene.look.views) == (QSize(1280, 720), ())
    fresh.close()


@linux
@pytest.mark.parametrize(
    ("display", "platform", "cause"),
    [
        (None, None, "no display"),
        (None, "xcb", "no display"),
        ("gone", None, "cannot"),
        (None, "nonesuch", "Qt cannot open a window"),
    ],
)
def test_with_no_display_it_says_so_and_exits_2(display, platform, cause, tmp_path):
    display = display and str(tmp_path / display)
    around = {"DISPLAY": display, "QT_QPA_PLATFORM": platform, "WAYLAND_DISPLAY": None}
    code, _, errors = finish(launch("sys.exit(main([]))", **around))
    assert code == 2
    assert cause in errors
    assert "glmviz fit" in errors


def test_a_script_that_raises_ends_at_once():
    code, _, errors = finish(launch("once_open(lambda *_: 1 / 0); main([])"))
    assert code == 1 and "ZeroDivisionError" in errors
