"""What a teacher would write instead: scikit-learn, and a matplotlib figure that keeps its axes."""

import os
from collections.abc import Callable
from itertools import count

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.linear_model import BayesianRidge, LogisticRegression

from glmviz.scene.points import Points

Draw = Callable[[Axes, np.ndarray], list]


def _frames(points: Points, draw: Draw) -> Callable[[], None]:
    """Each call moves one point, refits, swaps the fit's artists and redraws."""
    density = float(os.environ.get("QT_SCALE_FACTOR", "1"))  # the same as the window's
    canvas = FigureCanvasAgg(Figure(figsize=(10, 7.6), dpi=100 * density))
    axes = canvas.figure.add_subplot(xlim=(-1.12, 1.12), ylim=(-1.12, 1.12), autoscale_on=False)
    places = np.column_stack([points.x, points.y])
    colours = {"c": points.label} if points.label.any() else {}
    dots, artists, moves = axes.scatter(*places.T, zorder=3, **colours), [], count()

    def frame() -> None:
        turn = next(moves) / 15
        places[0] = 0.3 * np.cos(turn), 0.3 * np.sin(turn)
        dots.set_offsets(places)
        for artist in artists:
            artist.remove()
        artists[:] = draw(axes, places)
        canvas.draw()

    return frame


def logistic(points: Points) -> Callable[[], None]:
    model = LogisticRegression(solver="newton-cholesky", warm_start=True, C=100)

    def draw(axes: Axes, places: np.ndarray) -> list:
        model.fit(places, points.label)
        display = DecisionBoundaryDisplay.from_estimator(
            model, places, response_method="predict_proba", ax=axes, eps=0.1, alpha=0.4
        )
        return [display.surface_]

    return _frames(points, draw)


def bayesian(points: Points) -> Callable[[], None]:
    x = np.linspace(-1.12, 1.12, 400)
    powers = np.vander(x, 10)

    def draw(axes: Axes, places: np.ndarray) -> list:
        model = BayesianRidge(fit_intercept=False).fit(np.vander(places[:, 0], 10), places[:, 1])
        mean, sd = model.predict(powers, return_std=True)
        band = axes.fill_between(x, mean - sd, mean + sd, color="C3", alpha=0.3)
        return [band, *axes.plot(x, mean, "C3")]

    return _frames(points, draw)
