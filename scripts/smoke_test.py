#!/usr/bin/env python3
"""Try the built app: its commands, and then its window. It needs a display.

Give the path of the program, or nothing for the one that `build_app.py` left in dist/.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from bootstrap import ROOT

BUILT = {"darwin": "glmviz.app/Contents/MacOS/glmviz", "win32": "glmviz/glmviz.exe"}
ROWS = [(x, 3 + 2 * x) for x in range(12)]
_SCHEMAS = "http://schemas.openxmlformats.org"


def write_workbook(path: Path) -> None:
    """The least that is an .xlsx file, so that this script needs no library."""
    main = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
    relations = f"{_SCHEMAS}/officeDocument/2006/relationships"
    rows = "".join(f"<row><c><v>{x}</v></c><c><v>{y}</v></c></row>" for x, y in ROWS)

    def link(kind: str, target: str) -> str:
        return (
            f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
            f'<Relationship Id="a" Type="{relations}/{kind}" Target="{target}"/></Relationships>'
        )

    with zipfile.ZipFile(path, "w") as book:
        book.writestr("_rels/.rels", link("officeDocument", "xl/workbook.xml"))
        book.writestr("xl/_rels/workbook.xml.rels", link("worksheet", "sheet.xml"))
        book.writestr(
            "xl/workbook.xml",
            f'<workbook {main} xmlns:r="{relations}">'
            '<sheets><sheet name="line" sheetId="1" r:id="a"/></sheets></workbook>',
        )
        book.writestr(
            "xl/sheet.xml", f"<worksheet {main}><sheetData>{rows}</sheetData></worksheet>"
        )


class App:
    """The program, run in a folder of its own, which also takes its settings and autosaves."""

    def __init__(self, program: Path, folder: Path) -> None:
        self.program, self.folder = program, folder

    def run(self, *arguments: object, code: int = 0) -> str:
        print("glmviz", *map(ascii, map(str, arguments)), flush=True)
        done = subprocess.run(
            [self.program, *map(str, arguments)],
            cwd=self.folder,
            env=os.environ | {"XDG_DATA_HOME": str(self.folder)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=300,
        )
        assert done.returncode == code, f"It exited with {done.returncode}:\n{done.stderr}"
        assert "Traceback" not in done.stderr, done.stderr
        return done.stderr if code else done.stdout

    def check_line(self, name: str) -> dict:
        fit = json.loads(self.run("fit", name, "--model", "linear", "--json"))
        assert [round(weight, 6) for weight in fit["weights"]] == [3, 2], fit
        return fit


def check_tables(app: App) -> None:
    app.check_line("line.xlsx")
    with zipfile.ZipFile(app.folder / "damaged.xlsx", "w") as book:
        book.writestr("xl/workbook.xml", "<")
    assert "not a readable" in app.run("fit", "damaged.xlsx", code=2)
    lines = ["하루에 공부한 시간,기말 시험에서 받은 점수", *(f"{x},{y}" for x, y in ROWS)]
    (app.folder / "excel.csv").write_text("\n".join(lines), encoding="cp949")
    assert app.check_line("excel.csv")["terms"][1] == "하루에 공부한 시간"


def check_exports(app: App, language: str) -> None:
    for arguments, name, start in (
        (["render", "line.xlsx"], "line.pdf", b"%PDF"),
        (["render", "--data", "iris", "--view", "scores"], "scores.png", b"\x89PNG"),
        (["render", "--data", "two-irises", "--steps", 3], "run.gif", b"GIF8"),
        (["slides", "lesson.glmlesson"], "slides.pdf", b"%PDF"),
        (["slides", "step-to-sigmoid"], "slides.html", b"<!"),
    ):
        app.run(*arguments, "--output", name, "--language", language)
        assert (app.folder / name).read_bytes().startswith(start), name


def main(arguments: list[str]) -> None:
    built = ROOT / "dist" / BUILT.get(sys.platform, "glmviz/glmviz")
    program = Path(arguments[0]).absolute() if arguments else built
    if not program.is_file():
        sys.exit(f"There is no {program}. Run scripts/build_app.py first.")
    languages = sorted(path.parent.name for path in ROOT.glob("assets/languages/*/messages.mo"))
    with tempfile.TemporaryDirectory(prefix="José 수업 ") as folder:
        app = App(program, Path(folder))
        write_workbook(app.folder / "line.xlsx")
        shutil.copy(min(ROOT.glob("assets/lessons/*.toml")), app.folder / "lesson.glmlesson")
        check_tables(app)
        check_exports(app, "ko")  # which needs all that English does, and more fonts
        print(app.run("--run-script", ROOT / "packaging" / "smoke.py", ROOT, *languages), end="")
        app.check_line("line.mat")  # which that wrote
    print("The app works.")


if __name__ == "__main__":
    main(sys.argv[1:])
