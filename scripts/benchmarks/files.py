"""Reading a table, saving and opening a scene, and how long the window stalls meanwhile."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from benchmarks.driving import scene_for, wait, window_on
from benchmarks.measuring import STALL_GOAL, Row, interleaved
from PySide6.QtWidgets import QApplication

from glmviz import tables
from glmviz.document.scheduler import Scheduler
from glmviz.files import importing, scene_file
from glmviz.scene import teaching
from glmviz.scene.scene import Scene
from glmviz.ui.dialogs.table_dialog import TableDialog
from glmviz.ui.files.autosave import DELAY
from glmviz.ui.window import MainWindow

SIZES = (1000, 1_000_000)


def _read(path: Path, inputs: Sequence[str] | None = None) -> None:
    table = tables.read_table(path)
    importing.from_table(table, tables.choose_columns(table, x=inputs))


def stall_during(window: MainWindow, act: Callable[[], object], least: float = 0.0) -> float:
    """The longest time between two turns of the event loop, until all work has ended."""
    workers = window.findChildren(Scheduler)
    turns = [time.perf_counter()]
    act()
    while len(turns) < 5 or turns[-1] < turns[0] + least or any(w.is_busy for w in workers):
        turns.append(time.perf_counter())
        time.sleep(0.001)
        QApplication.processEvents()
    return max(after - before for before, after in pairwise([*turns, time.perf_counter()]))


def _stalls(table: Path, saved: Path) -> dict[str, float]:
    with window_on(teaching.opening_scene()) as window:
        opener, document = window.opener, window.document
        wait(0.1)

        def edit_unseen() -> None:
            document.mark_saved(Scene())  # it is then unsaved, with nothing to fit or draw

        acts = {
            "previewing a CSV": lambda: opener.open(table),
            "showing its points": lambda: window.findChild(TableDialog).accept(),
            "opening a scene": lambda: opener.open(saved),
            "saving": window.file.save_shown,
        }
        found = {name: stall_during(window, act) for name, act in acts.items()}
        found["autosaving"] = stall_during(window, edit_unseen, DELAY / 1000 + 0.2)
        return found


def _measure(size: int, folder: Path) -> Iterator[Row]:
    scene, table, saved = scene_for("linear", 1, size), folder / "a.csv", folder / "a.glmviz"
    columns = np.column_stack([scene.points.x, scene.points.y])
    np.savetxt(table, columns, "%.8g", ",", header="x,y", comments="")
    ours, peer, saving, opening = interleaved(
        lambda: _read(table),
        lambda: np.loadtxt(table, delimiter=",", skiprows=1),
        lambda: scene_file.save(scene, saved),
        lambda: scene_file.load(saved),
        rounds=3,
        each=2 if size > 10_000 else 10,
    )
    goal = 0.5 if size == max(SIZES) else None
    yield Row(f"Read a CSV, {size:,} rows", ours, peer, "numpy.loadtxt", goal)
    yield Row(f"Save a scene, {size:,} points", saving)
    yield Row(f"Open a scene, {size:,} points", opening)
    rounds = [_stalls(table, saved) for _ in range(3)]
    for name in rounds[0]:
        stalls = [found[name] for found in rounds]
        yield Row(f"Longest stall, {name}, {size:,} points", stalls, *STALL_GOAL)


def _mixed_table(size: int, path: Path) -> Row:
    """A table as people keep one: dates, a category, money with thousands marks, and gaps."""
    random = np.random.default_rng()
    days = pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(900, size=size), "D")
    columns = {
        "sown": days.strftime("%d/%m/%Y"),
        "soil": random.choice(["clay", "sandy loam", "silt"], size),
        "cost": [f"{value:,.2f}" for value in random.uniform(800, 1600, size)],
        "rain": np.where(random.random(size) < 0.03, np.nan, random.uniform(0, 900, size).round(1)),
        "y": random.normal(size=size).round(3),
    }
    pd.DataFrame(columns).to_csv(path, index=False)
    ours = partial(_read, path, list(columns)[:-1])
    peer = partial(pd.read_csv, path, thousands=",", parse_dates=["sown"], date_format="%d/%m/%Y")
    times = interleaved(ours, peer, rounds=2, each=1)
    return Row(f"Read a CSV of dates, text and gaps, {size:,} rows", *times, "pandas")


def measure() -> Iterator[Row]:
    for size in SIZES:
        with TemporaryDirectory() as folder:
            yield from _measure(size, Path(folder))
            yield _mixed_table(size, Path(folder, "mixed.csv"))
