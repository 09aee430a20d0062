"""Windows: an installer for one user, made by NSIS from `installer.nsi`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from app import BUILD, FILE_TYPES, FROZEN, HERE, VERSION, in_each_language, package_path
from PySide6.QtCore import QLocale

from glmviz.resources import NOTICES
from glmviz.text import tr_noop

STILL_OPEN = tr_noop("glmviz is open. Close it, and try again.")


def resources() -> dict[str, object]:
    """The program's icon, and the name and version that Explorer shows."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")[:3]), 0)
    texts = {"FileDescription": "glmviz", "ProductName": "glmviz", "ProductVersion": VERSION}
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in texts.items()])
    english_in_unicode = info.VarFileInfo([info.VarStruct("Translation", [0x409, 0x4B0])])
    kids = [info.StringFileInfo([table]), english_in_unicode]
    version = info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), kids)
    return {"icon": str(BUILD / "icon.ico"), "version": version}


def _quoted(text: object) -> str:
    return '"' + str(text).replace('"', '$\\"') + '"'


def definitions(app: Path, installer: Path) -> str:
    """What `installer.nsi` includes: the paths, and macros for the file types and languages."""
    values = {"VERSION": VERSION, "APP": app, "ICON": BUILD / "icon.ico", "INSTALLER": installer}
    lines = [f"!define {name} {_quoted(value)}" for name, value in values.items()]
    lines += ["!macro EACH_FILE_TYPE ACTION"]
    lines += [f"!insertmacro ${{ACTION}} {kind.suffix} {kind.name}" for kind in FILE_TYPES]
    lines += ["!macroend", "!macro LANGUAGES"]
    messages = {"still_open": STILL_OPEN} | {kind.name: kind.description for kind in FILE_TYPES}
    for code in in_each_language(STILL_OPEN):
        language = QLocale.languageToString(QLocale(code).language())
        lines += [f'!if /FileExists "${{NSISDIR}}/Contrib/Language files/{language}.nlf"']
        lines += [f'!insertmacro MUI_LANGUAGE "{language}"']
        for name, message in messages.items():
            text = _quoted(in_each_language(message)[code].replace("$", "$$"))
            lines += [f"LangString {name} ${{LANG_{language.upper()}}} {text}"]
        lines += ["!endif"]
    return "\n".join([*lines, "!macroend", ""])


def pack() -> Path:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")  # which is not put on PATH
    makensis = shutil.which("makensis") or shutil.which("makensis", path=usual)
    if makensis is None:
        sys.exit(f"The app is in {FROZEN}. Its installer needs NSIS: winget install NSIS.NSIS")
    shutil.copy(BUILD / NOTICES.name, FROZEN)
    installer, header = package_path("windows", "-setup.exe"), BUILD / "definitions.nsh"
    header.write_text(definitions(FROZEN, installer), encoding="utf-8-sig")
    command = [makensis, "-V2", "-WX", f"-DDEFINITIONS={header}", HERE / "installer.nsi"]
    subprocess.run(command, check=True)
    return installer
