"""Prints the share of new points, and of the true curve, that 95% bands hold in simulation."""

import numpy as np

from glmviz.analysis.snapshot import solve
from glmviz.analysis.statistics.bands import mean_interval, prediction_interval
from glmviz.fitting.registry import KINDS
from glmviz.scene import choices, generators, teaching
from glmviz.scene.scene import Source

SIZES, DRAWS, LEVEL = (5, 10, 25, 100), 300, 0.95
ROWS = [
    ("line", {"basis": "polynomial", "degree": 1, "method": "ml"}),
    ("sine", {"method": "ridge"}),
    ("sine", {"method": "bayes"}),
    ("counts", {"method": "ml"}),
    ("counts", {"method": "bayes"}),
    ("waiting-times", {"method": "ml"}),
    ("overdispersed-counts", {"method": "ml"}),
]


def shares(name: str, settings: dict[str, object], size: int) -> str:
    generator, random = generators.GENERATORS[name], np.random.default_rng(0)
    scene = choices.set_model(generators.generate(teaching.opening_scene(), name), **settings)
    x = np.linspace(generator.frame.left, generator.frame.right, 200)
    truth, noise = generator.truth(x), generator.noise or 0.0
    held: tuple[list[float], list[float]] = [], []
    for seed in range(DRAWS):
        result = solve(generators.redraw(scene, Source(name, size, noise, seed))).shown
        design = result.fit.features.design(x[:, None])
        new = KINDS[scene.model.kind].family.draw(truth, noise, random)
        for found, interval, y in zip(
            held, (prediction_interval, mean_interval), (new, truth), strict=True
        ):
            if (band := interval(result, design, LEVEL)) and not np.isnan(band.low).any():
                found.append(((band.low <= y) & (y <= band.high)).mean())
    return ", ".join(f"{100 * np.mean(each):.0f}" if each else "–" for each in held)


if __name__ == "__main__":
    with np.errstate(all="ignore"):
        for name, settings in ROWS:
            cells = (shares(name, settings, size) for size in SIZES)
            print(f"| `{name}` | `{settings['method']}` |", " | ".join(cells), "|")
