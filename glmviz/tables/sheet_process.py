"""The process that `workbook.py` starts: a workbook comes in, and one sheet goes out as text.

The text is followed by a NUL and a JSON answer. Importing glmviz here would only slow the start.
"""

import io
import json
import sys
from datetime import timedelta
from itertools import islice
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)


def spell(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # A stored 1.234 is not in doubt, so it must not look like a thousand and more.
        return text + "0" if text[-4:-3] == "." and 1 <= abs(cell) < 1000 else text
    if isinstance(cell, timedelta):  # as hours, where Python would write "1 day, 2:00:00"
        minutes, seconds = divmod(abs(cell).total_seconds(), 60)
        sign = "-" if cell < timedelta(0) else ""
        return f"{sign}{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}"
    text = str(cell).replace("\0", "")
    if '"' in text or not text.isprintable():
        return '"' + text.replace('"', '""') + '"'
    return text


def holds_table(sheet: CalamineSheet) -> bool:
    """Whether a sheet has rows of numbers, unlike a cover or a page of notes."""
    if sheet.width < 2:
        return False
    rows = islice(sheet.iter_rows(), 200)
    return sum(any(isinstance(cell, int | float) for cell in row) for row in rows) > 2


def write_sheet(request: dict[str, Any]) -> dict[str, Any]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    tabs = [tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
    names = [tab.name for tab in tabs]
    name = request["sheet"]
    if name is None:
        shown = [tab.name for tab in tabs if tab.visible == SheetVisibleEnum.Visible] or names
        name = shown[0]
        if len(shown) > 1:
            tables = (n for n in shown if holds_table(book.get_sheet_by_name(n)))
            name = next(tables, None) or max(shown, key=lambda n: book.get_sheet_by_name(n).height)
    elif name not in names:
        return {"fault": "sheet", "sheets": names}
    sheet = book.get_sheet_by_name(name)
    if sheet.height * sheet.width > request["cells"]:
        return {"fault": "cells"}
    size = 0
    for row in sheet.iter_rows() if sheet.height else ():
        size += sys.stdout.buffer.write(("\t".join(map(spell, row)) + "\n").encode())
        if size > request["size"]:
            return {"fault": "size"}
    return {"sheets": names, "sheet": name}


def main() -> None:
    request = json.loads(sys.argv[1])
    try:
        answer = write_sheet(request)
    except CalamineError as error:
        answer = {"fault": "cells" if "limit" in str(error) else "unreadable"}
    sys.stdout.buffer.write(b"\0" + json.dumps(answer).encode())


if __name__ == "__main__":
    main()
