"""Finds where a table's data stop: at totals, at remarks, or at the header of another table."""

import re

from glmviz.tables.cells import is_missing, is_value
from glmviz.tables.layout import Layout
from glmviz.tables.rows import Row, filled, is_comment

LONGEST_FOOTER = 50  # rows


def _in_any_case(*words: str) -> frozenset[str]:
    return frozenset(case(word) for word in words for case in (str, str.lower, str.upper))


SUBTOTALS = _in_any_case("Subtotal", "Sub-total", "Zwischensumme", "Sous-total", "소계")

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


def subtotal_labels(rows: list[Row]) -> frozenset[str]:
    """The usual words, and a spreadsheet's `East Total` under rows that start with `East`."""
    firsts = {row[0] for row in rows if row}
    ending = (first for first in firsts if first.endswith((" Total", " Ergebnis", " 요약")))
    return SUBTOTALS | {first for first in ending if first.rpartition(" ")[0] in firsts}


def footer_start(rows: list[Row], layout: Layout, delimiter: str) -> int:
    """Where the totals and remarks under the data begin. None of `rows` is blank."""
    end = len(rows)
    if not layout.typed:
        return end
    for i in reversed(range(max(end - LONGEST_FOOTER, 0), end)):
        row = rows[i]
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
    return end


def _is_remark(row: Row, label: str, layout: Layout, delimiter: str) -> bool:
    if is_missing(label) or any(map(is_value, row[:1] if delimiter == " " else row)):
        return False
    if delimiter == " ":
        return len(row) != len(layout.headings) and 0 in layout.typed
    return filled(row) == 1 and (0 in layout.typed or len(row) == 1 or ":" in label)


def _typed_cells(row: Row, layout: Layout) -> Row:
    return [row[j].strip() if j < len(row) else "" for j in layout.typed]


def _holds_data(row: Row, layout: Layout) -> bool:
    return 2 * sum(map(is_value, _typed_cells(row, layout))) > len(layout.typed)


def second_table_start(rows: list[Row], layout: Layout) -> int:
    """Where, after a blank row, other headings stand over more numbers; or else the end."""
    if len(layout.typed) < 2:
        return len(rows)
    own = set(_typed_cells(layout.headings, layout))
    for blank in (i for i, row in enumerate(rows) if not any(row)):
        heading = None
        for row in filter(any, rows[blank + 1 : blank + 6]):
            cells = _typed_cells(row, layout)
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
