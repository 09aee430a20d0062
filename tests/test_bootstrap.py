"""The set-up scripts, with the commands they run recorded and not run."""

import importlib
import os
import sys
import venv
from pathlib import Path
from types import SimpleNamespace

import pytest

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="system libraries are Linux's")


@pytest.fixture
def bootstrap(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent.parent / "scripts")
    return importlib.import_module("bootstrap")


@pytest.fixture
def shell(bootstrap, monkeypatch):
    """Records commands; those with a word in `failing` fail."""
    shell = SimpleNamespace(commands=[], failing=set())

    def call(command, **_):
        shell.commands.append(command)
        if "venv" in command:
            folder = Path(command[-1], "Scripts" if os.name == "nt" else "bin")
            folder.mkdir(parents=True, exist_ok=True)
            for name in ("python", "pip", "python.exe", "pip.exe"):
                (folder / name).touch()
        return int(bool(shell.failing.intersection(command)))

    monkeypatch.setattr(bootstrap.subprocess, "call", call)
    return shell


def installs(shell):
    return [command[-1].endswith("[dev]") for command in shell.commands if "pip" in command]


def test_installs_only_when_something_changed(bootstrap, shell, tmp_path):
    (tmp_path / "pyproject.toml").write_text("one")
    for dev in (False, False, True, True, False):
        assert bootstrap.prepare(dev, tmp_path).exists()
    assert installs(shell) == [False, True]
    (tmp_path / "pyproject.toml").write_text("two")
    bootstrap.prepare(False, tmp_path)
    assert installs(shell) == [False, True, False]
    assert sum("venv" in command for command in shell.commands) == 1


def test_a_failed_install_is_tried_again(bootstrap, shell, tmp_path):
    (tmp_path / "pyproject.toml").touch()
    shell.failing = {"pip"}
    with pytest.raises(SystemExit, match="Could not install"):
        bootstrap.prepare(False, tmp_path)
    shell.failing = set()
    bootstrap.prepare(False, tmp_path)
    assert len(installs(shell)) == 2


def test_a_failed_install_by_another_python_is_not_reused(bootstrap, shell, tmp_path):
    (tmp_path / "pyproject.toml").touch()
    shell.failing = {"pip"}
    with pytest.raises(SystemExit):
        bootstrap.prepare(False, tmp_path)
    shell.failing = {"-c"}  # its Python says that it is not this one
    bootstrap.prepare(False, tmp_path)
    assert sum("--clear" in command for command in shell.commands) == 2


def test_a_venv_knows_which_python_made_it(bootstrap, monkeypatch, tmp_path):
    venv.create(tmp_path, symlinks=os.name != "nt")
    python = bootstrap.python_in(tmp_path)
    assert not bootstrap.is_reusable(tmp_path)
    python.with_name("pip" + python.suffix).touch()
    assert bootstrap.is_reusable(tmp_path)
    monkeypatch.setattr(sys, "version", sys.version.replace("3.", "4.", 1))
    assert not bootstrap.is_reusable(tmp_path)


def test_it_installs_again_once_its_python_is_uninstalled(bootstrap, shell, monkeypatch, tmp_path):
    (tmp_path / "pyproject.toml").touch()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "base_prefix", str(tmp_path / "gone"))
        bootstrap.prepare(False, tmp_path)
    for _ in range(2):
        bootstrap.prepare(False, tmp_path)
    assert len(installs(shell)) == 2


def test_the_checkouts_path_reads_the_same_in_any_code_page(bootstrap, shell, tmp_path):
    root = tmp_path / "José"
    (packages := bootstrap.packages_in(root / ".venv")).mkdir(parents=True)
    (root / "pyproject.toml").touch()
    (file := packages / "_editable_impl_glmviz.pth").write_text(str(root), encoding="utf-8")
    bootstrap.prepare(False, root)
    assert (packages / file.read_text(encoding="cp1252")).samefile(root)


def test_set_up_keeps_off_standard_output(bootstrap, capfd):
    bootstrap.say("said")
    assert bootstrap.succeeds([sys.executable, "-c", "print('ran')"])
    out, err = capfd.readouterr()
    assert (out, err.split()) == ("", ["said", "ran"])


@linux_only
@pytest.mark.parametrize(
    ("user", "failing", "installed"),
    [(0, set(), True), (1000, set(), True), (1000, {"true"}, False)],
)
def test_missing_libraries(bootstrap, shell, monkeypatch, capsys, user, failing, installed):
    monkeypatch.setattr(bootstrap, "loads", lambda library: "cursor" not in library)
    monkeypatch.setattr(bootstrap, "has_font", lambda: False)
    monkeypatch.setattr(bootstrap.shutil, "which", lambda name: name in ("apt-get", "sudo"))
    monkeypatch.setattr(bootstrap.os, "geteuid", lambda: user)
    shell.failing = failing
    bootstrap.provide_qt_libraries()
    install = "apt-get install -y --no-install-recommends fonts-dejavu-core libxcb-cursor0"
    assert " ".join(shell.commands[-1]).endswith(install) == installed
    assert (f"sudo {install}" in capsys.readouterr().err) != installed


def test_nothing_is_installed_when_nothing_is_missing(bootstrap, shell, monkeypatch):
    monkeypatch.setattr(bootstrap, "loads", lambda library: True)
    monkeypatch.setattr(bootstrap, "has_font", lambda: True)
    bootstrap.provide_qt_libraries()
    assert shell.commands == []


@pytest.mark.parametrize(("failing", "code"), [(set(), 0), ({"mypy"}, 1), ({"pytest"}, 1)])
def test_every_check_runs_and_any_can_fail(bootstrap, shell, monkeypatch, failing, code):
    monkeypatch.setattr(bootstrap, "prepare", lambda dev: Path("python"))
    monkeypatch.setattr(bootstrap, "provide_qt_libraries", lambda: None)
    shell.failing = failing
    assert importlib.import_module("run_tests").main(["-k", "dates"]) == code
    assert len(shell.commands) == 5
    assert shell.commands[-1][-2:] == ["-k", "dates"]
