"""The time and memory from starting Python to the first paint, beside a bare pyqtgraph window."""

import compileall
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import Row

import glmviz

SCRIPT = """
import os, resource, sys
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication
app = QApplication([])
{opening}

def painted():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    if os.path.exists("/proc/self/status"):  # Linux's ru_maxrss would count the parent's
        peak = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) * 1024
    print(peak / 2**20, flush=True)
    os._exit(0)

class Watcher(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, painted)
        return False

canvas.viewport().installEventFilter(watcher := Watcher())
app.exec()
"""
PEER = "a bare pyqtgraph window"
OURS = "import glmviz.cli, glmviz.ui; window = glmviz.ui.open_window(); canvas = window.canvas"
BARE = "import pyqtgraph; canvas = pyqtgraph.PlotWidget(); canvas.resize(1280, 720); canvas.show()"


def _launch(opening: str) -> tuple[float, float]:
    start = time.perf_counter()
    command = [sys.executable, "-c", SCRIPT.format(opening=opening)]
    done = subprocess.run(command, capture_output=True, check=True, text=True)
    return time.perf_counter() - start, float(done.stdout)


def measure() -> Iterator[Row]:
    if sys.platform == "win32":
        return  # it has no `resource` module
    compileall.compile_dir(Path(glmviz.__file__).parent, quiet=1)  # as installing does
    runs = [(*_launch(OURS), *_launch(BARE)) for _ in range(9)]
    ours, our_memory, bare, bare_memory = map(list, zip(*runs, strict=True))
    yield Row("Launch to first paint", ours, bare, PEER, 1 / 1.6)
    yield Row("Memory at launch", our_memory, bare_memory, PEER, 1 / 1.5, "MiB")
