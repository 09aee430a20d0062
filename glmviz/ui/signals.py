"""The system's signals, handled from Qt's event loop."""

import signal
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QTimer


@contextmanager
def handling(numbers: Collection[int], handle: Callable[[int], object]) -> Iterator[None]:
    """Call `handle` from the event loop on these signals. The old handlers come back afterwards."""

    def restore(number: int) -> None:
        signal.signal(number, before[number] or signal.SIG_DFL)

    def defer(number: int, _: object) -> None:
        if number == signal.SIGINT:  # a second Ctrl+C interrupts a program that has hung
            restore(number)
        QTimer.singleShot(0, partial(handle, number))  # this may be the middle of an edit

    is_main = threading.current_thread() is threading.main_thread()
    before = {number: signal.signal(number, defer) for number in numbers} if is_main else {}
    wake_timer = QTimer(interval=200)
    wake_timer.timeout.connect(lambda: None)  # Python sees a signal only while Python runs
    wake_timer.start()
    try:
        yield
    finally:
        wake_timer.stop()
        for number in before:
            restore(number)


def fatal_signals() -> list[int]:
    """What a shutdown and a closed terminal send, unless ignored, as by nohup, or handled."""
    numbers = [getattr(signal, name, 0) for name in ("SIGTERM", "SIGHUP")]  # Windows has no SIGHUP
    return [number for number in numbers if number and signal.getsignal(number) == signal.SIG_DFL]
