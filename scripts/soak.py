"""Drags with views open for a long time, and fails if memory or frame time creeps up. Linux only.

Usage: python scripts/soak.py [MINUTES]
"""

import os
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from statistics import median

import numpy as np
from benchmarks.driving import dragging, scene_for, window_on
from benchmarks.measuring import timed

from glmviz.plots.views import VIEWS

SPELLS = 10


def resident_mib() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def yardstick() -> None:
    """Fixed work that touches nothing of glmviz's or Qt's, to tell a slower machine from a leak."""
    values = np.linspace(0, 1, 2000)
    for _ in range(40):
        np.sort(np.sin(50 * values))
        sum(range(400))


def soak(minutes: float) -> bool:
    scenes = [scene_for("linear", 1, 200), scene_for("logistic", 2, 200)]
    rounds = [scene.looking(views=pair) for scene in scenes for pair in pairwise(VIEWS)]
    memory, costs = [], []
    with window_on(rounds[0]) as window:
        for spell in range(1, SPELLS + 1):
            frames, yards, end = [], [], time.monotonic() + minutes * 60 / SPELLS
            while time.monotonic() < end:
                for scene in rounds:
                    window.document.edit(scene, "Next round")
                    window.settle()
                    frame = dragging(window, settles=False)
                    frames += [timed(frame) for _ in range(30)]
                    window.settle()
                    yards += [timed(yardstick) for _ in range(5)]
            memory.append(resident_mib())
            costs.append(median(frames) / median(yards))
            print(
                f"{spell:2} of {SPELLS}: {memory[-1]:.0f} MiB, "
                f"median frame {1000 * median(frames):.2f} ms, or {costs[-1]:.2f} yardsticks",
                flush=True,
            )
    # The first spell fills the caches.
    return memory[-1] < 1.1 * memory[1] and median(costs[-3:]) < 1.15 * median(costs[1:4])


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:  # the user's own preferences stay out of it
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = home
        is_steady = soak(float(sys.argv[1]) if len(sys.argv) > 1 else 20)
    sys.exit(0 if is_steady else "Memory or frame time has crept up.")
