"""The panel beside the canvas: the settings that apply, in sections, and the fit's statistics."""

from functools import partial

from PySide6.QtCore import QMarginsF, QPoint, Qt, QTimer
from PySide6.QtWidgets import QBoxLayout, QLayout, QSizePolicy, QWidget

from glmviz.analysis.notation.letters import CS229, PRML, letters_of
from glmviz.document import RenderContext
from glmviz.document.drawing_updater import DrawingUpdater
from glmviz.plots.blocks import Paragraph
from glmviz.plots.readout import MORE, Readout
from glmviz.plots.theme import SMALL
from glmviz.scene import Scene, edits
from glmviz.text import tr, tr_in, tr_noop
from glmviz.ui.panels.inputs_section import InputsSection
from glmviz.ui.panels.settings_panel import SETTINGS, SettingsPanel
from glmviz.ui.widgets.block_widget import BlockWidget
from glmviz.ui.widgets.buttons import Button
from glmviz.ui.widgets.choosers import Segmented
from glmviz.ui.widgets.controls import Control
from glmviz.ui.widgets.labels import Disclosure, Heading
from glmviz.ui.widgets.layouts import ScrollArea, hbox, vbox

WIDTH = 296
SCROLL_DELAY = 60  # milliseconds
# Each section's rows of settings. One that is not listed here has a row under the model.
SECTIONS = {
    tr_noop("Model"): [["kind"]],
    tr_noop("Basis"): [["basis"], ["degree"], ["centres", "width"]],
    tr_noop("Fitting"): [["method"], ["lam"], ["q"], ["alpha"], ["beta"]],
    tr_noop("Learning"): [["rule", "shuffle"], ["rate"], ["length"]],
    tr_noop("Data"): [["size", "noise"]],
}
BESIDE_HEADING = {"Data": ["even"]}  # where a row of their own would overflow a laptop's screen
NOTATIONS = {"cs229": CS229.name, "prml": PRML.name}
UNITS = tr_noop(
    "The penalty and the prior act in frame units, in which the frame runs from −1 to 1. "
    "Textbook mode uses raw units and penalises the intercept, as PRML does."
)


def _group(*items: QWidget | QLayout) -> QWidget:
    group = QWidget()
    group.setLayout(vbox(*items, spacing=4))
    return group


class _Sections(SettingsPanel):
    """The inspector's contents."""

    def __init__(self, context: RenderContext) -> None:
        super().__init__(context)
        listed = {"textbook", *(name for rows in SECTIONS.values() for row in rows for name in row)}
        listed.update(*BESIDE_HEADING.values())
        others = [[name] for name in SETTINGS if name not in listed]
        self._places: dict[str, QBoxLayout] = {}  # of each control, until it is made
        self._sections: dict[QWidget, list[str]] = {}
        for title, rows in (SECTIONS | {"Model": SECTIONS["Model"] + others}).items():
            top = self._row(beside := BESIDE_HEADING.get(title, []))
            top.insertWidget(0, Heading(tr(title)), 1)
            section = _group(top, *map(self._row, rows))
            self._sections[section] = [name for row in (beside, *rows) for name in row]
        self.inputs = InputsSection(self.document)
        self._show = _group(
            Heading(tr_in("the heading of what the canvas can show", "Show")), self.options
        )

        self.notation = Segmented(NOTATIONS)
        self.notation.setAccessibleName(tr("Notation"))
        self.notation.setToolTip(tr("The letters in which everything is written"))
        self.notation.chosen.connect(lambda name: self.document.set_look(notation=name))
        self._notation = _group(hbox(Heading(tr("Notation")), self.notation))

        self.block_widget = BlockWidget(context, "window", QMarginsF(0, 2, 0, 8), auto_height=True)
        self.block_widget.setAccessibleName(tr("Statistics"))
        self.statistics = Disclosure(tr("Statistics"), self.block_widget)
        self.statistics.clicked.connect(self._open_statistics)
        show = self.block_widget.show_blocks
        self._updater = DrawingUpdater(Readout(), context.scheduler, show, inline_budget=0.005)
        self.statistics.toggled.connect(lambda: self._updater.reset())

        self.units = Disclosure(tr("Units and textbook mode"), self._units_group())
        disclosures = self.units, self.units.contents, self.statistics, self.block_widget
        closing = self._notation, _group(vbox(*disclosures, spacing=0))
        groups = *self._sections, self._show, self.inputs, *closing
        # The scroll bar is the right margin.
        self.setLayout(column := vbox(*groups, margins=(14, 2, 0, 0), spacing=8))
        column.addStretch(1)

    def _row(self, names: list[str]) -> QBoxLayout:
        self._places |= {name: hbox() for name in names}
        return hbox(*(self._places[name] for name in names), spacing=16)

    def make_control(self, name: str) -> Control:
        control = super().make_control(name)
        if control.setting.holds is bool:
            self._places[name].addWidget(control, alignment=Qt.AlignmentFlag.AlignLeft)
        else:  # it takes an equal share of the row, whatever its text
            control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            self._places[name].addWidget(control)
        return control

    def _units_group(self) -> QWidget:
        text = BlockWidget(self.context, "window", QMarginsF(), auto_height=True)
        text.setAccessibleName(tr(UNITS))
        text.show_blocks([Paragraph(tr(UNITS), "muted", SMALL)])
        refit = Button(tr("Refit the frame"), "chip")
        document = self.document
        refit.clicked.connect(lambda: document.edit(edits.refit_frame(document.scene), refit.label))
        (row := self._row(["textbook"])).addWidget(refit)
        row.setSpacing(6)
        row.addStretch()
        group = _group(row, text)
        group.setContentsMargins(0, 2, 0, 8)
        return group

    def _open_statistics(self, is_open: bool) -> None:
        self.document.set_look(options=MORE.set(self.document.scene, is_open).look.options)

    def refresh(self) -> None:
        super().refresh()
        scene = self.document.scene
        if self._show.isHidden() != self.options.isHidden():
            self._show.setHidden(self.options.isHidden())
        name = letters_of(scene).name
        if name != NOTATIONS.get(self.notation.value):
            self.notation.set_value(next(key for key in NOTATIONS if NOTATIONS[key] == name))
        self.statistics.setChecked(is_open := MORE.value_in(scene))
        if is_open:
            self._updater.refresh(self.context.state)

    def show_settings(self, scene: Scene) -> None:
        super().show_settings(scene)
        shown = {name for name, control in self.controls.items() if not control.isHidden()}
        for section, names in self._sections.items():
            section.setVisible(not shown.isdisjoint(names))


class Inspector(ScrollArea):
    def __init__(self, context: RenderContext) -> None:
        super().__init__(panel := _Sections(context))
        self.panel, self.context = panel, context
        self.controls, self.options = panel.controls, panel.options
        self.inputs, self.block_widget = panel.inputs, panel.block_widget
        self.setAccessibleName(tr("Inspector"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for disclosure in (panel.units, panel.statistics):
            disclosure.clicked.connect(partial(self._scroll_to, disclosure))
        self._size_to_theme()
        context.theme_changed.connect(self._size_to_theme)

    def _scroll_to(self, disclosure: Disclosure) -> None:
        """Bring what has opened into view, once it has been laid out."""
        if disclosure.isChecked():
            top = disclosure.mapTo(self.panel, QPoint()).y()
            QTimer.singleShot(SCROLL_DELAY, self, lambda: self.verticalScrollBar().setValue(top))

    def _size_to_theme(self) -> None:
        self.setFixedWidth(round(WIDTH * self.context.theme.scale))
