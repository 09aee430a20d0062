import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# Tests run side by side, and the oracles' BLAS threads would slow them all.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_configure(config):
    """Between tests too, the preferences and autosaves are not the user's own."""
    folder = TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = folder.name


@pytest.fixture(scope="session")
def qapp_args():
    """A large screen and a small one, unless GLMVIZ_TEST_PLATFORM names a real one, such as xcb."""
    # Qt would split an absolute path at a drive's colon.
    screens = os.path.relpath(Path(__file__).with_name("screens.json"))
    platform = os.environ.get("GLMVIZ_TEST_PLATFORM", f"offscreen:configfile={screens}")
    return ["glmviz", "-platform", platform]


@pytest.fixture(scope="session", autouse=True)
def application(qapp):
    """Made first, or a test that renders a picture would make one with the default screen."""


@pytest.fixture(autouse=True)
def own_folders(tmp_path_factory, monkeypatch):
    """Each test has its own preferences and autosaves, and so has any process that it starts."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    if qt := sys.modules.get("PySide6.QtCore"):  # which reads the environment only once
        settings = qt.QSettings
        settings.setPath(settings.Format.IniFormat, settings.Scope.UserScope, str(home / "config"))


def _set_language(code):
    from glmviz.text.translation import set_language  # only now, since glmviz loads BLAS

    set_language(code)


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """On a Korean machine too, here and in any process that a test starts."""
    monkeypatch.setenv("LANGUAGE", "en")
    _set_language("en")
    yield
    _set_language("en")


@pytest.fixture
def korean(english):
    """List it before any fixture that makes a window."""
    _set_language("ko")


@pytest.fixture
def answer(run):
    """The JSON of `glmviz fit`, through the test module's own `run` fixture."""

    def answer(line):
        code, output, errors = run(f"fit {line} --json")
        assert (code, errors) == (0, "")
        return json.loads(output, parse_constant=pytest.fail)

    return answer
