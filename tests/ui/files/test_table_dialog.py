import itertools

import openpyxl
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QWidget

from glmviz import tables
from glmviz.checkpoints import on_checkpoint
from glmviz.document.scheduler import Interrupted
from glmviz.files import importing
from glmviz.fitting import KINDS
from glmviz.ui.dialogs.table_dialog import TableDialog
from tests.ui.files.kit import answer, dialogs, drop, pick_file, press

TRIAL = "dose (mg);age;<b>gain</b>\n1,5;30;2\n2,5;41;NA\n3,5;52;6\n4,5;23;9\n"


@pytest.fixture
def trial(tmp_path):
    (path := tmp_path / "trial.csv").write_text(TRIAL)
    return path


def preview(user):
    [dialog] = dialogs(user.window, TableDialog)
    return dialog


def problem(user):
    """What the dialog says in the plot's place."""
    [paragraph] = preview(user).block_widget.blocks
    return paragraph.text


def choose(user, key, text):
    user.pick(preview(user).boxes[key], text)
    return preview(user)


def test_opening_a_table_previews_it_and_counts_skipped_rows(user, trial):
    user.key("Ctrl+O")
    pick_file(user.window, trial)
    dialog = preview(user)
    assert "3 points; 1 row skipped" in dialog.notes.toPlainText()
    assert 'no value in "<b>gain</b>"' in dialog.notes.toPlainText()
    assert (dialog.cells.rowCount(), dialog.cells.item(1, 2).text()) == (4, "NA")
    assert dialog.block_widget.charts()[0][0].marks[0].x.tolist() == [1.5, 3.5, 4.5]
    assert not len(user.scene.points)
    press(dialog.ok, user.window)
    assert user.scene.points.y.tolist() == [2, 6, 9]
    assert (user.scene.names.horizontal.unit, user.window.file.path) == ("mg", None)


def test_a_dropped_table_asks_about_unsaved_work_only_if_it_is_used(user, trial):
    user.click(0.1, 0.2)
    drop(user.window, trial)
    QTest.keyClick(preview(user), Qt.Key.Key_Escape)
    assert not dialogs(user.window)
    drop(user.window, trial)
    press(preview(user).ok, user.window)
    answer(user.window, "Cancel")
    assert len(user.scene.points) == 1


def test_pasting_is_one_undo_entry(user):
    QGuiApplication.clipboard().setText("a\tb\tkind\n0\t1\tcat\n1\t0\tdog\n2\t2\tcat\n3\t1\tdog\n")
    user.key("Ctrl+V")
    press(preview(user).ok, user.window)
    assert (user.scene.model.kind, user.scene.names.classes) == ("logistic", ("cat", "dog"))
    user.key("Ctrl+Z")
    assert not len(user.scene.points)
    QGuiApplication.clipboard().clear()
    user.key("Ctrl+V")
    assert "nothing to paste" in user.note


def test_dragged_cells_are_copied_not_moved(user):
    assert drop(user.window, text=TRIAL) == Qt.DropAction.CopyAction
    assert preview(user).ok.isEnabled()


def test_columns_change_later_without_the_file_and_the_settings_stay(user, trial):
    user.window.opener.open_now(trial)
    trial.unlink()
    user.given(lambda scene: scene.replace(model=scene.model.replace(degree=2)))
    user.menu("Data", "Choose columns…")
    press(choose(user, "y", "age").ok, user.window)
    assert (user.scene.points.y.tolist(), user.scene.model.degree) == ([30, 41, 52, 23], 2)


@pytest.mark.parametrize(
    ("content", "key", "text", "x"),
    [
        (b"d,y\n01/02/1970,1\n01/03/1970,2\n", "day_first", "Day first", [31, 59]),
        (b"x;y\n1,234;1\n2,345;2\n", "decimal", "Point: 1,234.5", [1234, 2345]),
        ("икс,y\n1,1\n2,2\n".encode("cp1251"), "encoding", "Cyrillic (1251)", [1, 2]),
        (b"1,5 1,5\n2,5 4,5\n", "delimiter", "Spaces", [1.5, 2.5]),
    ],
)
def test_the_reader_can_be_overruled(user, tmp_path, content, key, text, x):
    (path := tmp_path / "t.csv").write_bytes(content)
    drop(user.window, path)
    if key == "day_first":
        assert "ambiguous" in problem(user)
        assert not preview(user).ok.isEnabled()
    press(choose(user, key, text).ok, user.window)
    assert user.scene.points.x.tolist() == x
    assert (user.scene.names.horizontal.name == "икс") == (key == "encoding")


