"""Controls for whichever drawing options apply at the moment."""

from PySide6.QtWidgets import QGridLayout, QWidget

from glmviz.document import Document
from glmviz.plots.drawing import Option
from glmviz.scene import Scene
from glmviz.ui.widgets.controls import Choice, Control, Switch, control_for


class OptionsPanel(QWidget):
    def __init__(self, document: Document, columns: int = 2, share_rows: bool = False) -> None:
        """Switches share rows. Wider controls do too, with `share_rows`."""
        super().__init__()
        self.document, self.columns, self.share_rows = document, columns, share_rows
        self.controls: dict[str, Control] = {}
        self._shown: object = None
        self._keys: list[str] | None = None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(3)

    def show_options(self, options: list[Option], scene: Scene) -> None:
        wanted = [(o.key, o.setting.choices, o.value_in(scene)) for o in options]
        if wanted == self._shown:
            return
        self._shown = wanted
        if (keys := [option.key for option in options]) != self._keys:
            self._keys = keys
            self._lay_out(options)
        for key, choices, value in wanted:
            control = self.controls[key]
            if isinstance(control, Choice):
                control.box.set_items(choices or {})
            control.show_value(value)

    def _lay_out(self, options: list[Option]) -> None:
        for control in self.controls.values():
            self._grid.removeWidget(control)
            control.hide()
        cell = 0
        for option in options:
            if option.key not in self.controls:
                self.controls[option.key] = control_for(self.document, option.setting, option.set)
            control = self.controls[option.key]
            span = 1 if isinstance(control, Switch) or self.share_rows else self.columns
            if cell % self.columns + span > self.columns:
                cell += -cell % self.columns
            self._grid.addWidget(control, *divmod(cell, self.columns), 1, span)
            control.show()
            cell += span
        self.setVisible(bool(options))
