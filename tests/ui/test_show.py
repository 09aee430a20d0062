"""`glmviz.show`, from a script and from IPython."""

import sys

import pytest

from glmviz.files import scene_file
from glmviz.ui.files.copies import data_folder
from tests.ui.files.kit import finish, launch

TWICE = """
    import gc, signal, glmviz
    from PySide6.QtWidgets import QApplication
    def state():
        handlers = sys.excepthook, signal.getsignal(signal.SIGINT)
        return *handlers, gc.isenabled(), sys.getswitchinterval()
    before = state()
    def edit_and_close(window, user):
        while sys.getswitchinterval() == before[-1]:  # until a worker has started
            QTest.qWait(10)
        user.click(2, 30)
        window.close()
    once_open(edit_and_close)
    x, y = glmviz.show([0, 1, 4], [10, 20, 50])
    print(x.round().tolist(), y.round().tolist())
    once_open(lambda window, user: (user.drag((0, 0), (0, 2)), window.close()))
    x, y = glmviz.show([[0, 0], [4, 4], [4, 0]], ["cat", "dog", "dog"])
    print((x.round() + 0).tolist(), y.tolist())
    print(state() == before, application.open_windows())
"""
EDITED = [
    "[0.0, 1.0, 4.0, 2.0] [10.0, 20.0, 50.0, 30.0]",
    "[[0.0, 2.0], [4.0, 4.0], [4.0, 0.0]] ['cat', 'dog', 'dog']",
    "True []",
]


@pytest.mark.parametrize("host", ["script", "IPython"])
def test_show_gives_back_the_edited_points_twice_in_a_row(host, tmp_path):
    if host == "IPython":
        pytest.importorskip("IPython")
    command = ("-c",) if host == "script" else ("-m", "IPython", "--no-banner", "-c")
    code, out, errors = finish(launch(TWICE, command=command, IPYTHONDIR=str(tmp_path)))
    assert (code, out.splitlines()[-3:]) == (0, EDITED), errors
    assert not list(data_folder().glob("autosave/*"))


def test_show_gives_back_the_work_and_not_a_lesson():
    script = """
        import glmviz
        from glmviz.scene.scene import Scene
        once_open(lambda window, user: (window.document.begin_temporary(Scene()), window.close()))
        print(glmviz.show([0, 1], [2, 3]).y)
    """
    assert finish(launch(script))[:2] == (0, "[2. 3.]\n")


@pytest.mark.skipif(sys.platform == "win32", reason="it signals itself")
def test_an_interrupt_reaches_the_caller_and_the_edits_are_autosaved():
    script = """
        import glmviz, signal
        once_open(lambda window, user: (user.click(0.5, 2.5), signal.raise_signal(signal.SIGINT)))
        try:
            glmviz.show([0, 1], [2, 3])
        except KeyboardInterrupt:
            print("interrupted", application.open_windows())
    """
    assert finish(launch(script))[:2] == (0, "interrupted []\n")
    [copy] = data_folder().glob("autosave/*.glmviz")
    assert len(scene_file.load(copy).points) == 3
