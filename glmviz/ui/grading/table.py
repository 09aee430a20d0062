"""The table of a class: a row for each student, under one for the whole class."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from glmviz.homework import results
from glmviz.homework.grading import Item, Mark, Row, Status
from glmviz.plots.theme import BODY, SMALL, text_colour
from glmviz.text import tr, tr_in
from glmviz.ui.guard import guarded
from glmviz.ui.painting.icons import draw_icon
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.style import qcolor
from glmviz.ui.painting.text_layout import elided, text_size
from glmviz.ui.widgets.keyboard import ENTER
from glmviz.ui.widgets.painted import draw_box, scaled, theme_of

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROW_HEIGHT, PADDING = 34, 10
ICON_WIDTH, COLUMN_WIDTHS, NAME_WIDTHS = 21, (76, 170), (110, 200)
MEASURED_ROWS = 40
MAX_SHOWN = 80  # characters of a cell
TICK = "tick"

# A status has a symbol as well as a colour, for those who cannot tell red from green.
LOOKS = {
    Status.RIGHT: (TICK, "truth"),
    Status.MET: (TICK, "truth"),
    Status.WRONG: ("x", "wrong"),
    Status.UNMET: ("x", "wrong"),
    Status.NOT_A_NUMBER: ("warning-circle", "test"),
    Status.LATE: ("eye", "test"),
    Status.FORBIDDEN: ("warning-circle", "test"),
    Status.UNCHECKED: ("warning-circle", "test"),
    Status.KEPT: ("", "foreground"),
    Status.UNANSWERED: ("", "muted"),
    Status.UNTRIED: ("", "muted"),
}


class Cell(NamedTuple):
    text: str = ""
    icon: str = ""
    colour: str = "foreground"
    share: float | None = None  # of the class, drawn as a bar
    status: str = ""  # what the icon means


def _cell_of(item: Item, mark: Mark) -> Cell:
    icon, colour = LOOKS[mark.status]
    text = " ".join(results.answer_text(item.step, mark.answer)[:MAX_SHOWN].split())
    if mark.answer and mark.answer.sketch and not icon:
        return Cell(tr("Sketch"), "pencil-simple", "foreground")
    if mark.status in (Status.MET, Status.UNMET):
        text = ", ".join(reading.text for reading in mark.readings)
    if not text or mark.status is Status.LATE:
        return Cell(mark.status.label, icon, colour)
    return Cell(text, icon, colour, status=mark.status.label)


class ClassModel(QAbstractTableModel):
    """Row 0 is the whole class, and column 0 is the score."""

    def __init__(self) -> None:
        super().__init__()
        self.items: Sequence[Item] = ()
        self.rows: Sequence[Row] = ()

    def show(self, items: Sequence[Item], rows: Sequence[Row]) -> None:
        self.beginResetModel()
        self.items, self.rows = items, rows
        self.endResetModel()

    @property
    def graded(self) -> list[Row]:
        return [row for row in self.rows if not row.problem]

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows) + bool(self.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.items) + 1

    def cell(self, row: int, column: int) -> Cell:
        full = sum(item.is_marked for item in self.items)
        if row:
            own = self.rows[row - 1]
            if own.problem:
                return Cell() if column else Cell(own.problem, "warning-circle", "wrong")
            if column:
                return _cell_of(self.items[column - 1], own.marks[column - 1])
            icon, notes = "warning-circle" * bool(own.notes), " ".join(own.notes)
            return Cell(
                results.fraction(own.score, full),
                icon,
                "test" if notes else "foreground",
                None,
                notes,
            )
        if not (graded := self.graded):
            return Cell()
        if not column:
            mean = round(sum(each.score for each in graded) / len(graded), 1)
            return Cell(tr("mean {score}", score=results.fraction(mean, full)))
        item, marks = self.items[column - 1], [each.marks[column - 1] for each in graded]
        count = results.successes(item, marks)
        colour, whole = "truth" if item.is_marked else "muted", results.tally(item, marks)
        return Cell(results.fraction(count, len(marks)), "", colour, count / len(marks), whole)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.DisplayRole, Role.AccessibleTextRole):
            return None
        cell = self.cell(index.row(), index.column())
        is_spoken = role == Role.AccessibleTextRole and cell.status
        return f"{cell.status}: {cell.text}" if is_spoken else cell.text

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if role not in (Role.DisplayRole, Role.AccessibleTextRole):
            return None
        if orientation == Qt.Orientation.Horizontal:
            return self.items[section - 1].title if section else tr("Score")
        if not section:
            return tr("Whole class")
        return self.rows[section - 1].name or self.rows[section - 1].path.name


def _paint_ground(painter: Painter, rect: QRectF, fill: str, rule: str = "grid") -> None:
    painter.fill_rect(rect, fill)
    painter.fill_rect(QRectF(rect.left(), rect.bottom() - 1, rect.width(), 1), rule)


def _paint_line(
    painter: Painter, rect: QRectF, text: str, colour: str, size: int, bold: bool
) -> None:
    text = elided(painter.theme, text, rect.width(), size, bold)
    painter.draw_text(QPointF(rect.left(), rect.center().y()), text, (0, 0.5), colour, size, bold)


def _paint_icon(painter: Painter, name: str, centre: QPointF, colour: str) -> None:
    if name != TICK:
        draw_icon(painter, name, centre, 15, text_colour(colour))
        return
    pen = QPen(qcolor(painter.theme, text_colour(colour)), 1.6 * painter.scale)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    painter.qt.setPen(pen)
    painter.qt.setRenderHint(QPainter.RenderHint.Antialiasing)
    corners = (-5, 0.5), (-1.5, 4), (5, -4)
    painter.qt.drawPolyline([centre + QPointF(*each) * painter.scale for each in corners])


class _Cells(QStyledItemDelegate):
    def __init__(self, table: "ClassTable") -> None:
        super().__init__(table)
        self._table = table

    @guarded
    def paint(self, qt: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        qt.save()
        painter, rect = Painter(qt, theme_of(self._table)), QRectF(option.rect)
        cell, unit = self._table.source.cell(index.row(), index.column()), painter.scale
        _paint_ground(painter, rect, "background" if index.row() else "window")
        if option.state & QStyle.StateFlag.State_Selected:
            width = 2 if self._table.hasFocus() else 1
            draw_box(painter, rect.adjusted(1, 1, -1, -2), 7, "", "accent", width)
        inside = rect.adjusted(PADDING * unit, 0, -PADDING * unit, 0)
        if cell.icon:
            centre = QPointF(inside.left() + 7 * unit, inside.center().y())
            _paint_icon(painter, cell.icon, centre, cell.colour)
            inside.setLeft(inside.left() + ICON_WIDTH * unit)
        if cell.share is not None:
            bar = QRectF(inside.left(), inside.bottom() - 9 * unit, inside.width(), 3 * unit)
            draw_box(painter, bar, 2, "border")
            bar.setWidth(cell.share * bar.width())
            draw_box(painter, bar, 2, cell.colour)
        if not index.row():
            inside.translate(0, -3 * unit)
        colour = cell.colour if index.row() and not cell.icon else "foreground"
        _paint_line(painter, inside, cell.text, colour, BODY, not index.row())
        qt.restore()


class _Header(QHeaderView):
    """The names are a header too, so that they stay in sight while the columns scroll."""

    def __init__(self, orientation: Qt.Orientation, table: "ClassTable") -> None:
        super().__init__(orientation, table)
        self._source = table.source
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(self.minimumWidth(), scaled(self, ROW_HEIGHT + 12))

    @guarded
    def paintSection(self, qt: QPainter, rect: QRect, section: int) -> None:
        painter, text = (
            Painter(qt, theme_of(self)),
            self.model().headerData(section, self.orientation()),
        )
        inside = QRectF(rect).adjusted(PADDING * painter.scale, 0, -2, 0)
        if self.orientation() == Qt.Orientation.Horizontal:
            _paint_ground(painter, QRectF(rect), "background")
            lines = "", text
            if section:
                item = self._source.items[section - 1]
                kind = tr("Challenge") if item.is_challenge else tr("Question")
                lines = tr_in("lesson", "Step {number}", number=item.number + 1), kind
            for line, shift, colour in zip(lines, (-8, 8), ("foreground", "muted"), strict=True):
                at = inside.translated(0, shift * painter.scale)
                _paint_line(painter, at, line, colour, SMALL, shift < 0)
        else:
            _paint_ground(painter, QRectF(rect), "background" if section else "window")
            inside.translate(0, 0 if section else -3 * painter.scale)
            _paint_line(painter, inside, text, "foreground", BODY, not section)


class ClassTable(QTableView):
    open_requested = Signal()  # on some desktops, Qt's `activated` follows a single click

    def __init__(self) -> None:
        super().__init__()
        self.source = ClassModel()
        self.source.setParent(self)
        self.setHorizontalHeader(_Header(Qt.Orientation.Horizontal, self))
        self.setVerticalHeader(_Header(Qt.Orientation.Vertical, self))
        self.setModel(self.source)
        self.setItemDelegate(_Cells(self))
        self.setAccessibleName(tr("The class's results"))
        self.setShowGrid(False)
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.doubleClicked.connect(self.open_requested)
        names = self.verticalHeader()
        names.setSectionsClickable(True)
        names.sectionClicked.connect(lambda row: self.setCurrentIndex(self.source.index(row, 0)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.open_requested.emit()
        else:
            super().keyPressEvent(event)

    def show_rows(self, items: Sequence[Item], rows: Sequence[Row]) -> None:
        self.clearSpans()
        self.source.show(items, rows)
        names, columns, theme = self.verticalHeader(), self.horizontalHeader(), theme_of(self)
        widths = (text_size(theme, row.name or row.path.name).width() for row in rows)
        low, high = (scaled(self, each) for each in NAME_WIDTHS)
        width = max(widths, default=0) + scaled(self, 2 * PADDING)
        names.setFixedWidth(round(min(max(width, low), high)))
        names.setDefaultSectionSize(scaled(self, ROW_HEIGHT))
        names.resizeSection(0, scaled(self, ROW_HEIGHT + 6))
        for column in range(len(items) + 1):
            columns.resizeSection(column, self._width_of(column))
        columns.setStretchLastSection(True)
        for number, row in enumerate(rows, start=1):
            if row.problem and items:
                self.setSpan(number, 0, 1, len(items) + 1)
        self.updateGeometries()

    def _width_of(self, column: int) -> int:
        theme, (low, high) = theme_of(self), COLUMN_WIDTHS
        count = min(len(self.source.graded) + 1, MEASURED_ROWS)
        cells = [self.source.cell(row, column) for row in range(count)]
        widths = (
            text_size(theme, cell.text, BODY, not row).width() / theme.scale
            + ICON_WIDTH * bool(cell.icon)
            for row, cell in enumerate(cells)
        )
        return scaled(self, min(max(max(widths) + 2 * PADDING + 1, low), high))
