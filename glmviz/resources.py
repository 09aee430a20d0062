"""Where things are, in a checkout, an installed package and the built app."""

import sys
from pathlib import Path

_PACKAGE = Path(__file__).parent

# A wheel holds them inside the package; a checkout holds them beside it.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"


IS_FROZEN = hasattr(sys, "frozen")  # it is the built app, so `sys.executable` is not Python
NOTICES = _PACKAGE.parent / "LICENCES.txt"  # of all that the built app holds


def script_runner() -> list[str]:
    """The command that runs a script with glmviz's libraries. See `packaging/launcher.py`."""
    return [sys.executable, *(["--run-script"] if IS_FROZEN else ["-P", "-Wignore"])]


def fallback_fonts() -> list[Path]:
    """The fonts for letters that the interface font and the maths font lack."""
    return sorted((ASSETS / "fonts").glob("*.ttf"))
