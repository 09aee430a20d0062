"""The cards of a comparison: a canvas for each panel, and the table of their statistics."""

from functools import cached_property, partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from glmviz.analysis import Job
from glmviz.document.drawing_updater import workload
from glmviz.document.fit_controller import FitController, PanelController
from glmviz.document.scheduler import JobQueue
from glmviz.document.throttle import Throttle
from glmviz.plots import comparison
from glmviz.plots.blocks import Paragraph
from glmviz.plots.notes import WORKING
from glmviz.scene import Scene, edits
from glmviz.text import tr, tr_noop
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.stage.canvas_card import CanvasCard
from glmviz.ui.stage.titled_card import OFFER, TitledCard
from glmviz.ui.widgets.block_widget import BlockWidget
from glmviz.ui.widgets.buttons import Button

NO_TEST = tr_noop("There is no test error until some points are held out")


class StatisticsCard(TitledCard):
    def __init__(self, canvas: Canvas, menu: QMenu, compare: QAction) -> None:
        self.block_widget = BlockWidget(canvas.context)
        super().__init__(canvas.context, tr(comparison.TITLE), self.block_widget)
        self.document = canvas.document
        self.controllers: list[FitController] = []  # of the panels, in their order
        self._queue = JobQueue(inline_budget=0.004)
        self._job: Job | None = None
        self._throttle = Throttle(self.document, self._request_statistics, self)
        self.hold_out, self.panels = (
            Button(tr("Hold out 30%"), OFFER),
            Button(tr("Panels"), "quiet", "caret-down"),
        )
        self.hold_out.clicked.connect(self._hold_out)
        self.panels.setMenu(menu)
        self.panels.setPopupMode(Button.ToolButtonPopupMode.InstantPopup)
        self.control_row.addWidget(self.hold_out)
        self.control_row.addWidget(self.panels)
        self.add_button("x", tr("End the comparison"), compare.trigger)
        self.block_widget.setAccessibleName(tr("The statistics of the panels"))

    def set_quiet(self, is_quiet: bool) -> None:
        super().set_quiet(is_quiet)
        self.panels.setVisible(not is_quiet)

    def _hold_out(self) -> None:
        self.document.edit(edits.hold_out(self.document.scene, 0.3), self.hold_out.text())

    def release(self) -> None:
        self.context.scheduler.cancel(self._queue)
        self._job = None
        self.controllers = []

    def refresh(self) -> None:
        self._throttle.request()

    def _request_statistics(self) -> None:
        scene = self.document.scene
        if len(self.controllers) != len(scene.panels) or not self.controllers:
            return
        snapshots = [each.snapshot for each in self.controllers if each.snapshot]
        # The panels refit one after another, and the table waits for the last.
        if all(each.is_current for each in self.controllers):
            if (job := Job(comparison.all_statistics, *snapshots)) != self._job:
                self._job, scheduler = job, self.context.scheduler
                scheduler.submit(self._queue, job, lambda r: self._show(scene, r), *workload(scene))
        elif len(snapshots) < len(self.controllers):
            self.context.scheduler.cancel(self._queue)
            self._job = None
            self.block_widget.show_blocks([Paragraph(tr(WORKING), "muted")])

    def _show(self, scene: Scene, rows: list[comparison.PanelStatistics]) -> None:
        table = comparison.statistics_table(scene, rows)
        self.block_widget.show_blocks([comparison.with_chart(table, rows)])
        self.label.set_text(self.label.title, comparison.test_source(rows) or tr(NO_TEST))
        self.hold_out.setVisible(len(scene.points) > 1 and all(row.test is None for row in rows))
        self.block_widget.setAccessibleDescription(comparison.table_in_words(table))


class ComparisonCards:
    """The main canvas shows the current panel, so that the inspector and the views follow it."""

    def __init__(self, main: CanvasCard, menu: QMenu, compare: QAction) -> None:
        self._main, self._menu, self._compare = main, menu, compare
        self._others: list[CanvasCard] = []
        self._current = 0
        self._swapped_in: Scene | None = None  # the scene in which the current panel last changed
        main.canvas.controller.changed.connect(partial(self._skip_swap, main.canvas))

    @cached_property
    def statistics(self) -> StatisticsCard:
        return StatisticsCard(self._main.canvas, self._menu, self._compare)

    def cards_for(self, scene: Scene) -> list[CanvasCard]:
        """A card for each of the scene's panels, in their order."""
        count = len(scene.panels)
        while len(self._others) < count - 1:
            self._others.append(self._new_card())
        if scene.current_panel != self._current:
            self._current, self._swapped_in = scene.current_panel, scene
        cards = self._others[: count - 1]
        cards.insert(scene.current_panel, self._main)
        for number, (card, name) in enumerate(
            zip(cards, comparison.panel_names(scene), strict=True)
        ):
            card.set_panel(number, name)
        is_copy = scene.panels.count(scene.panels[scene.current_panel]) > 1
        if is_copy and scene.weights is None and self._main.is_followed:
            label = self._main.label
            label.set_text(label.title, tr("A copy: now change its model"), label.colour)
        self.statistics.controllers = [card.canvas.controller for card in cards]
        self.statistics.shape = comparison.table_shape(count)
        return cards

    def _new_card(self) -> CanvasCard:
        main = self._main.canvas
        controller = PanelController(main.controller, len(self._others))
        canvas = Canvas(controller, main.toolbox)
        canvas.setFocusProxy(main)  # the keyboard works on the current panel
        canvas.context.set_theme(main.context.theme)
        main.context.theme_changed.connect(lambda: canvas.context.set_theme(main.context.theme))
        controller.changed.connect(self.statistics.refresh)
        controller.changed.connect(partial(self._skip_swap, canvas))
        return CanvasCard(canvas)

    def _skip_swap(self, canvas: Canvas) -> None:
        """Do not animate canvases that have only changed places, as no panel's picture changes."""
        if canvas.document.scene is self._swapped_in:
            canvas.finish_animation()
