"""However a table reaches the window, it gets the fit that `glmviz fit` prints."""

import json

import pytest
from numpy.testing import assert_allclose
from PySide6.QtGui import QGuiApplication

import glmviz
from glmviz.cli import main
from glmviz.ui import application
from glmviz.ui.dialogs.table_dialog import TableDialog
from tests.ui.files.kit import dialogs, drop, pick_file, press

TABLES = {
    "line": "a,y\n1,2.5\n2,3.5\n3,6\n4,6.5\n",
    "s-curve": "a,y\n1,0\n2,0\n3,1\n4,0\n5,1\n6,1\n",
    "softmax": "a,b,y\n" + "".join(f"{i % 5},{i * i % 7},{'uvw'[i % 3]}\n" for i in range(18)),
}


def by_command_line(user, path, monkeypatch):
    monkeypatch.setattr(application, "run", lambda new, *_: user.window.opener.load(new, None))
    assert main([str(path)]) == 0


def by_show(user, path, monkeypatch):
    def edit_scene(scene):
        user.document.reset(scene)
        return scene

    monkeypatch.setattr(application, "edit_scene", edit_scene)
    frame = pytest.importorskip("pandas").read_csv(path)
    glmviz.show(frame.drop(columns="y"), frame["y"])


def by_open_window(user, path, _):
    user.window.opener.open_now(path)


def by_opening(user, path, _):
    user.key("Ctrl+O")
    pick_file(user.window, path)


def by_dropping(user, path, _):
    drop(user.window, path)


def by_pasting(user, path, _):
    QGuiApplication.clipboard().setText(path.read_text())
    user.key("Ctrl+V")


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize(
    "bring", [by_command_line, by_show, by_open_window, by_opening, by_dropping, by_pasting]
)
def test_the_window_shows_the_command_lines_fit(user, tmp_path, monkeypatch, capsys, name, bring):
    (path := tmp_path / "table.csv").write_text(TABLES[name])
    assert main(["fit", str(path), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    bring(user, path, monkeypatch)
    for dialog in dialogs(user.window, TableDialog):
        press(dialog.ok, user.window)
    user.window.settle()
    assert printed["status"] == "ok"
    assert_allclose(
        user.window.context.state.snapshot.fit.data_weights, printed["weights"], 1e-6, 1e-9
    )
