"""One view in its dock: the picture, its options, and the edits that it offers."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from glmviz.models.model import Model
from glmviz.ui.controls import keep_focus_on_canvas
from glmviz.ui.dock import Dock
from glmviz.ui.drawing.blocks import Block, Paragraph
from glmviz.ui.keyed_board import KeyedBoard
from glmviz.ui.options_panel import OptionsPanel
from glmviz.ui.presenter import Presenter
from glmviz.ui.stage import Stage
from glmviz.ui.views import VIEWS, view_called
from glmviz.ui.views.view import Need, Offer, hinted


def _sort_of(model: Model) -> object:
    """What two models must share for the picture of one to stand in for the other's."""
    return model.inputs, model.basis, model.method, model.kind


class ViewDock(Dock):
    def __init__(self, name: str, stage: Stage) -> None:
        super().__init__(name, VIEWS[name].title, stage)
        self.view = view_called(name)
        self.board, self.options = KeyedBoard(stage), OptionsPanel(stage.document, pairs_up=True)
        self.board.setAccessibleName(VIEWS[name].title)
        self.board.setMinimumSize(300, 150)
        self.buttons: list[QPushButton] = []
        self._offers: tuple[Offer, ...] = ()
        self._need: Need | None = None
        self._is_in_sight = False
        self._drawn: tuple[object, list[Block]] = None, []  # for which sort of model, and what
        self._presenter = Presenter(self.view, stage.scheduler, self._keep, patience=0.004)

        self._footer = QVBoxLayout()
        self._footer.setContentsMargins(8, 3, 8, 3)
        self._footer.addWidget(self.options)
        body = QWidget()
        column = QVBoxLayout(body)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.board, 1)
        column.addLayout(self._footer)
        self.setWidget(body)
        self.visibilityChanged.connect(self._come_into_sight)

    def _come_into_sight(self, is_in_sight: bool) -> None:
        self._is_in_sight = is_in_sight
        if is_in_sight:
            self.refresh()
        else:
            self._presenter.rest()
            self._drawn = None, []
            self.board.show_blocks([])

    def refresh(self) -> None:
        now = self.stage.now
        if now is None or not self._is_in_sight:
            return
        need = self._need = self.view.need(now)
        self._presenter.refresh(now)
        self._show()
        self.options.show_options([] if need else self.view.options(now), self.stage.document.scene)
        self._show_offers(need.offers if need else self.view.offers(now))

    def _keep(self, blocks: list[Block]) -> None:
        if self.stage.now:
            self._drawn = _sort_of(self.stage.now.scene.model), blocks
            self._show()

    def _show(self) -> None:
        drawn_for, blocks = self._drawn
        if need := self._need:
            blocks = [hinted(need.text, need.hint, size=14)]
        elif not blocks or drawn_for != _sort_of(self.stage.document.scene.model):
            # While it catches up, another model's picture would mislead, as would a click on it.
            blocks = [Paragraph("Working it out…", "muted", 14)]
        self.board.show_blocks(blocks)

    def _show_offers(self, offers: tuple[Offer, ...]) -> None:
        self._offers = offers
        while len(self.buttons) < len(offers):
            button = QPushButton()
            button.clicked.connect(partial(self._accept, len(self.buttons)))
            keep_focus_on_canvas(button)
            self._footer.addWidget(button)
            self.buttons.append(button)
        for number, button in enumerate(self.buttons):
            button.setVisible(number < len(offers))
            if number < len(offers):
                button.setText(offers[number].label)

    def _accept(self, number: int) -> None:
        document, offer = self.stage.document, self._offers[number]
        document.edit(offer.edit(document.scene), offer.label)
