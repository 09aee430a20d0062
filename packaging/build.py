"""Freezes the installed glmviz and packs it for this platform. `scripts/build_app.py` runs this."""

import sys

import linux
import macos
import windows
from app import BUILD, DIST, HERE
from PIL import ImageQt
from PySide6.QtGui import QImageReader

from glmviz.resources import ASSETS

MAX_BYTES = 100_000_000
PACKERS = {"linux": linux.pack, "darwin": macos.pack, "win32": windows.pack}


def write_icons() -> None:
    BUILD.mkdir(exist_ok=True)
    reader = QImageReader(str(ASSETS / "icon.svg"))
    reader.setScaledSize(reader.size() * 4)
    picture = ImageQt.fromqimage(reader.read())
    picture.save(BUILD / "icon.ico")
    picture.save(BUILD / "icon.icns")


def main() -> None:
    from PyInstaller.__main__ import run

    write_icons()
    folders = ["--workpath", str(BUILD), "--distpath", str(DIST)]
    options = ["--noconfirm", "--clean", "--log-level", "WARN"]
    run([str(HERE / "glmviz.spec"), *folders, *options])
    package = PACKERS[sys.platform]()
    size = package.stat().st_size
    print(f"{package} ({size / 1e6:.1f} MB)")
    if size >= MAX_BYTES:
        sys.exit(f"It must be under {MAX_BYTES / 1e6:.0f} MB. See what a new library has brought.")


if __name__ == "__main__":
    main()
