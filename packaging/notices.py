"""Writes the licences of everything in the app to one text file."""

import json
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution, packages_distributions, version
from pathlib import Path

from app import HERE, VERSION

from glmviz.resources import NOTICES

TEXTS = HERE / "licences"  # those that no wheel supplies
COVERED_BY_TEXTS = {"PySide6_Essentials", "shiboken6", "latex2mathml"}
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|credits", re.IGNORECASE)
_RULE = "=" * 100
_INTRODUCTION = """\
glmviz {version} is under the MIT licence. It comes with the software, fonts, icons and data below,
each under its own terms. The gallery's data sets from R are under the GNU GPL 3. They are separate
files, in glmviz/assets/gallery, and are their own source.

This app uses Qt and Qt for Python (PySide6 and Shiboken) {qt}, unmodified, under the GNU Lesser
General Public License 3. They are copyright The Qt Company Ltd. and other contributors. That
licence is below as LGPL-3.0, and the GNU GPL 3 that it extends is below as
assets/gallery/LICENSE-GPL-3.0.

Their source code is at
    https://download.qt.io/archive/qt/
    https://download.qt.io/official_releases/QtForPython/

They are shared libraries, in the app's folders PySide6 and shiboken6. You may replace them with
any compatible version, and may reverse engineer the app to debug such a change. On macOS, sign the
app again afterwards: codesign --force --deep --sign - glmviz.app
glmviz's own source is in the app's folder glmviz.
"""


def _licences_of(package: Distribution) -> Iterator[tuple[str, str]]:
    """The title and text of each licence that a package's wheel holds."""
    title = f"{package.name} {package.version}"
    for file in sorted(package.files, key=lambda file: ".dist-info" not in file.parts[0]):
        is_code = file.suffix in (".py", ".pyc", ".pyi")
        if _LICENCE_FILE.search(file.name) and not is_code:
            name = re.sub(r"^.*\.dist-info/(licenses/)?", "", file.as_posix())
            yield f"{title}: {name}", file.locate().read_text(encoding="utf-8", errors="replace")
        elif file.name.endswith(".cyclonedx.json"):  # the Rust crates that are compiled into it
            crates = json.loads(file.read_binary())["components"]
            yield f"{title}: its components", "\n".join(map(_describe_crate, crates))


def _describe_crate(crate: dict) -> str:
    licences = ", ".join(each.get("expression", "") for each in crate.get("licenses", []))
    return f"{crate['name']} {crate['version']} ({licences}) {crate.get('author', '')}".strip()


def _python_licence() -> Path:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    for path in (path for folder in folders for path in folder.glob("LICENSE*.txt")):
        return path
    sys.exit(f"Python's LICENSE.txt is not in {folders[0]} or {folders[1]}.")


def sections(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The licences that cover these modules and files."""
    owners = packages_distributions()
    tops = {re.split(r"[./\\]", name)[0] for name in names}
    packages = {package for top in tops for package in owners.get(top, [])}
    for name in ["glmviz", *sorted(packages - {"glmviz"}, key=str.lower)]:
        found = list(_licences_of(distribution(name)))
        if not found and name not in COVERED_BY_TEXTS:
            sys.exit(f"{name} comes with no licence. Put it in {TEXTS}, and in COVERED_BY_TEXTS.")
        yield from found
    yield f"Python {sys.version.split()[0]}", _python_licence().read_text(encoding="utf-8")
    for path in sorted(TEXTS.glob("*.txt")):
        yield path.stem, path.read_text(encoding="utf-8")


def write(folder: Path, names: Iterable[str]) -> Path:
    parts = [_INTRODUCTION.format(version=VERSION, qt=version("PySide6_Essentials"))]
    titles: dict[tuple[str, str], str] = {}
    for title, text in sections(names):  # a wheel may hold a licence twice
        titles.setdefault((title.split()[0], text), title)
    parts += [f"{_RULE}\n{title}\n{_RULE}\n\n{text}" for (_, text), title in titles.items()]
    (path := folder / NOTICES.name).write_text("\n\n".join(parts), encoding="utf-8")
    return path
