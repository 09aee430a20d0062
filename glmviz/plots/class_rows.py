"""The canvas of softmax or the perceptron on one input.

Each class has a row of points, at y = its number. The probabilities stand above the rows.
"""

from typing import Any, NamedTuple

from glmviz.plots.ticks import Ticks
from glmviz.scene import Scene
from glmviz.text import tr

ROW_SHARE, MAX_SHARE = 0.1, 0.55  # of the plot's height: of one row, and of them all
GAP = 0.045  # of that height, below probability 0 and above probability 1


class ClassRows(NamedTuple):
    names: tuple[str, ...]
    has_probabilities: bool  # the perceptron says only yes or no

    @property
    def span(self) -> tuple[float, float]:
        """The range of y that the canvas shows, whatever the zoom."""
        return -0.5, max(1 / ROW_SHARE, len(self.names) / MAX_SHARE) - 0.5

    @property
    def rows_top(self) -> float:
        return len(self.names) - 0.5

    def height(self, probability: Any) -> Any:
        """The y at which a probability is drawn."""
        bottom, top = self.span
        gap = GAP * (top - bottom)
        return self.rows_top + gap + probability * (top - self.rows_top - 2 * gap)

    @property
    def titles(self) -> tuple[str, ...]:
        """The classes' names, where a bare number could be taken for a coordinate."""
        return tuple(
            tr("class {name}", name=name) if name.isdigit() else name for name in self.names
        )

    @property
    def ticks(self) -> Ticks:
        scale = (
            {0.0: "0%", 0.5: "50%", 1.0: "100%"}
            if self.has_probabilities
            else {0: tr("no"), 1: tr("yes")}
        )
        return *enumerate(self.titles), *((self.height(p), text) for p, text in scale.items())

    def axis_title(self, response: str) -> str:
        title = (
            tr("probability") if self.has_probabilities else tr("whether the class is predicted")
        )
        return f"{response}: {title}" if response else title


def class_rows(scene: Scene) -> ClassRows | None:
    """None unless the scene's canvas has this form."""
    model = scene.model
    if model.has_two_inputs or model.family is not None:
        return None
    return ClassRows(scene.names.levels, model.has_likelihood)
