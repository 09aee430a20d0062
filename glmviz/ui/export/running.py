"""Does an export's work beside the window, with progress and Cancel."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QProgressDialog

from glmviz.analysis.job import Job
from glmviz.document.scheduler import JobQueue
from glmviz.errors import InputError
from glmviz.files.atomic import write_atomically
from glmviz.ui.export.work import Work

if TYPE_CHECKING:
    from glmviz.ui.window import MainWindow

PATIENCE = 300  # milliseconds before the progress shows; most exports are over by then


def _attempt(job: Job) -> tuple[Any, Exception | None]:
    try:
        return job(), None
    except Exception as error:  # raised again on the GUI thread, unless the job was stopped
        return None, error


class Running(QObject):
    def __init__(
        self,
        window: "MainWindow",
        work: Work[None],
        doing: str,
        done: str,
        refuse: Callable[[str], None],
    ) -> None:
        super().__init__(window)
        self.window, self._work, self._done, self._refuse = window, work, done, refuse
        self._lane = JobQueue(inline_budget=-1.0)  # never on the GUI thread
        self.dialog = dialog = QProgressDialog(doing, "Cancel", 0, 0, window)
        dialog.reset()  # or it would show itself, and take the keyboard with it
        dialog.setWindowTitle("Export")
        dialog.setFont(window.font())
        dialog.setMinimumWidth(320)
        dialog.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        dialog.setBar(bar := QProgressBar(dialog, maximum=0))
        bar.setAccessibleName("Progress")
        self._bar = bar
        dialog.canceled.connect(self._cancel)
        dialog.rejected.connect(self._cancel)
        self._delay = QTimer(self, singleShot=True)
        self._delay.timeout.connect(dialog.show)
        self._delay.start(PATIENCE)
        window.closed.connect(self._end)
        self._carry_on((None, None))

    def _carry_on(self, outcome: tuple[Any, Exception | None]) -> None:
        answer, error = outcome
        try:
            asked = self._work.throw(error) if error else self._work.send(answer)
            while not isinstance(asked, Job):
                self._bar.setMaximum(100)
                self._bar.setValue(round(100 * asked))
                asked = next(self._work)
        except StopIteration:
            self._end()
            self.window.document.message.emit(self._done)
        except InputError as refusal:
            self._end()
            self._refuse(str(refusal))
        except Exception:
            self._end()
            raise
        else:
            if asked.function is write_atomically:  # too late to say that nothing was written
                self.dialog.blockSignals(True)
            scheduler = self.window.context.scheduler
            scheduler.submit(self._lane, Job(_attempt, asked), self._carry_on, None, is_large=True)

    def _cancel(self) -> None:
        self._end()
        self.window.document.message.emit("The export was cancelled, and nothing was written.")

    def _end(self) -> None:
        self.window.context.scheduler.cancel(self._lane)
        self._work.close()
        self._delay.stop()
        self.dialog.blockSignals(True)
        self.dialog.hide()
        self.dialog.deleteLater()
        self.deleteLater()
