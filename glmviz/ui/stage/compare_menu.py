"""The commands that start a comparison, lay out its panels, and end it."""

from PySide6.QtCore import QObject

from glmviz.document import Document
from glmviz.scene import Scene, comparison
from glmviz.scene.comparison import SERIES
from glmviz.scene.scene import MAX_PANELS
from glmviz.text import tr
from glmviz.ui.commands import Commands, Edit


def _on_stage(edit: Edit) -> Edit:
    """The edit, with the stage given to the panels, which are hidden while a view has it."""
    return lambda scene: edit(scene).looking(stage="", hides_canvas=False)


def _toggled(scene: Scene) -> Scene:
    return comparison.end(scene) if scene.panels else _on_stage(comparison.add_panel)(scene)


def _without_current(scene: Scene) -> Scene:
    return comparison.remove_panel(scene, scene.current_panel)


class CompareMenu(QObject):
    def __init__(self, commands: Commands, document: Document) -> None:
        super().__init__(commands)
        self.document = document
        commands.model.addSeparator()
        help = tr("Put models side by side, on the same points")
        self.compare = commands.model.add_edit(tr("Compare"), _toggled, "C", "square-half", help)
        self.compare.setCheckable(True)
        commands.named["compare"] = self.compare
        self.menu = menu = commands.model.add_menu(tr("Panels"))
        self.series = [menu.add_edit(series.label, _on_stage(series.lay_out)) for series in SERIES]
        menu.addSeparator()
        self.add = menu.add_edit(tr("Add a panel"), _on_stage(comparison.add_panel))
        self.remove = menu.add_edit(tr("Remove this panel"), _without_current)
        self.next = menu.add(tr("Choose the next panel"), self._choose_next, "Shift+C")
        self._shown: object = None
        document.changed.connect(self._update_actions)

    def _choose_next(self) -> None:
        scene = self.document.scene
        number = (scene.current_panel + 1) % len(scene.panels)
        self.document.set_scene(comparison.choose_panel(scene, number))

    def _update_actions(self) -> None:
        scene = self.document.scene
        count = len(scene.panels)
        if (shown := (scene.model, count, scene.others, scene.names)) == self._shown:
            return
        self._shown = shown
        self.compare.setChecked(count > 0)
        self.add.setEnabled(count < MAX_PANELS)
        self.remove.setEnabled(count > 0)
        self.next.setEnabled(count > 0)
        for action, series in zip(self.series, SERIES, strict=True):
            action.setVisible(series.applies(scene))