def test_a_table_from_the_command_line_keeps_its_name_and_overrides(user, trial):
    table = tables.read_table(trial, encoding="latin-1")
    user.window.opener.load(importing.from_table(table, tables.choose_columns(table)), None)
    user.menu("Data", "Choose columns…")
    assert preview(user).boxes["encoding"].currentText() == "latin-1"
    assert user.window.windowTitle().startswith("trial")


def test_a_missing_value_code_can_be_typed_and_the_columns_stay_chosen(user):
    drop(user.window, text="t,level,depth\n1,310,5\n2,-99.99,6\n3,312,7\n4,315,8\n")
    dialog = choose(user, "y", "level")
    assert "-99.99 stands apart" in dialog.notes.toPlainText()
    QTest.keyClicks(dialog.missing, "'no reply' -99.99")
    assert "3 points; 1 row skipped" in preview(user).notes.toPlainText()
    press(dialog.ok, user.window)
    assert user.scene.points.y.tolist() == [310, 312, 315]
    user.menu("Data", "Choose columns…")
    assert preview(user).missing.text() == "'no reply' -99.99"


def test_the_wheel_changes_no_list_or_box(user, trial):
    user.key("Ctrl+O")
    pick_file(user.window, trial)
    dialog = preview(user)
    before = dialog.preview
    for control in (dialog.header, *filter(QWidget.isVisible, dialog.boxes.values())):
        at = QPointF(control.mapTo(dialog, control.rect().center()))
        for turn in (120, -120):
            QTest.wheelEvent(dialog.windowHandle(), at, QPoint(0, turn))
            assert preview(user).preview is before


def test_a_header_row_that_is_no_whole_number_is_refused(user):
    drop(user.window, text="x,y\n" + "".join(f"{i},{i * i}\n" for i in range(20)))
    dialog = preview(user)
    QTest.keyClick(dialog.header, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClicks(dialog.header, "1,5\r")
    assert preview(user).origin.overrides == {}
    assert "Header row" in dialog.notes.toPlainText()
    assert not dialog.ok.isEnabled()
    QTest.keyClicks(dialog.header, "\b\b")
    assert "20 points" in preview(user).notes.toPlainText()
    assert dialog.ok.isEnabled()


def test_a_header_of_numbers_can_be_named(user):
    drop(user.window, text="2023,2024\n1,2\n3,5\n")
    QTest.keyClick(preview(user).header, Qt.Key.Key_Up)
    QTest.keyClick(preview(user).header, Qt.Key.Key_Up)
    press(preview(user).ok, user.window)
    assert (user.scene.names.horizontal.name, len(user.scene.points)) == ("2023", 2)


@pytest.fixture
def workbook(tmp_path):
    book = openpyxl.Workbook()
    for sheet, names in ((book.active, "xy"), (book.create_sheet("Day 2"), "uv")):
        for row in (list(names), [1, ord(names[0])], [2, 0]):
            sheet.append(row)
    book.create_sheet("Blank")
    book.save(path := tmp_path / "book.xlsx")
    return path


def test_another_sheet_can_be_chosen_even_after_an_empty_one(user, workbook):
    drop(user.window, workbook)
    assert not choose(user, "sheet", "Blank").ok.isEnabled()
    press(choose(user, "sheet", "Day 2").ok, user.window)
    assert user.scene.points.y.tolist() == [ord("u"), 0]


@pytest.mark.parametrize(
    "text", [TRIAL, "x\n1\n2\n", "a,b\nu,v\nw,z\n", "x,y,c\n1,2,a\n2,-1,b\n3,1,a"]
)
def test_every_model_gives_points_or_a_reason(user, text):
    drop(user.window, text=text)
    box = preview(user).boxes["model"]
    for place, kind in enumerate(KINDS):
        dialog = choose(user, "model", box.itemText(place))
        found = dialog.preview
        assert found.choice.model == kind
        has_chart = bool(dialog.block_widget.charts())
        assert dialog.ok.isEnabled() == has_chart == ("skipped." in found.notes[0])
        assert has_chart or problem(user) == found.notes[0]
        assert not found.imported or found.choice.y not in found.choice.x


def test_cancel_stops_a_long_read(user, tmp_path, workbook):
    (path := tmp_path / "long.csv").write_text("x,y\n" + "1,2\n" * 500_000)
    drop(user.window, path)
    [dialog] = user.window.findChildren(TableDialog)
    assert dialog.busy.isVisible()
    assert not dialog.ok.isEnabled()
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    assert not dialogs(user.window)
    assert not len(user.scene.points)

    turns = itertools.count()

    def stop_soon():
        if next(turns):
            raise Interrupted

    for source in (path, workbook):
        with pytest.raises(Interrupted), on_checkpoint(stop_soon):
            tables.read_table(source)


HOUSES = "size,bedrooms,town,sd,price\n" + "".join(
    f"{50 + 7 * i},{1 + i % 4},{'uvw'[i % 3]},{i % 5 + 1},{i * i + 90}\n" for i in range(24)
)


def tick(user, column, box=0, wait=True):
    [dialog] = user.window.findChildren(TableDialog)
    columns = dialog.form.columns
    at = columns.visualItemRect(columns.item(column, box)).center()
    QTest.mouseClick(columns.viewport(), Qt.MouseButton.LeftButton, pos=at)
    return preview(user) if wait else dialog


def test_price_on_size_and_bedrooms_is_two_clicks(user):
    drop(user.window, text=HOUSES)
    preview(user)
    press(tick(user, 1).ok, user.window)
    assert user.scene.input_names == ("size", "bedrooms") and user.state.fit.status == "ok"
    assert user.scene.names.vertical.name == "price"


def test_logs_categories_and_error_bars_are_chosen_and_no_quick_click_is_lost(user):
    drop(user.window, text=HOUSES)
    preview(user)
    for column, box in ((2, 0), (0, 1), (1, 2)):
        tick(user, column, box, wait=False)
    dialog = choose(user, "role", "Have error bars")
    assert dialog.preview.choice == tables.Choice((0, 2, 1), 4, "linear", (), (1,), (0,), ("sd", 3))
    press(dialog.ok, user.window)
    axes = [(len(each.axis.levels), each.axis.is_log) for each in user.scene.inputs]
    assert axes == [(0, True), (3, False), (4, False)] and user.scene.points.weight[3] == 4


def test_the_inputs_are_chosen_by_keyboard(user):
    drop(user.window, text=HOUSES)
    dialog = preview(user)
    columns = dialog.form.columns
    assert dialog.focusWidget() is dialog.boxes["model"]
    for _ in range(3):
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Tab)
    assert dialog.focusWidget() is columns
    for key in ("Down", "Space", "Right", "Space", "Return"):
        QTest.keyClick(columns, getattr(Qt.Key, f"Key_{key}"))
        dialogs(user.window)
    assert [each.axis.is_log for each in user.scene.inputs] == [False, True]


