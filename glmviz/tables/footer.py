"""Finds where a table's data stop: at totals, at remarks, or at the header of another table."""

import re
from itertools import islice, takewhile

from glmviz.tables.cells import is_missing, is_value, is_word
from glmviz.tables.layout import Layout
from glmviz.tables.rows import Row, filled_length, has_caption, is_comment, is_spaced

_MAX_FOOTER_ROWS = 50
_SUBTOTALS = ("Subtotal", "Sub-total", "Zwischensumme", "Sous-total", "소계")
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
    usual = {case(word) for word in _SUBTOTALS for case in (str, str.lower, str.upper)}
    return usual | {first for first in ending if first.rpartition(" ")[0] in firsts}


def find_footer(rows: list[Row], layout: Layout) -> tuple[int, list[Row]]:
    """Where the totals and remarks under the data begin, and the row above if it may be one."""
    filled = [i for i, row in enumerate(rows) if filled_length(row)]
    end, uncertain = len(filled), []
    # What the second row of data shows too, such as a blank row above it, is no sign.
    second = islice((i for i in filled[:_MAX_FOOTER_ROWS] if _holds_data(rows[i], layout)), 1, 2)
    usual = {sign for i in second for sign in _remark_signs(rows, i, layout)}
    for i in reversed(range(max(end - _MAX_FOOTER_ROWS, 0), end) if layout.value_columns else ()):
        row = rows[filled[i]]
        column, label = next((j, cell.strip()) for j, cell in enumerate(row) if cell.strip())
        signs = _remark_signs(rows, filled[i], layout) - usual if end == i + 1 else set()
        if re.fullmatch(f"{TOTAL_LABEL}|{MEAN_LABEL}", label):
            # A class may be called "average", but then other rows are in it too.
            if sum(other[column : column + 1] == [row[column]] for other in rows) > 1:
                break
            end = i
        elif len(signs) > 1:
            end = i
        elif not re.fullmatch(_STATISTIC, label) and _holds_data(row, layout):
            uncertain = [row] if signs - {"wrong shape"} else []
            break
    return filled[end - 1] + 1 if end else 0, uncertain


def _remark_signs(rows: list[Row], i: int, layout: Layout) -> set[str]:
    """The ways in which a row is unlike data. Data may show one, so a remark needs two."""
    row, cells, width = rows[i], _value_cells(rows[i], layout), len(layout.headings)
    if not (any(map(is_word, row)) or has_caption(row)):
        return set()
    above = reversed(rows[max(i - _MAX_FOOTER_ROWS, 0) : i])
    is_empty, is_captioned = not any(map(is_value, cells)), has_caption(row)
    is_short = len(row) < width and (is_empty or is_captioned)  # data may leave off a last cell
    signs = {
        "caption": is_captioned,
        "spaced": is_spaced(row),
        "apart": not all(map(any, takewhile(lambda row: not _holds_data(row, layout), above))),
        "wrong shape": any(map(is_word, cells)) or len(row) > width or is_short,
        "no values": is_empty,
    }
    return {sign for sign, is_shown in signs.items() if is_shown}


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
        has_header = False
        for row in filter(any, rows[blank + 1 : blank + 6]):
            cells = _value_cells(row, layout)
            if has_header and _holds_data(row, layout):
                return blank
            if any(map(is_value, cells)) or set(cells) == own:  # the same table goes on
                break
            are_names = len(set(cells)) == len(cells) and not any(map(is_missing, cells))
            has_header |= are_names and not is_comment(row, True)
    return len(rows)
