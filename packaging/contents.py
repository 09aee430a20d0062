"""What the app must hold that PyInstaller cannot find, and what it finds that the app can spare."""

import re
from importlib.metadata import distribution
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

import glmviz
from glmviz.resources import ASSETS
from glmviz.text.translation import language_codes

PACKAGE = Path(glmviz.__file__).parent
UNUSED_MODULES = [
    *("PySide6.QtNetwork", "PySide6.QtDBus", "PySide6.QtUiTools"),
    *("PIL._avif", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk"),
    *("scipy.stats", "scipy.integrate", "scipy.interpolate", "scipy.ndimage", "scipy.signal"),
    *("ssl", "_ssl", "_hashlib", "_bz2", "_lzma", "_uuid", "readline", "curses", "sqlite3"),
    *("tkinter", "setuptools", "pkg_resources", "_distutils_hack"),
]
# Qt's xcb plugin needs these, and a Linux desktop may lack them. It has every other library, and
# its own copies suit its drivers, fonts and themes.
LINUX_LIBRARIES = ["libxcb-*", "libxkbcommon*"]
_UNUSED_FILES = re.compile(
    r"/plugins/(egldeviceintegrations|generic|networkinformation|tls|xcbglintegrations)/"
    r"|/plugins/imageformats/(?!(lib)?q(svg|jpeg)\.)"
    r"|/plugins/platforms/(lib)?q(direct2d|eglfs|linuxfb|minimal|vkkhrdisplay|vnc)"
    r"|Qt6?(EglFS|Network|Pdf|Qml|Quick|VirtualKeyboard)|qtvirtualkeyboard|opengl32sw",
    re.IGNORECASE,
)


def modules() -> list[str]:
    """Those that are imported by name, as views and fonts' tables are, or by compiled code."""
    files = (path.relative_to(PACKAGE.parent) for path in PACKAGE.rglob("*.py"))
    names = [".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in files]
    return [*names, *collect_submodules("chardet"), *collect_submodules("fontTools.ttLib.tables")]


def data() -> list[tuple[str, str]]:
    """Files, each with its folder in the app."""
    files = [(str(ASSETS), "glmviz/assets")]
    for package in ("chardet", "latex2mathml", "ziafont", "ziamath"):
        files += collect_data_files(package)
    for name in ("glmviz", "latex2mathml"):  # each asks for its own version
        (file,) = (file for file in distribution(name).files if file.name == "METADATA")
        files.append((str(file.locate()), str(file.parent)))
    return files


def is_needed(name: str) -> bool:
    """Whether to keep the file that has this path in the app."""
    path = Path(name)
    if path.suffix == ".qm":  # Qt's own words, such as those of a file dialog
        return path.stem in [f"qtbase_{code}" for code in language_codes()]
    return not _UNUSED_FILES.search(path.as_posix())
