"""The commands that take a picture or the fit's numbers away. What they run loads on first use."""

from functools import cache, partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from glmviz.ui.views import VIEWS

if TYPE_CHECKING:
    from glmviz.ui.export.exporter import Exporter
    from glmviz.ui.window import MainWindow


def add_export_commands(window: "MainWindow") -> None:
    @cache
    def exporter() -> "Exporter":
        from glmviz.ui.export.exporter import Exporter

        return Exporter(window)

    command = window.command
    command("File", "Export picture…", lambda: exporter().ask_for_picture(), "Ctrl+E")
    command("File", "Export learning run as GIF…", lambda: exporter().ask_for_run())
    command("File", "Export points and predictions…", lambda: exporter().ask_for_table())

    def copy(name: str) -> None:
        exporter().copy_picture(name)

    command("Edit", "Copy picture", partial(copy, "canvas"), "Ctrl+Shift+C")
    views = QMenu("Copy view", window)
    window.menus["Edit"].addMenu(views)
    items = {
        name: command(views, entry.title, partial(copy, name)) for name, entry in VIEWS.items()
    }
    command("Edit", "Copy equation as LaTeX", lambda: exporter().copy_equation())
    command("Edit", "Copy NumPy script", lambda: exporter().copy_script())

    def offer_open_views() -> None:
        for name, item in items.items():
            item.setEnabled(name in window.document.scene.look.views)

    views.aboutToShow.connect(offer_open_views)
