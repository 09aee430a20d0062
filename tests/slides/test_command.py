import os
import subprocess
import sys

import pytest

from glmviz.cli import main


def test_it_needs_no_display_and_says_nothing(tmp_path):
    ways = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "QT_LOGGING_RULES")
    bare = {name: value for name, value in os.environ.items() if name not in ways}
    command = [sys.executable, "-m", "glmviz", "slides", "overfitting", "--output"]
    done = subprocess.run([*command, tmp_path / "a.PDF"], env=bare, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert (tmp_path / "a.PDF").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("lesson", "output", "cause"),
    [
        ("overfitting", "old.pptx", ".pdf or .html"),
        ("overfitting", "absent/deck.pdf", "Cannot write"),
        ("nope", "old.pdf", "there is no lesson called 'nope'"),
        ("absent.toml", "old.pdf", "absent.toml"),
        ("broken.toml", "old.html", "cannot typeset"),
        ("lesson.pdf", "lesson.pdf", "would replace the lesson"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_lost(
    lesson, output, cause, lesson_file, tmp_path, capsys, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    files = dict.fromkeys(("old.pdf", "old.html", "old.pptx"), b"old")
    files["lesson.pdf"] = lesson_file.read_bytes()
    files["broken.toml"] = lesson_file.read_bytes().replace(b"x_1", rb"\nosuch")
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    assert main(["slides", lesson, "--output", output]) == 2
    assert cause in capsys.readouterr().err
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == files
