"""Lays out the window's parts, and shows those that suit exploring, a lesson or presenting."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QAbstractButton, QWidget

from glmviz.lessons.lesson import Page
from glmviz.plots.theme import SPACING
from glmviz.ui.lessons.lessons import Lessons
from glmviz.ui.panels.toolbar import Toolbar
from glmviz.ui.presenting import Presenting
from glmviz.ui.stage.stage import Stage
from glmviz.ui.widgets.layouts import hbox, vbox

if TYPE_CHECKING:
    from glmviz.ui.lessons.caption import Caption
    from glmviz.ui.panels.footer import Footer

# In pixels, before the theme's scale. The rows are kept so high whatever is in them, so that the
# plots keep their size when an answer brings a playback bar or a slider.
MARGIN, PLAYBACK_HEIGHT, FOOTER_HEIGHT = 12, 42, 42


class CentralWidget(QWidget):
    def __init__(
        self,
        *,
        menu_bar: QWidget,
        toolbar: Toolbar,
        inspector: QWidget,
        notices: Sequence[QWidget],
        stage: Stage,
        playback_bar: QWidget,
        status: QWidget,
        lessons: Lessons,
        presenting: Presenting,
    ) -> None:
        """The menu bar and the toolbar lie outside it, and are only shown and hidden."""
        super().__init__()
        self._inspector, self._stage, self._status = inspector, stage, status
        self._lessons, self._presenting, self._tools = lessons, presenting, toolbar.tools_menu
        self._bars, self._canvas = (menu_bar, toolbar, status), stage.canvas_card.canvas
        self._playback_row = QWidget()
        self._playback_row.setLayout(vbox(playback_bar))
        self._column = vbox(*notices, stage, self._playback_row, status, stretch=stage, spacing=0)
        self.setLayout(row := hbox(spacing=0))
        self._row, self._has_inspector = row, True
        row.addLayout(self._column, 1)
        row.insertWidget(0, inspector)  # last, so that Tab reaches controls added later
        lessons.changed.connect(self._show_page)
        presenting.changed.connect(self._show_parts)
        stage.context.theme_changed.connect(self._show_parts)

    @cached_property
    def caption(self) -> "Caption":
        from glmviz.ui.lessons.caption import Caption  # on first use, to keep the launch quick

        lessons = self._lessons
        caption = Caption(self, self._stage.context, lessons.actions["next"], lessons.homework)
        self._column.insertWidget(self._column.indexOf(self._playback_row) + 1, caption)
        caption.arranged.connect(self.footer.align_with)
        return caption

    @cached_property
    def footer(self) -> "Footer":
        from glmviz.ui.panels.footer import Footer  # on first use, to keep the launch quick

        footer = Footer(self._tools, self._lessons, self._presenting)
        self._column.insertWidget(self._column.indexOf(self._status), footer)
        return footer

    def add_parts(self, above: Sequence[QWidget], under: QWidget, beside: QWidget) -> None:
        """Add rows round the stage, and a panel on its right. Their owner shows and hides them."""
        for widget in above:
            self._column.insertWidget(self._column.indexOf(self._stage), widget)
        self._column.insertWidget(self._column.indexOf(self._status), under)
        self._row.addWidget(beside)

    def allow_inspector(self, is_allowed: bool) -> None:
        if is_allowed != self._has_inspector:
            self._has_inspector = is_allowed
            self._show_parts()

    def _show_page(self) -> None:
        """A new page takes the keyboard from a box or a slider, where Space and Undo differ."""
        if not isinstance(self.window().focusWidget(), QAbstractButton):
            self._canvas.setFocus()
        self._show_parts()

    def _show_parts(self) -> None:
        page = self._lessons.page if self._lessons.lesson else None
        presenting, focus = self._presenting, self.window().focusWidget()
        has_footer = presenting.is_on or page is not None
        presenting.all_controls.setEnabled(has_footer)
        presenting.all_controls.setChecked(has_footer and presenting.all_controls.isChecked())
        is_quiet = has_footer and not presenting.all_controls.isChecked()
        has_bars = not (is_quiet and presenting.is_on)
        for bar in self._bars:
            bar.setVisible(has_bars)
        self._inspector.setVisible(self._has_inspector and not is_quiet)
        self._canvas.has_halo = presenting.is_on

        self._stage.set_quiet(is_quiet, page.setup.controls if page and is_quiet else None)

        margin = round(MARGIN * self._stage.context.theme.scale)
        left, top = (
            margin if self._inspector.isHidden() else SPACING // 2,
            0 if has_bars else round(0.75 * margin),
        )
        self._column.setContentsMargins(left, top, margin, top)
        self._show_lower_rows(page, has_footer)
        if focus and not focus.isVisibleTo(self.window()):
            self._canvas.setFocus()

    def _show_lower_rows(self, page: Page | None, has_footer: bool) -> None:
        scale = self._stage.context.theme.scale
        playback_height = PLAYBACK_HEIGHT if page and page.step.has_run else 0
        self._playback_row.setMinimumHeight(round(playback_height * scale))
        if page or "caption" in vars(self):
            reserved = 1.5 * MARGIN + playback_height + FOOTER_HEIGHT
            self.caption.show_page(page, reserved, self._presenting.is_on)
        if has_footer or "footer" in vars(self):
            self.footer.setMinimumHeight(round(FOOTER_HEIGHT * scale))
            self.footer.refresh()
            self.footer.setVisible(has_footer)
