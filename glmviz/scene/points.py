"""The data set. It is immutable: every change returns new points."""

from typing import Any

import numpy as np

from glmviz.errors import InputError
from glmviz.numerics.arrays import Array
from glmviz.tables.limits import MAX_ROWS
from glmviz.tables.reader import Table
from glmviz.text import tr

MAX_POINTS = MAX_ROWS
MAX_VALUES = 15_000_000  # points times their numbers: so many still fit in a scene file
LARGEST = 1e100  # so that squares, and sums of squares, stay finite
NO_SOURCE = -1  # the `source_row` of a point that came from no table


def check_size(points: int, numbers: int) -> None:
    """Refuse too many points, each with so many `numbers`: its inputs, response and weight."""
    if points > MAX_POINTS:
        raise InputError(
            tr("{points:,} points is past the limit of {limit:,}", points=points, limit=MAX_POINTS)
        )
    if points * numbers > MAX_VALUES:
        raise InputError(
            tr(
                "{points:,} points of {numbers} columns are past the limit of {limit:,} values. "
                "Use fewer inputs, or fewer rows.",
                points=points,
                numbers=numbers,
                limit=MAX_VALUES,
            )
        )


class Points:
    """Arrays with a row a point. Those after `test` are None where a scene has none."""

    __slots__ = ("label", "others", "response", "source_row", "table", "test", "weight", "x", "y")

    def __init__(
        self,
        x: Array,
        y: Array,
        label: Array,
        test: Array,
        others: Array | None = None,
        response: Array | None = None,
        weight: Array | None = None,
        source_row: Array | None = None,
        table: Table | None = None,
    ) -> None:
        self.x, self.y = x, y  # what the canvas's axes show
        self.label = label  # the class, from 0, while both axes are inputs
        self.test = test  # true where a point is held out of the fit
        self.others = others  # N × K: the inputs that are off the axes
        self.response = response  # a numeric response, while both axes are inputs
        self.weight = weight  # the error bar, the trials or the exposure: the scene says which
        self.source_row = source_row  # in the table that it came from; never saved or compared
        self.table = table  # that table, for its other columns; never saved or compared either

    @classmethod
    def at(
        cls,
        x: Any = (),
        y: Any = (),
        label: Any = 0,
        test: Any = False,
        others: Any = None,
        response: Any = None,
        weight: Any = None,
    ) -> "Points":
        """Points from checked values. A single label, flag, response or weight applies to all."""
        x, y = np.array(x, dtype=float, ndmin=1), np.array(y, dtype=float, ndmin=1)
        count = len(x)
        further = label, test, others, response, weight
        check_size(count, 2)
        if count != len(y) or any(np.ndim(each) and len(each) != count for each in further):
            raise InputError(tr("the points' lists differ in length"))
        points = cls(
            x,
            y,
            np.full(count, label, np.uint8),
            np.full(count, test, bool),
            None if others is None else np.asfortranarray(others, dtype=float),
            None if response is None else np.full(count, response, float),
            None if weight is None else np.full(count, weight, float),
        )
        check_size(count, points.width)
        for column in points.columns:
            if (
                column.size
                and not -LARGEST <= float(column.min()) <= float(column.max()) <= LARGEST
            ):
                raise InputError(
                    tr("every coordinate must be a number between ±{limit:g}", limit=LARGEST)
                )
        if points.weight is not None and not (points.weight > 0).all():
            raise InputError(
                tr("every error bar, number of trials and exposure must be above zero")
            )
        return points

    @property
    def arrays(self) -> dict[str, Array]:
        """Those that it has, by name."""
        names = "x", "y", "label", "test", "others", "response", "weight", "source_row"
        return {name: array for name in names if (array := getattr(self, name)) is not None}

    @property
    def columns(self) -> tuple[Array, ...]:
        """Its content: x, y, label and test, and then the others, response and weight if any."""
        return tuple(array for name, array in self.arrays.items() if name != "source_row")

    @property
    def layout(self) -> dict[str, tuple[int, ...]]:
        """Which arrays it has, and how wide. Only points with one layout can be joined."""
        return {name: array.shape[1:] for name, array in self.arrays.items()}

    @property
    def width(self) -> int:
        """How many numbers a point has, without its label and flag."""
        others = 0 if self.others is None else self.others.shape[1]
        return 2 + others + (self.response is not None) + (self.weight is not None)

    def __len__(self) -> int:
        return len(self.x)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Points):
            return False
        names = "x", "y", "label", "test", "others", "response", "weight"
        pairs = ((getattr(self, name), getattr(other, name)) for name in names)
        return all(mine is theirs or np.array_equal(mine, theirs) for mine, theirs in pairs)

    def __getitem__(self, rows: Array | slice) -> "Points":
        return Points(
            **{name: array[rows] for name, array in self.arrays.items()}, table=self.table
        )

    def joined(self, *others: "Points") -> "Points":
        parts = [each.arrays for each in (self, *others)]
        for each, part in zip(others, parts[1:], strict=True):
            is_foreign = each.source_row is None or each.table is not self.table
            if is_foreign and self.source_row is not None:
                part["source_row"] = np.full(len(each), NO_SOURCE, np.int32)
        arrays = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        return Points(**arrays, table=self.table)

    def replace(self, **arrays: Array | None) -> "Points":
        """A copy with other whole arrays. The rest are shared."""
        return Points(**(self.arrays | arrays), table=self.table)  # type: ignore[arg-type]

    def from_table(self, table: Table) -> "Points":
        """The same points, which know that their `source_row` counts this table's rows."""
        return Points(**self.arrays, table=table)

    def changed(self, rows: Array, **columns: Any) -> "Points":
        """A copy with new values at `rows`, such as `x=…`. The other columns are shared."""
        copies = {name: getattr(self, name).copy() for name in columns}
        for name, values in columns.items():
            copies[name][rows] = values
        return self.replace(**copies)

    def labels_present(self) -> list[int]:
        return present(self.label)


def present(labels: Array) -> list[int]:
    """The class numbers that occur, in order."""
    highest = int(labels.max(initial=0))
    return [label for label in range(highest + 1) if np.count_nonzero(labels == label)]
