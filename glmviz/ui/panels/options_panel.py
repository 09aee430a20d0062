"""Controls for whichever drawing options apply at the moment."""

from PySide6.QtWidgets import QWidget

from glmviz.document import Document
from glmviz.plots.drawing import Option
from glmviz.scene import Scene
from glmviz.ui.widgets.controls import Choice, Control, Switch, control_for
from glmviz.ui.widgets.layouts import FlowLayout


class OptionsPanel(QWidget):
    """One row of controls, which wraps if it must. It is hidden while there are none."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.controls: dict[str, Control] = {}
        self._shown: object = None
        self._keys: list[str] | None = None
        self._flow = FlowLayout(spacing=4)
        self.setLayout(self._flow)

    def show_options(self, options: list[Option], scene: Scene) -> None:
        wanted = [(o.key, o.setting.label, o.setting.choices, o.value_in(scene)) for o in options]
        if wanted == self._shown:
            return
        self._shown = wanted
        if (keys := [option.key for option in options]) != self._keys:
            self._keys = keys
            self._lay_out(options)
        for key, label, choices, value in wanted:
            control = self.controls[key]
            if isinstance(control, Choice) and choices is not None:
                control.box.set_items(choices)
            elif isinstance(control, Switch):
                control.box.setText(label)  # whose letters may follow the notation
            control.show_value(value)

    def _lay_out(self, options: list[Option]) -> None:
        for control in self.controls.values():
            self._flow.removeWidget(control)
            control.hide()
        for option in options:
            if option.key not in self.controls:
                self.controls[option.key] = control_for(
                    self.document, option.setting, option.set, is_inline=True
                )
            self._flow.addWidget(self.controls[option.key])
            self.controls[option.key].show()
        self.setVisible(bool(options))
