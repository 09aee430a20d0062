"""Running with no console, into a pipe that has closed, or on a file that Excel holds."""

import errno
import io
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from glmviz.cli import commands, main
from glmviz.text.wrapping import WORD_JOINER

IN_USE = "it is open in another program, such as Excel"


@pytest.mark.parametrize(
    ("line", "code"),
    [("--help", 0), ("lessons", 0), ("fit --data cars --json", 0), ("fit missing.csv", 2)],
)
@pytest.mark.parametrize("closes_errors", [False, True])
def test_a_closed_pipe_changes_nothing_else(line, code, closes_errors):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "glmviz", *line.split()]
    errors = writer if closes_errors else subprocess.PIPE
    done = subprocess.run(command, stdout=writer, stderr=errors, text=True, check=False)
    os.close(writer)
    assert done.returncode == code
    assert len((done.stderr or "").splitlines()) == (code == 2 and not closes_errors)


@pytest.mark.parametrize(("number", "code"), [(errno.EINVAL, 0), (errno.ENOSPC, 2)])
def test_windows_has_its_own_closed_pipe_and_a_full_disk_is_an_error(
    monkeypatch, capsys, number, code
):
    class Failing(io.StringIO):
        def flush(self):
            raise OSError(number, os.strerror(number))

    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Failing())
        assert main(["lessons"]) == code
    assert ("No space left" in capsys.readouterr().err) == bool(code)


@pytest.fixture
def double_click(monkeypatch):
    """Runs a command with no console. Returns its status, and the text of any dialog."""

    def run(*arguments):
        texts, timer = [], QTimer(interval=0)

        def answer():
            if box := QApplication.activeModalWidget():
                texts.append(box.text().replace(WORD_JOINER, ""))
                QTest.keyClick(box, "\r")

        timer.timeout.connect(answer)
        timer.start()
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", None)
            patch.setattr(sys, "stderr", None)
            code = main([*map(str, arguments)])
        timer.stop()
        return code, "".join(texts)

    return run


@pytest.mark.parametrize("name", ["<b>.glmviz", "bad.toml", "missing.xlsx"])
def test_a_file_that_cannot_be_opened_gets_a_dialog(double_click, tmp_path, name):
    if name.startswith("bad"):
        (tmp_path / name).write_bytes(b"\0nonsense")
    code, text = double_click(tmp_path / name)
    assert (code, text.splitlines()[0]) == (2, "glmviz cannot start.")
    assert name in text


def test_the_dialog_is_in_the_chosen_language(double_click):
    _, text = double_click("--language", "ko", "missing.glmviz")
    assert text.startswith("glmviz를 시작할 수 없습니다.")
    assert "파일이나 폴더가 없습니다" in text


def test_a_crash_at_the_start_gets_a_dialog_and_a_log(double_click, monkeypatch):
    monkeypatch.setitem(commands.COMMANDS, "", lambda _: 1 / 0)
    code, text = double_click()
    assert (code, "ZeroDivisionError" in text) == (1, True)
    assert "Traceback" in Path(text.rpartition("The details are in ")[2]).read_text("utf-8")


def test_other_commands_never_wait_on_a_dialog(double_click, tmp_path):
    assert double_click("fit", "--data", "cars", "--save", tmp_path / "cars.glmviz") == (0, "")
    assert (tmp_path / "cars.glmviz").exists()
    assert double_click("fit", "missing.csv") == (2, "")


@contextmanager
def held_by_excel(path, monkeypatch):
    """A real lock on Windows. Elsewhere, the refusal and the file that a network drive shows."""
    if sys.platform == "win32":
        import _winapi

        handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, 0, 0, 3, 0, 0)
        yield
        _winapi.CloseHandle(handle)
        return
    path.with_name(f"~${path.name}").touch()
    with refusing(path, monkeypatch):
        yield


@contextmanager
def refusing(path, monkeypatch):
    def guarded(function):
        def call(*arguments, **named):
            if any(isinstance(each, Path) and each == path for each in arguments):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            return function(*arguments, **named)

        return call

    with monkeypatch.context() as patch:
        for name in ("open", "replace"):
            patch.setattr(Path, name, guarded(getattr(Path, name)))
        yield


@pytest.mark.parametrize(
    "line",
    [
        "fit held.csv",
        "fit held.xlsx",
        "fit held.glmviz",
        "fit --lesson held.toml",
        "fit --data cars --save held.glmviz",
        "render --data cars --output held.pdf",
    ],
)
def test_a_file_in_use_is_named_as_that_and_kept(tmp_path, monkeypatch, capsys, line):
    *arguments, name = line.split()
    (path := tmp_path.resolve() / name).write_text("x,y\n1,2\n")
    with held_by_excel(path, monkeypatch):
        assert main([*arguments, str(path)]) == 2
    assert f"{name}: {IN_USE}" in capsys.readouterr().err
    assert path.read_text() == "x,y\n1,2\n"


def test_a_private_file_is_not_blamed_on_excel(tmp_path, monkeypatch, capsys):
    (path := tmp_path / "private.csv").write_text("x,y\n1,2\n")
    with refusing(path, monkeypatch):
        assert main(["fit", str(path)]) == 2
    assert "private.csv: Permission denied" in capsys.readouterr().err
