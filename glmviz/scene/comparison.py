"""Edits to a comparison of models: each takes a scene and gives a new one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from glmviz.errors import InputError
from glmviz.fitting.limits import TWO_INPUT_LIMITS
from glmviz.models.bases import BASES
from glmviz.scene import choices
from glmviz.scene.scene import MAX_PANELS, Comparison, Panel, Scene
from glmviz.text import tr, tr_noop


def compare(scene: Scene, panels: Sequence[Panel], current: int = 0) -> Scene:
    """Show these panels side by side. The scene's model becomes that of the current one."""
    if not 2 <= len(panels) <= MAX_PANELS:
        raise InputError(
            tr(
                "a comparison has 2 to {limit} panels, not {count}",
                limit=MAX_PANELS,
                count=len(panels),
            )
        )
    if not all(scene.suits(panel.model) for panel in panels):
        raise InputError(tr("the models of a comparison must take the same inputs"))
    model = panels[current].model
    weights = scene.weights if model == scene.model else None
    return scene.replace(
        comparison=Comparison(tuple(panels), current), model=model, weights=weights
    )


def end(scene: Scene) -> Scene:
    """Go back to one canvas, with the current panel's model."""
    return scene.replace(comparison=None)


def choose_panel(scene: Scene, number: int) -> Scene:
    """Make a panel the current one, which the inspector and the views follow."""
    return compare(scene, scene.panels, number)


def panel_scene(scene: Scene, number: int) -> Scene:
    """The scene as a panel shows it. Weights set by hand belong to the current panel alone."""
    if number == scene.current_panel:
        return scene
    return choose_panel(scene, number).replace(weights=None)


def add_panel(scene: Scene) -> Scene:
    """Add a copy of the current panel, ready to be changed. With none yet, pins become panels."""
    if panels := scene.panels:
        copy = Panel(scene.model, scene.training_size)
        return compare(scene, [*panels, copy], current=len(panels))
    pins = [pin for pin in scene.pins if scene.suits(pin) and pin != scene.model]
    models = [*(pins[: MAX_PANELS - 1] or [scene.model]), scene.model]
    others = tuple(pin for pin in scene.pins if pin not in models)
    return compare(scene.replace(pins=others), list(map(Panel, models)), current=len(models) - 1)


def remove_panel(scene: Scene, number: int) -> Scene:
    panels, current = list(scene.panels), scene.current_panel
    del panels[number]
    current = min(current - (number < current), len(panels) - 1)
    if len(panels) == 1:
        return end(choose_panel(scene, 1 - number))
    return compare(scene, panels, current)


class Series(NamedTuple):
    """One setting at several values, a panel for each."""

    english_label: str
    panels: Callable[[Scene], list[Panel]]
    applies: Callable[[Scene], bool] = lambda _: True

    @property
    def label(self) -> str:
        return tr(self.english_label, highest=TWO_INPUT_LIMITS["degree"])

    def lay_out(self, scene: Scene) -> Scene:
        return compare(scene, self.panels(scene))


def _panels(scene: Scene, setting: str, values: Sequence[object], **fixed: object) -> list[Panel]:
    return [Panel(choices.set_model(scene, **fixed, **{setting: v}).model) for v in values]


def _degrees(scene: Scene, highest: int) -> list[Panel]:
    return _panels(scene, "degree", (0, 1, 3, highest), basis="polynomial")


def _has_products(scene: Scene) -> bool:
    return scene.frame_for().numeric_inputs == 2


def _lambdas(scene: Scene) -> list[Panel]:
    method = scene.model.method if scene.model.has_penalty else "ridge"
    return _panels(scene, "lam", (1e-6, 0.01, 10.0), method=method)


def _first_points(scene: Scene) -> list[Panel]:
    # Of several inputs, a single point would show nothing.
    counts = (2, 4, 10, None) if len(scene.inputs) > 1 else (1, 2, 4, None)
    return [Panel(scene.model, count) for count in counts]


SERIES = [
    Series(
        tr_noop("Degree 0, 1, 3 and 9"), lambda s: _degrees(s, 9), lambda s: not _has_products(s)
    ),
    Series(
        tr_noop("Degree 0, 1, 3 and {highest}"),
        lambda scene: _degrees(scene, TWO_INPUT_LIMITS["degree"]),
        _has_products,
    ),
    Series(tr_noop("Three values of λ"), _lambdas, lambda scene: scene.model.has_likelihood),
    Series(tr_noop("The first few points, and all"), _first_points),
    Series(tr_noop("Four bases"), lambda scene: _panels(scene, "basis", list(BASES)[:MAX_PANELS])),
    Series(
        tr_noop("Four ways of fitting"),
        lambda scene: _panels(scene, "method", ("ml", "ridge", "lasso", "bayes")),
        lambda scene: scene.model.has_likelihood,
    ),
]
