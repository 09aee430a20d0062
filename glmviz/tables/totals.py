"""Finds rows of totals or means among the data, by their labels and by arithmetic."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from glmviz.tables.chunks import Array, Chunk
from glmviz.tables.columns import Column
from glmviz.tables.footer import MEAN_LABEL, TOTAL_LABEL
from glmviz.text import quoted, tr, tr_plural

Mask = NDArray[np.bool_]

# "All" and the like are too common in data to end a table without the sums to show for it.
_LABEL = (
    rf"{TOTAL_LABEL}|{MEAN_LABEL}"
    r"|(?i:all|overall|both sexes|alle|ensemble|tous|todos|ambos sexos|전 ?체|全体|全體)"
)
_COLUMNS_CHECKED = 20
_ROUNDING = 0.005  # the cells may have been rounded after they were added up


def find_totals(columns: Sequence[Column]) -> tuple[Mask, list[str]]:
    """The rows that are labelled as totals, in any column, and add up as such; and notes."""
    if not (groups := _labelled_rows(columns[0].chunks)):
        return np.zeros(0, bool), []
    is_plain = ~np.any([rows for _, rows in groups], axis=0)
    numbers = [c.parsed.values for c in columns if c.kind == "number"][:_COLUMNS_CHECKED]
    totals, notes = np.zeros_like(is_plain), []
    for label, rows in groups:
        count, is_mean = int(rows.sum()), re.fullmatch(MEAN_LABEL, label)
        if is_mean and count > 1:
            continue  # a class called "average"
        pairs = [(values[rows], values[is_plain & ~np.isnan(values)]) for values in numbers]
        pairs = [(own, rest) for own, rest in pairs if len(rest) >= 2 * count]
        with np.errstate(all="ignore"):
            adds_up = _are_means(pairs) if is_mean else any(_are_sums(*pair) for pair in pairs)
        if not adds_up:
            note = tr_plural(
                "Read as data: {count:,} row labelled {label}, which may be totals but do not "
                "add up.",
                "Read as data: {count:,} rows labelled {label}, which may be totals but do "
                "not add up.",
                count,
                label=quoted(label),
            )
        elif is_mean:  # there is only one
            note = tr("Not read as data: 1 row labelled {label}, with means.", label=quoted(label))
        else:
            note = tr_plural(
                "Not read as data: {count:,} row labelled {label}, with totals.",
                "Not read as data: {count:,} rows labelled {label}, with totals.",
                count,
                label=quoted(label),
            )
        notes.append(note)
        totals |= rows & adds_up
    return totals, notes


def _labelled_rows(chunks: list[Chunk]) -> list[tuple[str, Mask]]:
    """Each label of a total, with its rows. One that fills most of a column marks nothing."""
    labels: dict[int, set[str]] = defaultdict(set)
    # Totals come first, come last or recur, so a few chunks show which labels to look for.
    for chunk in (*chunks[: -2 : len(chunks) // 3 + 1], *chunks[-2:]):
        for index in range(chunk.width if chunk.numbers is None else 0):
            words = (cell for cell in set(chunk.column(index)) if not cell[-1:].isdigit())
            labels[index].update(word for word in words if re.fullmatch(_LABEL, word.strip()))
    groups = []
    for index in sorted(filter(labels.get, labels)):
        cells = [cell for chunk in chunks for cell in chunk.column(index)]
        for label in sorted(labels[index]):
            rows = np.fromiter(map(label.__eq__, cells), bool, len(cells))
            if 2 * rows.sum() <= len(rows):
                groups.append((label.strip(), rows))
    return groups


def _are_sums(totals: Array, rest: Array) -> bool:
    """Whether the totals add up to the rest, or to a multiple of it for several groupings."""
    ratio = np.nansum(totals) / rest.sum()
    if len(totals) == 1 and len(rest) > 2 and rest.min() > 0 and 1 <= ratio < np.inf:
        return True  # the table may list only some of the parts
    return any(abs(ratio - times) < _ROUNDING for times in (1, 2, 3, 4)[: len(totals)])


def _are_means(pairs: list[tuple[Array, Array]]) -> bool:
    """Whether one row holds the mean of most of the columns that vary."""
    varied = [(own[0], rest) for own, rest in pairs if np.ptp(rest) and not np.isnan(own[0])]
    means = sum(abs(own - rest.mean()) < 0.02 * np.ptp(rest) for own, rest in varied)
    return 2 * int(means) > len(varied)


def find_sum_row(values: Array) -> int | None:
    """The row that is the sum of five or more others, if there is one. Fewer may be chance."""
    if len(values) < 6:
        return None
    sizes = np.abs(values)
    row = int(sizes.argmax())
    with np.errstate(all="ignore"):
        is_sum = abs(2 * values[row] - values.sum()) < 1e-3 * sizes[row]
    return row if is_sum and np.count_nonzero(2 * sizes >= sizes[row]) == 1 else None
