"""Linux: an archive, with a desktop entry, MIME types and a script that installs them."""

import shutil
import tarfile
from pathlib import Path
from xml.etree import ElementTree

from app import BUILD, FILE_TYPES, FROZEN, HERE, SUMMARY, in_each_language, package_path

from glmviz.resources import ASSETS, NOTICES
from glmviz.text.translation import ENGLISH


def desktop_entry() -> str:
    """`install.sh` puts the program's full path in `Exec`."""
    summaries = in_each_language(SUMMARY)
    keys = {
        "Type": "Application",
        "Name": "glmviz",
        "Comment": summaries.pop(ENGLISH),
        **{f"Comment[{code}]": text for code, text in summaries.items()},
        "Icon": "glmviz",
        "Terminal": "false",
        "Categories": "Education;Math;",
        "MimeType": "".join(f"{kind.mime_type};" for kind in FILE_TYPES),
        "StartupWMClass": "glmviz",
        "Exec": "glmviz %f",
    }
    return "[Desktop Entry]\n" + "".join(f"{key}={value}\n" for key, value in keys.items())


def mime_types() -> bytes:
    add = ElementTree.SubElement
    root = ElementTree.Element(
        "mime-info", xmlns="http://www.freedesktop.org/standards/shared-mime-info"
    )
    for kind in FILE_TYPES:
        element = add(root, "mime-type", type=kind.mime_type)
        for code, text in in_each_language(kind.description).items():
            add(element, "comment", {} if code == ENGLISH else {"xml:lang": code}).text = text
        add(element, "icon", name="glmviz")
        add(element, "glob", pattern=f"*{kind.suffix}")
    ElementTree.indent(root)
    return ElementTree.tostring(root, "utf-8", xml_declaration=True)


def add_desktop_files(folder: Path) -> None:
    (folder / "glmviz.desktop").write_text(desktop_entry(), encoding="utf-8")
    (folder / "glmviz.xml").write_bytes(mime_types())
    shutil.copy(ASSETS / "icon.svg", folder / "glmviz.svg")
    shutil.copy(HERE / "install.sh", folder)
    (folder / "install.sh").chmod(0o755)


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def pack() -> Path:
    add_desktop_files(FROZEN)
    shutil.copy(BUILD / NOTICES.name, FROZEN)
    with tarfile.open(path := package_path("linux", ".tar.xz"), "w:xz", preset=2) as archive:
        archive.add(FROZEN, FROZEN.name, filter=_without_owner)
    return path
