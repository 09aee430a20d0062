"""Each platform's package, round a shell script in place of the frozen app.

`scripts/smoke_test.py` tries the app itself.
"""

import importlib
import os
import plistlib
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest


def needs(*programs):
    is_able = sys.platform == "linux" and (all(map(shutil.which, programs)) or "CI" in os.environ)
    return pytest.mark.skipif(not is_able, reason=f"needs Linux with {', '.join(programs)}")


@pytest.fixture
def load(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent.parent / "packaging")
    return importlib.import_module


@pytest.fixture
def frozen(tmp_path):
    (folder := tmp_path / "unpacked").mkdir()
    (folder / "glmviz").write_text('#!/bin/sh\nprintf %s "$1" >"$1.new"; mv "$1.new" "$1.opened"\n')
    (folder / "glmviz").chmod(0o755)
    return folder


def run(*command):
    return subprocess.check_output(command, text=True, stderr=subprocess.STDOUT)


@needs("gio", "update-mime-database", "desktop-file-validate")
def test_linux_opens_scenes_and_lessons_until_it_is_uninstalled(
    load, frozen, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_DATA_HOME", str(data := tmp_path / 'José\'s "$HOME" & \\ more'))
    (autosave := data / "glmviz" / "autosave").mkdir(parents=True)
    load("linux").add_desktop_files(frozen)
    run(frozen / "install.sh")
    shutil.rmtree(frozen)
    run(data / "glmviz-app" / "install.sh")  # over itself
    assert run("desktop-file-validate", data / "applications" / "glmviz.desktop") == ""

    def kind_of(name):
        (tmp_path / name).write_text('title = "A"\n')
        return run("gio", "info", "-a", "standard::content-type", tmp_path / name).split()[-1]

    assert "glmviz" not in kind_of("settings.toml")
    for name in ("3주 수업.glmlesson", "a.glmviz"):
        assert "glmviz.desktop" in run("gio", "mime", kind_of(name)).splitlines()[0]
    run("gio", "launch", data / "applications" / "glmviz.desktop", tmp_path / "3주 수업.glmlesson")
    for _ in range(600):
        if (opened := tmp_path / "3주 수업.glmlesson.opened").exists():
            break
        time.sleep(0.05)
    assert opened.read_text() == str(tmp_path / "3주 수업.glmlesson")

    run(data / "glmviz-app" / "install.sh", "--uninstall")
    assert "glmviz" not in kind_of("a.glmviz")
    assert list(data.rglob("*glmviz*")) == [autosave.parent] and autosave.exists()


def test_macos_declares_each_document_type_and_language(load, monkeypatch):
    monkeypatch.setenv("MACOSX_DEPLOYMENT_TARGET", "13.0")
    info = plistlib.loads(plistlib.dumps(load("macos").info_plist()))
    suffixes = {
        each["UTTypeIdentifier"]: each["UTTypeTagSpecification"]["public.filename-extension"]
        for each in info["UTExportedTypeDeclarations"]
    }
    opened = [suffixes[each["LSItemContentTypes"][0]] for each in info["CFBundleDocumentTypes"]]
    assert opened == [["glmviz"], ["glmlesson"]]
    assert {"en", "ko"} <= set(info["CFBundleLocalizations"])


@needs("makensis")
def test_the_windows_installer_compiles_in_each_language(load, frozen, tmp_path, monkeypatch):
    windows, build = load("windows"), load("build")
    for module in (windows, build):
        monkeypatch.setattr(module, "BUILD", tmp_path)
    monkeypatch.setattr(windows, "FROZEN", frozen)
    monkeypatch.setattr(load("app"), "DIST", tmp_path)
    (tmp_path / "LICENCES.txt").touch()
    build.write_icons()
    installer = windows.pack().read_bytes()
    assert installer.startswith(b"MZ") and b'level="asInvoker"' in installer
    assert '{LANG_KOREAN} "glmviz 수업"' in (tmp_path / "definitions.nsh").read_text()


def test_the_notices_have_the_licence_of_each_bundled_library_and_no_other(load, tmp_path):
    names = ["numpy.linalg", "PySide6/Qt/lib/libQt6Core.so.6", "python_calamine\\a.pyd", "os"]
    text = load("notices").write(tmp_path, names).read_text(encoding="utf-8")
    for words in ("NumPy Developers", "GNU LESSER GENERAL PUBLIC", "python-calamine", "Python 3."):
        assert words in text
    assert "\nscipy " not in text
