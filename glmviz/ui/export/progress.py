"""Runs an export on a worker, with a progress dialog that can cancel it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QProgressDialog, QWidget

from glmviz.analysis import Job
from glmviz.document import RenderContext
from glmviz.document.scheduler import JobQueue
from glmviz.errors import InputError
from glmviz.files.atomic import write_atomically
from glmviz.text import tr
from glmviz.ui.export.pictures import Export

DIALOG_DELAY = 300  # milliseconds before the progress shows; most exports are over by then


def _result_and_error(job: Job) -> tuple[Any, Exception | None]:
    try:
        return job(), None
    except Exception as error:  # raised again on the GUI thread, unless the job was stopped
        return None, error


class ExportProgress(QProgressDialog):
    """A dialog that runs one export, and appears only if that takes long."""

    def __init__(self, parent: QWidget, context: RenderContext, label: str) -> None:
        super().__init__(label, tr("Cancel"), 0, 0, parent)
        self.reset()  # or it would show itself, and take the keyboard with it
        self.setWindowTitle(tr("Export"))
        self.setMinimumWidth(320)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self._scheduler, self._message = context.scheduler, context.document.message
        self._queue = JobQueue(inline_budget=-1.0)  # never on the GUI thread
        self._bar = QProgressBar(self, maximum=0, textVisible=False)
        self._bar.setAccessibleName(tr("Progress"))
        self.setBar(self._bar)
        self.canceled.connect(self._cancel)
        self.rejected.connect(self._cancel)
        self._delay = QTimer(self, singleShot=True)
        self._delay.timeout.connect(self.show)
        self._scheduler.stopped.connect(self._end)

    def run(self, work: Export[None], done: str, failed: Callable[[str], None]) -> None:
        """Start `work`. It ends with the message `done`, or by passing a reason to `failed`."""
        self._work, self._done, self._failed = work, done, failed
        self._delay.start(DIALOG_DELAY)
        self._resume((None, None))

    def _resume(self, outcome: tuple[Any, Exception | None]) -> None:
        result, error = outcome
        try:
            request = self._work.throw(error) if error else self._work.send(result)
            while not isinstance(request, Job):
                self._bar.setMaximum(100)
                self._bar.setValue(round(100 * request))
                request = next(self._work)
        except StopIteration:
            self._end()
            self._message.emit(self._done)
        except InputError as reason:
            self._end()
            self._failed(str(reason))
        except Exception:
            self._end()
            raise
        else:
            if request.function is write_atomically:  # too late to say that nothing was written
                self.blockSignals(True)
            job = Job(_result_and_error, request)
            self._scheduler.submit(self._queue, job, self._resume, None, is_large=True)

    def _cancel(self) -> None:
        self._end()
        self._message.emit(tr("The export was cancelled, and nothing was written."))

    def _end(self) -> None:
        self._scheduler.cancel(self._queue)
        self._work.close()
        self._delay.stop()
        self.blockSignals(True)
        self.hide()
        self.deleteLater()
