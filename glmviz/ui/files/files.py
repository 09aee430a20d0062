"""The File menu."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from glmviz import tables
from glmviz.scene import file, importing
from glmviz.scene.importing import Imported
from glmviz.scene.scene import Scene

if TYPE_CHECKING:
    from glmviz.ui.window import MainWindow


class Files(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.window, self.document = window, window.document
        self.path: Path | None = None
        self.asks_on_closing = True

    def open_now(self, path: Path) -> None:
        if file.is_scene(path):
            scene = file.load(path)
            self.adopt(Imported(scene), (path, scene))
        else:
            table = tables.read_table(path)
            imported = importing.from_table(table, tables.choose_columns(table))
            self.adopt(importing.for_window(imported), None)

    def adopt(self, imported: Imported, saved: tuple[Path, Scene] | None) -> None:
        """Start afresh on `imported`."""
        self.path = saved[0] if saved else None
        self.document.reset(imported.scene)
        if saved:
            self.document.mark_saved(saved[1])
        self.document.said.emit(" ".join(imported.notes))

    def bring_in(self, imported: Imported, name: str) -> None:
        """Replace the points with those of `imported`, as one undo entry."""
        look = self.document.scene.look.but(view=None, probe=None, step=None)
        self.document.edit(imported.scene.but(look=look), name)
        self.document.said.emit(" ".join(imported.notes))

    def save(self, path: Path) -> None:
        file.save(self.document.scene, path)
        self.path = path
        self.document.mark_saved(self.document.scene)

    def may_close(self) -> bool:
        return True
