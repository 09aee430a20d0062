"""The folder of the bundled assets."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

# A wheel holds them inside the package; a checkout holds them beside it.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"


def fallback_fonts() -> list[Path]:
    """The fonts for letters that the interface font and the maths font lack."""
    return sorted((ASSETS / "fonts").glob("*.ttf"))
