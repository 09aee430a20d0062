"""The inspector's list of inputs: where each one is, and what can be done with it."""

import html
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QWidget

from glmviz.document import Document
from glmviz.plots.theme import SMALL
from glmviz.plots.viewport import axis_title
from glmviz.scene import Scene, choices, inputs
from glmviz.text import tr, tr_noop
from glmviz.text.wrapping import with_whole_words
from glmviz.ui.guard import guarded
from glmviz.ui.painting.icons import draw_icon
from glmviz.ui.painting.text_layout import elided
from glmviz.ui.panels.slice_control import SliceControl, inputs_key
from glmviz.ui.widgets.buttons import STYLES, Button, Chip, IconButton
from glmviz.ui.widgets.choosers import Segmented
from glmviz.ui.widgets.in_place import NameBox
from glmviz.ui.widgets.labels import Heading, Label
from glmviz.ui.widgets.layouts import hbox, vbox
from glmviz.ui.widgets.painted import draw_box, has_keyboard_focus, painting

FORMS = {1: tr_noop("Curve"), 2: tr_noop("Two inputs")}  # by the number of inputs that are shown
FORM_HELP = {
    1: tr_noop("Show one input against the response, as a curve"),
    2: tr_noop("Show two inputs, with the response as a colour"),
}
NAME_HELP = tr_noop("Put it on an axis, take its logarithm, rename it or remove it")
SIDES = tr_noop("horizontal axis"), tr_noop("vertical axis")
FIRST_FEW = 10  # inputs that are listed before the rest are asked for
CARET = 18  # pixels, before the theme's scale


def _give_menu(button: Button, fill: Callable[[QMenu], None]) -> None:
    menu = QMenu(button)
    menu.aboutToShow.connect(lambda: fill(menu))
    button.setMenu(menu)
    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)


class _NameButton(Button):
    """An input's name and a caret, at the left of whatever room there is."""

    def __init__(self) -> None:
        super().__init__("", STYLES["flat"]._replace(height=22))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        """It has no box, so that the name lines up with the other controls' names."""
        has_focus, y = has_keyboard_focus(self), self.height() / 2
        colour = "accent" if has_focus or self.underMouse() or self.isDown() else ""
        with painting(self) as painter:
            caret = CARET * painter.scale
            label = elided(painter.theme, self.label, self.width() - caret)
            text = painter.draw_text(QPointF(0, y), label, (0, 0.5), colour or "foreground")
            at = QPointF(text.right() + caret / 2, y + 1)
            draw_icon(painter, "caret-down", at, 11, colour or "muted")
            if has_focus:
                draw_box(painter, QRectF(0, self.height() - 2, text.right() + caret, 2), 1, colour)


class InputRow(SliceControl):
    """An input's name, which opens its menu; and its axis, or else where the slice lies."""

    def __init__(self, document: Document, number: int) -> None:
        super().__init__(document, number, name := _NameButton())
        self.name, self.place = name, Label("", "muted", SMALL)
        self.logged = Label(tr("logged"), "accent", SMALL)
        self.row.insertWidget(1, self.logged)
        self.row.addWidget(self.place)
        _give_menu(name, self._fill_menu)

    def _fill_menu(self, menu: QMenu) -> None:
        from glmviz.ui.panels.input_menus import fill_input_menu  # on first use, for the launch

        fill_input_menu(menu, self.document, self.number, self._rename)

    def _rename(self) -> None:
        def renamed(scene: Scene, name: str) -> Scene:
            return inputs.rename_input(scene, self.number, name)

        name = self.document.scene.inputs[self.number].axis.name
        NameBox(self.document, self.name, self.name.rect(), name, renamed)

    def show_input(self, scene: Scene) -> None:
        super().show_input(scene)
        axis, side = scene.inputs[self.number].axis, dict(zip(scene.shown, SIDES, strict=False))
        self.name.setText(title := axis_title(scene.input_names[self.number], axis))
        self.name.setToolTip(f"<qt>{html.escape(title)}<br>{with_whole_words(tr(NAME_HELP))}</qt>")
        self.place.setText(tr(side.get(self.number, "")))
        self.place.setVisible(self.number in side)
        self.logged.setVisible(axis.is_log)


class InputsSection(QWidget):
    """The heading has the canvas's form. Inputs are listed once they are more than an x and a y."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.rows: dict[int, InputRow] = {}  # by input; each is made when it is first shown
        self._shown: object = None
        self._slice: object = None
        self.form = Segmented({count: tr(name) for count, name in FORMS.items()})
        self.form.setAccessibleName(tr("Inputs on the axes"))
        self.form.chosen.connect(self._choose_form)
        for count, button in self.form.buttons.items():
            button.setToolTip(tr(FORM_HELP[count]))
        self.add = IconButton("plus", tr("Add an input"))
        _give_menu(self.add, self._fill_add_menu)
        self.show_all = Chip("")
        self.show_all.toggled.connect(self.refresh)
        heading = hbox(Heading(tr("Inputs")), self.add, spacing=2)
        heading.addStretch()
        heading.addWidget(self.form)
        self._list = vbox(spacing=3)
        self.setLayout(vbox(heading, self._list, self.show_all, spacing=3))
        document.changed.connect(self.refresh)
        self.refresh()

    def _fill_add_menu(self, menu: QMenu) -> None:
        from glmviz.ui.panels.input_menus import fill_add_menu  # on first use, for the launch

        fill_add_menu(menu, self.document)

    def _choose_form(self, count: int) -> None:
        """Points keep their inputs. An empty canvas has none to keep, so it starts afresh."""
        self.document.commit()
        scene = self.document.scene
        with self.document.reporting_errors():
            if len(scene.points):
                scene = inputs.set_form(scene, count)
            else:
                scene = choices.choose_model(scene, scene.model.kind, count)
            self.document.edit(scene, tr("Change the axes"))
        self.form.set_value(self.document.scene.model.inputs)

    def refresh(self) -> None:
        scene = self.document.scene
        if (wanted := (inputs_key(scene), self.show_all.isChecked())) != self._shown:
            self._shown, self._slice = wanted, None
            self._show_inputs(scene)
        if scene.look.slice is not self._slice:
            self._slice, values = scene.look.slice, scene.slice.values
            for number in self.rows.keys() & scene.hidden:
                if not self.rows[number].isHidden():
                    self.rows[number].show_value(values[number])

    def _show_inputs(self, scene: Scene) -> None:
        self.form.set_value(scene.model.inputs)
        count = 0 if scene.is_plain and not scene.names.horizontal.name else len(scene.inputs)
        first = count if self.show_all.isChecked() else FIRST_FEW
        listed = [number for number in range(count) if number < first or number in scene.shown]
        for number in self.rows.keys() - listed:
            self.rows[number].hide()
        for number in listed:
            if number not in self.rows:
                self.rows[number] = InputRow(self.document, number)
                self._list.insertWidget(sorted(self.rows).index(number), self.rows[number])
            self.rows[number].show_input(scene)
            self.rows[number].show()
        self.show_all.setText(tr("List all {count} inputs", count=count))
        self.show_all.setVisible(count > FIRST_FEW)
