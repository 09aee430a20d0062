"""The widget that places the cards: the canvas or a view large, and the others under or beside."""

from collections.abc import Callable, Collection
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from glmviz.lessons.lesson import VIEW_OPTIONS
from glmviz.plots.stage_layout import (
    CANVAS,
    STATISTICS,
    arrange_newest,
    card_names,
    panel_cards,
    staged,
)
from glmviz.scene import Scene, staging
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.guard import guarded
from glmviz.ui.panels.canvas_header import CanvasHeader
from glmviz.ui.stage.canvas_card import CanvasCard
from glmviz.ui.stage.compare_menu import CompareMenu
from glmviz.ui.stage.open_card import OpenCard
from glmviz.ui.stage.tab_row import TabRow
from glmviz.ui.stage.titled_card import TitledCard

if TYPE_CHECKING:
    from glmviz.ui.stage.comparison import ComparisonCards

TABS_HEIGHT = 30


class Stage(QWidget):
    """Its layout depends only on the scene and its own size."""

    def __init__(self, canvas: Canvas, compare: CompareMenu) -> None:
        super().__init__()
        self.context, self.document, self._compare = canvas.context, canvas.document, compare
        self.header = CanvasHeader(canvas.context)
        self.canvas_card = CanvasCard(canvas, self.header)
        self.canvas_card.setParent(self)
        self.cards: dict[str, OpenCard] = {}  # by their names in the look, once first opened
        self.shown: list[TitledCard] = [self.canvas_card]  # in reading order
        self._builders: dict[str, Callable[[], OpenCard]] = {}
        self.tab_row = TabRow(self, self._bring_forward)
        self.is_quiet = False
        self.controls: Collection[str] | None = None
        self._layout_key: object = None
        self.setMinimumSize(420, 200)
        self.context.state_changed.connect(self._refresh)
        self.context.theme_changed.connect(self._refresh)

    def register(self, name: str, build: Callable[[], OpenCard]) -> None:
        """Say how to build the card that the look's `views` may name."""
        self._builders[name] = build

    def set_quiet(self, is_quiet: bool, controls: Collection[str] | None = None) -> None:
        """Show the cards' buttons only under the mouse, and only the `controls` that a step names.

        With None, every part is shown.
        """
        self.is_quiet, self.controls = is_quiet, controls
        self._refresh()
        self.header.show_parts(controls)

    def _shows(self, part: str) -> bool:
        return self.controls is None or part in self.controls

    @cached_property
    def comparison(self) -> "ComparisonCards":
        from glmviz.ui.stage.comparison import ComparisonCards  # on first use, for a quick launch

        return ComparisonCards(self.canvas_card, self._compare.menu, self._compare.compare)

    @property
    def canvases(self) -> list[Canvas]:
        return [card.canvas for card in self.shown if isinstance(card, CanvasCard)]

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        scene = self.document.scene
        cards = scene.look.views, scene.staged_view, scene.is_canvas_hidden, scene.model.inputs
        panels = scene.panels, scene.current_panel, bool(scene.panels and scene.weights)
        own = self.size(), self.context.theme, self.is_quiet, self.controls
        if (key := (cards, panels, own)) != self._layout_key:
            self._layout_key = key
            self._lay_out(scene)
        for card in self.shown:
            card.has_options = self._shows(VIEW_OPTIONS)
            card.refresh()

    def _card(self, name: str) -> OpenCard:
        if name not in self.cards:
            self.cards[name] = self._builders[name]()
        self.cards[name].show_buttons()
        return self.cards[name]

    def _cards_for(self, scene: Scene) -> tuple[list[TitledCard], list[TitledCard], list[OpenCard]]:
        """The main cards, the side cards that are always shown, and the views, oldest first."""
        main, side, views = card_names(scene, self._builders, self._shows(STATISTICS))
        self.header.set_compact(scene.staged_view in main)
        fixed: dict[str, TitledCard] = {CANVAS: self.canvas_card}
        if panels := panel_cards(scene):
            self.canvas_card.is_followed = self.controls is None or bool(self.controls or views)
            fixed = dict(zip(panels, self.comparison.cards_for(scene), strict=True))
            fixed[STATISTICS] = self.comparison.statistics
            if STATISTICS not in side:
                self.comparison.statistics.release()
        else:
            self.canvas_card.set_panel(None)
        large, small = ([fixed.get(n) or self._card(n) for n in names] for names in (main, side))
        return large, small, [self._card(name) for name in views]

    def _lay_out(self, scene: Scene) -> None:
        main, side, views = self._cards_for(scene)
        scale = self.context.theme.scale
        main_shapes = [
            staged(card.shape) if isinstance(card, OpenCard) else card.shape for card in main
        ]
        side_shapes, view_shapes = ([card.shape for card in cards] for cards in (side, views))
        size = self.width() / scale, self.height() / scale
        arrangement, kept = arrange_newest(
            *size, main_shapes, side_shapes, view_shapes, TABS_HEIGHT
        )
        before, self.shown = self.shown, [*main, *side, *views[len(views) - kept :]]
        for card in before:
            if card not in self.shown:
                card.hide()
                card.release()
        for card, box in zip(self.shown, arrangement.main + arrangement.side, strict=True):
            if card.parent() is not self:
                card.setParent(self)
            card.set_quiet(self.is_quiet)
            card.setGeometry(QRectF(*box.scaled(scale)).toRect())
            card.show()
        self._show_tabs(views[: len(views) - kept])

    def _show_tabs(self, views: list[OpenCard]) -> None:
        height = round((TABS_HEIGHT - 4) * self.context.theme.scale)
        rect = QRect(0, self.height() - height, self.width(), height)
        self.tab_row.show_tabs({view.name: view.label.title for view in views}, rect)

    def _bring_forward(self, name: str) -> None:
        self.document.set_scene(staging.set_open(self.document.scene, name, True))
