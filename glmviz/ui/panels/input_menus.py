"""The menus that change a scene's inputs. Each is filled as it opens, and each edit is one undo."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidgetAction

from glmviz.document import Document
from glmviz.files.table_columns import unused_columns
from glmviz.plots.viewport import axis_title
from glmviz.scene import Axis, Scene, inputs
from glmviz.scene.columns import lowering_note
from glmviz.tables.points import read_input
from glmviz.text import shortened, tr, tr_noop
from glmviz.ui.widgets.labels import WrappedLabel
from glmviz.ui.widgets.painted import scaled

MAX_LISTED, MAX_LETTERS = 60, 40
NO_TABLE = tr_noop(
    "These points have no table to take an input from, and a saved scene keeps only the columns "
    "that it uses. Open or paste a table to choose more."
)
ALL_USED = tr_noop("Every column of the table is in use.")
MORE_COLUMNS = tr_noop("“Choose columns” in the Data menu lists the rest.")


def _add(menu: QMenu, document: Document, text: str, run: Callable[[], object]) -> QAction:
    def triggered() -> None:
        document.commit()
        with document.reporting_errors():
            run()

    action = menu.addAction(text.replace("&", "&&"))
    action.triggered.connect(triggered)
    return action


def _edit(document: Document, scene: Scene, name: str, *notes: str) -> None:
    """Make the edit, and say what else it changed."""
    lowered = lowering_note(document.scene, scene)
    document.edit(scene, name)
    document.message.emit(" ".join(filter(None, (lowered, *notes))))


def fill_input_menu(
    menu: QMenu, document: Document, number: int, rename: Callable[[], None]
) -> None:
    """What can be done with one input."""

    def add(text: str, edit: Callable[[Scene], Scene], is_on: bool | None = None) -> QAction:
        action = _add(menu, document, text, lambda: _edit(document, edit(document.scene), text))
        action.setCheckable(is_on is not None)
        action.setChecked(bool(is_on))
        return action

    scene, axis = document.scene, document.scene.inputs[number].axis
    has_others = len(scene.inputs) > 1
    menu.clear()
    for side, text in enumerate((tr("Put on the horizontal axis"), tr("Put on the vertical axis"))):
        can_move = has_others and scene.shown[side : side + 1] != (number,)
        add(text, partial(inputs.put_on_axis, number=number, axis=side)).setEnabled(can_move)
    if number in scene.hidden:
        text = tr("Hold at the commonest level") if axis.levels else tr("Hold at the median")
        add(text, partial(_at_typical, number=number)).setEnabled(number in scene.look.slice)
    menu.addSeparator()
    if axis.levels:
        is_on = scene.colour_by == number
        action = add(
            tr("Colour the points"), lambda s: s.looking(colour_by=None if is_on else number), is_on
        )
        action.setEnabled(number in scene.colourable)
    elif not axis.is_date:
        set_log = partial(inputs.set_log, number=number, is_log=not axis.is_log)
        add(tr("Use the logarithm"), set_log, axis.is_log)
    _add(menu, document, tr("Rename"), rename)
    add(tr("Remove the input"), partial(inputs.remove_input, number=number)).setEnabled(has_others)


def _at_typical(scene: Scene, number: int) -> Scene:
    return scene.looking(slice={n: at for n, at in scene.look.slice.items() if n != number})


def fill_add_menu(menu: QMenu, document: Document) -> None:
    """The table's other columns; or else why there are none."""
    menu.clear()
    table, unused = document.scene.points.table, unused_columns(document.scene)
    if table is None:
        _add_remark(menu, tr(NO_TABLE))
        return
    for j in unused[:MAX_LISTED]:
        column = table.columns[j]
        title = " ".join(axis_title(column.name, Axis(unit=column.unit)).split())
        _add(menu, document, shortened(title, MAX_LETTERS), partial(_add_input, document, j))
    if not 0 < len(unused) <= MAX_LISTED:
        _add_remark(menu, tr(MORE_COLUMNS if unused else ALL_USED))


def _add_remark(menu: QMenu, text: str) -> None:
    """A sentence to read. A disabled item would be too faint, and would not wrap."""
    label, action = WrappedLabel(text), QWidgetAction(menu)
    label.setMargin(8)
    label.setFixedWidth(scaled(menu, 250))
    action.setText(text)
    action.setDefaultWidget(label)
    menu.addAction(action)


def _add_input(document: Document, index: int) -> None:
    if table := document.scene.points.table:
        scene, notes = inputs.add_input(document.scene, read_input(table, index))
        _edit(document, scene, tr("Add an input"), *notes)