def test_a_choice_that_cannot_be_fitted_says_why_in_the_plots_place(user):
    drop(user.window, text=HOUSES.replace("\n50,", "\n0,"))
    preview(user)
    assert not tick(user, 0, 1).ok.isEnabled() and "above zero" in problem(user)
    assert not tick(user, 0).ok.isEnabled() and "at least one input" in problem(user)
    assert tick(user, 0).ok.isEnabled()
    assert not choose(user, "role", "Are successes out of trials").ok.isEnabled()
    assert "more than the trials" in problem(user)
    assert choose(user, "model", "Linear regression").ok.isEnabled()
    assert choose(user, "y", "town").preview.choice.model == "softmax"
    choice = choose(user, "role", "Have error bars").preview.choice
    assert (choice.model, choice.y, choice.weights) == ("linear", 4, ("sd", 3))


def test_the_notes_on_several_columns_with_gaps_are_all_in_sight(user, tmp_path):
    rows = [["" if i == j else str(i * j % 7 + i) for j in range(5)] for i in range(20)]
    (path := tmp_path / "gaps.csv").write_text("\n".join(map(",".join, ["abcdy", *rows])))
    user.window.resize(1280, 720)
    drop(user.window, path)
    press(preview(user).form.all, user.window)
    notes = preview(user).notes
    assert notes.toPlainText().count("Skipped 1 row") == 5
    assert notes.verticalScrollBar().maximum() == 0


def test_an_export_is_offered_the_name_of_its_table(user, trial):
    drop(user.window, trial)
    press(preview(user).ok, user.window)
    user.menu("File", "Export points and predictions…")
    (picker,) = dialogs(user.window, QFileDialog)
    assert picker.selectedFiles()[0].endswith("trial-predictions.csv")
    picker.reject()
