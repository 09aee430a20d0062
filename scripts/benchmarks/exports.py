"""Pictures and tables written to a file, beside matplotlib and pandas."""

import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from benchmarks.driving import CANVAS, application, scene_for, window_on
from benchmarks.files import stall_during
from benchmarks.measuring import STALL_GOAL, Row, interleaved
from matplotlib.animation import PillowWriter
from matplotlib.figure import Figure

from glmviz.analysis.snapshot import solve
from glmviz.files.atomic import write_atomically
from glmviz.files.csv_export import predictions_csv
from glmviz.plots.theme import THEMES
from glmviz.scene.scene import Scene
from glmviz.ui.export import export_picture
from glmviz.ui.export.formats import write_picture
from glmviz.ui.export.gif import MAX_STEPS
from glmviz.ui.export.paper import Paper
from glmviz.ui.export.playback import steps_to_show
from glmviz.ui.export.progress import ExportProgress
from glmviz.ui.painting.scatter_cache import MAX_PATHS
from glmviz.ui.painting.symbols import radius_for

SIZE, THEME, GOAL = (CANVAS.width(), CANVAS.height()), THEMES["light"], 2


def cubic(size: int) -> Scene:
    return scene_for("linear", 1, size, basis="polynomial", degree=3, method="ml")


def figure_of(scene: Scene) -> Figure:
    """Fitted, as ours is, and drawn the quick way: as markers, and a crowd as an image."""
    x, y = scene.points.x, scene.points.y
    figure = Figure(figsize=(SIZE[0] / 100, SIZE[1] / 100), dpi=100)
    axes = figure.subplots()
    axes.plot(x, y, "o", markersize=1.44 * radius_for(len(x)), rasterized=len(x) > MAX_PATHS)
    axes.plot(*np.polynomial.Polynomial.fit(x, y, 3).linspace(400), label="fit")
    axes.set(xlabel="x", ylabel="y")
    axes.grid()
    axes.legend(loc="upper left")
    return figure


def their_picture(scene: Scene, path: Path) -> None:
    figure_of(scene).savefig(path, dpi=300 if path.suffix == ".pdf" else 100)


def our_table(scene: Scene, path: Path) -> None:
    write_atomically(path, predictions_csv(solve(scene)))


def their_table(scene: Scene, path: Path) -> None:
    x, y = scene.points.x, scene.points.y
    predicted = np.polynomial.Polynomial.fit(x, y, 3)(x)
    pd.DataFrame({"x": x, "y": y, "predicted y": predicted}).to_csv(path, index=False)


def their_film(scene: Scene, path: Path) -> None:
    """The same steps of the same run, with no frames between them."""
    trace, figure = solve(scene.looking(step=0)).trace, figure_of(scene)
    axes, writer = figure.axes[0], PillowWriter(fps=10)
    curve = axes.lines[1]
    with writer.saving(figure, path, dpi=100):
        for step in steps_to_show(trace, MAX_STEPS):
            fit = trace.fit_at(step)
            curve.set_ydata(fit.mean(fit.features.design(curve.get_xdata()[:, None])))
            axes.set_title(f"step {step}")
            writer.grab_frame()


def stalls(scene: Scene, path: Path) -> Row:
    """The longest that the window does not answer, in each of five exports."""
    with window_on(scene) as window:

        def export() -> None:
            paper = Paper.for_file("canvas", SIZE, THEME)
            work = write_picture(paper, scene, path, window.context.state.snapshot)
            ExportProgress(window, window.context, "Exporting…").run(work, "", sys.exit)

        found = [stall_during(window, export) for _ in range(5)]
    what = f"exporting {path.suffix[1:].upper()}, {len(scene.points):,} points"
    return Row(f"Longest stall, {what}", found, *STALL_GOAL)


def measure() -> Iterator[Row]:
    application()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for size in (1000, 1_000_000):
            scene, turns = (
                cubic(size),
                {"rounds": 3, "each": 3} if size < 1e4 else {"rounds": 2, "each": 1},
            )
            for kind in ("png", "pdf"):
                path = folder / f"out.{kind}"
                ours = partial(export_picture, scene, path, SIZE, "canvas", THEME)
                times = interleaved(ours, partial(their_picture, scene, path), **turns)
                yield Row(f"Export {kind.upper()}, {size:,} points", *times, "matplotlib", GOAL)
                if size > 1e4:
                    yield stalls(scene, path)
            both = (partial(write, scene, folder / "out.csv") for write in (our_table, their_table))
            yield Row(f"Export CSV, {size:,} points", *interleaved(*both, **turns), "pandas", GOAL)

        yield stalls(cubic(MAX_PATHS), folder / "out.pdf")  # the most that go in as vectors

        scene, path = cubic(1000), folder / "out.gif"
        ours = partial(export_picture, scene, path, SIZE, "canvas", THEME)
        times = interleaved(ours, partial(their_film, scene, path), rounds=2, each=1)
        yield Row("Export GIF, 60 steps, 1,000 points", *times, "matplotlib", GOAL)
