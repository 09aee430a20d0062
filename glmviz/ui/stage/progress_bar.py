"""The thin bar along the top of a card whose picture is still being worked out."""

from PySide6.QtCore import QPropertyAnimation
from PySide6.QtWidgets import QGraphicsOpacityEffect, QProgressBar, QWidget

from glmviz.document.progress import Progress
from glmviz.plots.theme import CARD_RADIUS
from glmviz.text import tr

FADE = 200  # milliseconds; a bar that is wanted only for a moment then hardly shows


class CardProgressBar(QProgressBar):
    """It lies in the card's margin, so that nothing moves when it appears."""

    def __init__(self, card: QWidget) -> None:
        super().__init__(card, textVisible=False)
        self._card = card
        self.setAccessibleName(tr("Working"))
        self.setGraphicsEffect(opacity := QGraphicsOpacityEffect(self))
        self._fade = QPropertyAnimation(opacity, b"opacity", self)
        self._fade.setDuration(FADE)
        self._fade.setStartValue(0.0)
        self._fade.setEndValue(1.0)
        self.hide()

    def show_progress(self, progress: Progress | None) -> None:
        if progress is None:
            self.hide()
            return
        self.setMaximum(0 if progress.share is None else 100)  # at 0, it slides to and fro
        self.setValue(max(int(100 * (progress.share or 0)), 1))  # an empty bar would look idle
        self.setGeometry(CARD_RADIUS, 0, self._card.width() - 2 * CARD_RADIUS, self.height())
        if self.isHidden():
            self._fade.start()
            self.show()
