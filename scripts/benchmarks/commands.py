"""The command line from start to exit, beside scripts that do the same."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from benchmarks.measuring import Row, interleaved

from glmviz.plots.views import VIEWS

WITH_SKLEARN = """
import sys
import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression

table = pd.read_csv(sys.argv[1]).dropna()
x, y = table.x.to_numpy(), table.y.to_numpy()
model = LinearRegression(fit_intercept=False).fit(np.vander(x, 4), y)
print(weights := model.coef_)
"""
WITH_NUMPY = """
import sys
import numpy as np

x, y = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1).T
weights = np.polyfit(x, y, 3)
"""
DRAWING = """
from matplotlib.figure import Figure

figure = Figure(figsize=(10, 7.6))
axes = figure.subplots()
axes.plot(x, y, "o", markersize=5 if len(x) < 10_000 else 1.4)
along = np.linspace(x.min(), x.max(), 400)
axes.plot(along, np.polyval(weights, along), label="fit")
axes.set(xlabel="x", ylabel="y")
axes.grid()
axes.legend(loc="upper left")
figure.savefig(sys.argv[2])
"""
PAINTERS = {
    "a pandas, scikit-learn and matplotlib script": WITH_SKLEARN + DRAWING,
    "a NumPy and matplotlib script": WITH_NUMPY + DRAWING,
}


def _python(folder: Path, *arguments: object) -> Callable[[], object]:
    """It runs from compiled modules, as an installed program does."""
    compiled = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "compiled")}
    command = [sys.executable, *map(str, arguments)]
    return partial(
        subprocess.run, command, check=True, capture_output=True, env=os.environ | compiled
    )


def _on_a_table(folder: Path, size: int) -> Iterator[Row]:
    python, table, picture = partial(_python, folder), folder / "in.csv", folder / "out.png"
    x, noise = np.random.default_rng().uniform(-1, 1, (2, size))
    columns = np.column_stack([x, np.sin(3 * x) + noise / 3])
    np.savetxt(table, columns, "%.8g", ",", header="x,y", comments="")
    turns = {"rounds": 3, "each": 2} if size < 10_000 else {"rounds": 1, "each": 3}

    fit = python("-m", "glmviz", "fit", table, "--degree=3")
    times = interleaved(fit, python("-c", WITH_SKLEARN, table), **turns)
    peer = "a pandas and scikit-learn script"
    yield Row(f"glmviz fit, {size:,} rows", *times, peer, 3 if size < 10_000 else 2)

    render = python("-m", "glmviz", "render", table, "--degree=3", "--output", picture)
    peers = [python("-c", script, table, picture) for script in PAINTERS.values()]
    ours, *theirs = interleaved(render, *peers, **turns)
    for peer, times in zip(PAINTERS, theirs, strict=True):
        yield Row(f"glmviz render, {size:,} rows", ours, times, peer, 2)


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        for size in (1000, 1_000_000):
            yield from _on_a_table(folder, size)
        glmviz, times = partial(_python, folder, "-m", "glmviz"), []
        for view in VIEWS:
            flags = "--data", "blobs" if view in ("scores", "surface") else "sine", "--method=ridge"
            render = glmviz("render", *flags, "--view", view, "--output", folder / "out.png")
            times += interleaved(render, rounds=1, each=1)[0]
        yield Row("glmviz render, each view", times)
        yield Row("glmviz lessons", *interleaved(glmviz("lessons"), rounds=1))
