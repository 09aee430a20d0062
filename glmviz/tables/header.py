"""Finds the row that names the columns."""

import re
from itertools import pairwise

from glmviz.tables.cells import is_value
from glmviz.tables.headings import is_numbered_header, is_units, starts_with_symbol, uncomment
from glmviz.tables.limits import MAX_COLUMNS
from glmviz.tables.rows import Row, filled
from glmviz.tables.shape import Shape

_MOST_SETTINGS = 30  # rows that look like data, above the header


def find_header(shape: Shape) -> int | None:
    """The fullest row of words above the data; of several, the lowest that is not units."""
    rows, width, first = shape.rows, shape.width, shape.first
    fewest = max(min(width, 2), width - 1 if shape.delimiter == " " else width // 2)
    most = width if shape.delimiter == " " and width else MAX_COLUMNS
    wide = [
        i
        for i in shape.live
        if shape.top <= i < first
        and fewest <= filled(rows[i]) <= most
        and (shape.words[i] & shape.typed or not shape.typed)
        and not (shape.is_setting(i) or (filled(rows[i]) < width and shape.is_setting(i + 1)))
    ]
    data = [rows[i] for i in shape.live if i >= first][:6]
    if data and is_numbered_header(data[0], data[1:]):
        wide.append(first)

    def merit(i: int) -> tuple[int, bool, int]:
        names = len(set(rows[i]) - {""}) + (not rows[i][0])  # row names go without a heading
        has_numbers = shape.values[i] or i in shape.numbered
        return min(names, width or names), not has_numbers, i if width else -i

    comment = _find_commented_header(shape)
    names = [i for i in wide if not (i - 1 in (*wide, comment) and is_units(rows[i]))]
    return max(names, key=merit) if names else comment


def header_after_settings(shape: Shape) -> int | None:
    """A header that comes after a few rows that pass for data, such as `Gain,2`."""
    rows, later = shape.rows, [i for i in shape.live if i >= shape.first]
    for count, (i, following) in enumerate(pairwise(later[: _MOST_SETTINGS + 2])):
        row = rows[i][: filled(rows[i])]
        is_names = not shape.values[i] and len(set(row)) == len(row) == len(shape.words[i]) > 1
        if not (count and is_names and shape.values[following]):
            continue
        above = [k for k in shape.live if k < i]
        are_named = all(0 in shape.words[k] for k in above)
        follows_gap, are_fewer = not any(rows[i - 1]), 2 * count < len(later) - 1
        if find_header(shape) is None:
            # Among names with one number each, a row of words may be only a misspelt number.
            stands_out = follows_gap or len(shape.values[following]) > 1
            if stands_out and (are_named or are_fewer):
                return i
        # What passed for the header may be a setting too, as `Operator,Ada` is.
        elif follows_gap and are_named and are_fewer and count < 3 and rows[i] not in rows[:i]:
            return i
    return None


def headings_of(shape: Shape, i: int) -> Row:
    """A header's cells. A comment loses its mark, unless that is a word, as in `% fat`."""
    row = shape.rows[i]
    if i in shape.values or not row:
        return row
    has_others = any(any(shape.rows[k]) for k in range(i) if k not in shape.values)
    if starts_with_symbol(row[0]) and not has_others:
        return row
    numbers = [shape.rows[k][0] for k in shape.live if k >= shape.first][:5]
    heads_numbers = row[0] == "#" and numbers == [str(n + 1) for n in range(len(numbers))]
    return row if heads_numbers and len(row) == shape.width else uncomment(row, shape.delimiter)


def _find_commented_header(shape: Shape) -> int | None:
    """NumPy and gnuplot write the header as a comment, with a cell for each column."""
    rows = shape.rows
    comments = [
        i
        for i in reversed(range(shape.top, shape.first))
        if i not in shape.values and re.search(r"[^\W\d]", "".join(rows[i]))
    ]
    for i in comments:
        cells = headings_of(shape, i)
        if filled(cells) != shape.width or any(map(is_value, cells)):
            continue
        if is_units(cells) and i - 1 in comments and len(rows[i - 1]) == len(rows[i]):
            continue
        if shape.delimiter != " " or _stands_over_columns(shape, i, is_last=i == comments[0]):
            return i
    return None


def _stands_over_columns(shape: Shape, i: int, is_last: bool) -> bool:
    """Between spaces, any comment may happen to have as many words as there are columns."""
    comment, data = (shape.lines[min(k, len(shape.lines) - 1)] for k in (i, shape.first))
    text = comment.strip().lstrip("#/% \t")
    is_sentence = re.fullmatch(r"[A-Z][a-z]*( [^\sA-Z]+)+", text)
    if is_sentence and (not is_last or text[-1] in ".:"):
        return False
    # Over aligned columns, a heading that starts beyond the first of them does not name it.
    starts = [cell.start() for cell in re.finditer(r"\S+", data)]
    is_aligned = "  " in data.strip() and "\t" not in data + comment
    return not (is_aligned and len(starts) > 2 and comment.index(text) > starts[1])
