"""Finds where a table's data stop: at totals, at remarks, or at the header of another table."""

import re

from glmviz.tables.cells import is_missing, is_value
from glmviz.tables.layout import Layout
from glmviz.tables.rows import Row, filled_length, is_comment

_MAX_FOOTER_ROWS = 50
_SUBTOTALS = {
    case(word)
    for word in ("Subtotal", "Sub-total", "Zwischensumme", "Sous-total", "소계")
    for case in (str, str.lower, str.upper)
}
_TOTALS = (
    r"(sub-?)?totals?|totale|totaal|totalt|total (général|general|geral|générale)|sum|summa|summe"
    r"|somme|somma|suma|(ins)?gesamt(summe|ergebnis)?|zusammen|i alt|yhteensä|razem"
    r"|ogółem|celkem|spolu|összesen|ukupno|skupaj|kokku|(genel )?toplam|jumlah|tổng( cộng| số)?"
    r"|σύνολο|итого|всего|разом|усього|всього|общо|укупно|סה\"כ|المجموع|الإجمالي|รวม|कुल"
    r"|([합총소] *)?계|총 *합계?|[合総總总小] *[計计]|[計计]|[総總总][数數和]"
)
_MEANS = (
    r"mean|average|avg\.?|median|mittelwert|durchschnitt|moyenne|promedio|média|gemiddelde"
    r"|średnia|průměr|среднее|평 *균|平均[値值]?"
)
TOTAL_LABEL, MEAN_LABEL = (
    rf"(?i:((grand|class|column|overall|sample) )?({words})( ?\(.*\))? ?:?)"
    for words in (_TOTALS, _MEANS)
)
# Only under a summary: by themselves, SD is South Dakota and Max is a pupil.
_STATISTIC = r"(?i)(s\.?[de]\.?m?|st\w*\.? ?(dev|err)\w*\.?|std|var\w*|min\w*|max\w*|n|count):?"


def subtotal_labels(rows: list[Row]) -> set[str]:
    """The first cells that mark a subtotal: the usual words, and `East Total` under `East`."""
    firsts = {row[0] for row in rows if row}
    ending = (first for first in firsts if first.endswith((" Total", " Ergebnis", " 요약")))
    return _SUBTOTALS | {first for first in ending if first.rpartition(" ")[0] in firsts}


def footer_start(rows: list[Row], layout: Layout, delimiter: str) -> int:
    """Where the totals and remarks under the data begin."""
    filled = [i for i, row in enumerate(rows) if filled_length(row)]
    end = len(filled)
    for i in reversed(range(max(end - _MAX_FOOTER_ROWS, 0), end) if layout.value_columns else ()):
        row = rows[filled[i]]
        column, label = next((j, cell.strip()) for j, cell in enumerate(row) if cell.strip())
        if re.fullmatch(f"{TOTAL_LABEL}|{MEAN_LABEL}", label):
            # A class may be called "average", but then other rows are in it too.
            if sum(other[column : column + 1] == [row[column]] for other in rows) > 1:
                break
            end = i
        elif end == i + 1 and _is_remark(row, label, layout, delimiter):
            end = i
        elif not re.fullmatch(_STATISTIC, label) and _holds_data(row, layout):
            break
    return [*filled, len(rows)][end]


def _is_remark(row: Row, label: str, layout: Layout, delimiter: str) -> bool:
    if is_missing(label) or any(map(is_value, row[:1] if delimiter == " " else row)):
        return False
    if delimiter == " ":
        return len(row) != len(layout.headings) and 0 in layout.value_columns
    return filled_length(row) == 1 and (0 in layout.value_columns or len(row) == 1 or ":" in label)


def _value_cells(row: Row, layout: Layout) -> Row:
    return [row[j].strip() if j < len(row) else "" for j in layout.value_columns]


def _holds_data(row: Row, layout: Layout) -> bool:
    return 2 * sum(map(is_value, _value_cells(row, layout))) > len(layout.value_columns)


def second_table_start(rows: list[Row], layout: Layout) -> int:
    """Where, after a blank row, other headings stand over more numbers; or else the end."""
    if len(layout.value_columns) < 2 or all(map(any, rows)):
        return len(rows)
    own = set(_value_cells(layout.headings, layout))
    for blank in (i for i, row in enumerate(rows) if not any(row)):
        heading = None
        for row in filter(any, rows[blank + 1 : blank + 6]):
            cells = _value_cells(row, layout)
            if any(map(is_value, cells)):
                if heading and _holds_data(row, layout):
                    return blank
                break
            if set(cells) == own:  # the same table goes on
                break
            are_names = len(set(cells)) == len(cells) and not any(map(is_missing, cells))
            if are_names and not is_comment(row, True):
                heading = row
    return len(rows)
