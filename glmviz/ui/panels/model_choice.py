"""The controls that choose the model, its basis and how it is fitted."""

import numpy as np
from PySide6.QtWidgets import QBoxLayout

from glmviz.document import Document
from glmviz.document.document import Gesture
from glmviz.errors import InputError
from glmviz.fitting import Model
from glmviz.fitting.model import METHODS
from glmviz.fitting.registry import (
    DEFAULT_CLASSIFIER,
    DEFAULT_REGRESSION,
    KINDS,
    MULTICLASS,
    Task,
    classifier_for,
    in_sentence,
)
from glmviz.fitting.setting import settings_of
from glmviz.scene import Scene, choices, edits
from glmviz.tables.weighting import check_model
from glmviz.text import maths, tr, tr_noop
from glmviz.ui.painting.model_pictures import basis_sketch, model_sketch
from glmviz.ui.widgets.choosers import Segmented, Tiles
from glmviz.ui.widgets.controls import Choice

TASKS: dict[Task, str] = {"regression": tr_noop("Regress"), "classification": tr_noop("Classify")}
SHORT_METHODS = {"ml": tr_noop("Max. likelihood"), "lq": maths("L_q"), "bayes": tr_noop("Bayes")}
_SETTINGS = settings_of(Model)


def _short_name(kind: str) -> str:
    return tr(KINDS[kind].tile or kind.replace("-", " ").capitalize())


def _choose_model(scene: Scene, value: str) -> Scene:
    kind, inputs = value.split()
    return choices.choose_model(scene, kind, int(inputs))


def _inputs_for(scene: Scene, task: Task, present: Task) -> int:
    """How many inputs the canvas shows for a task. Only a plain canvas changes its axes' roles."""
    model, points = scene.model, scene.points
    keeps_form = not scene.is_plain or (scene.is_heat_map and len(points))
    if keeps_form or task == present:
        return model.inputs
    zeros, ones = (np.count_nonzero(points.y == y) for y in (0, 1))
    has_two_heights = not model.has_two_inputs and zeros and ones and zeros + ones == len(points)
    return 1 if task == "regression" or has_two_heights else 2


def _kinds_for(scene: Scene, task: Task) -> list[str]:
    """The kinds of model that have a tile under a task."""
    kinds = [name for name, kind in KINDS.items() if kind.task == task]
    if task == "regression" and scene.is_plain and not scene.model.has_two_inputs:
        # An S-curve through the same points is then one click, as the other curves are.
        kinds += [name for name, kind in KINDS.items() if kind.is_classifier and kind.family]
    return kinds


def _class_count(scene: Scene, inputs: int) -> int:
    """How many classes a classifier would meet with so many inputs on the axes."""
    if scene.is_plain and inputs != scene.model.inputs:
        return len(scene.points.labels_present()) if inputs == 2 else 2
    return edits.class_count(scene)


def _objection(scene: Scene, kind: str, inputs: int) -> str:
    """Why a model does not suit the scene's classes or row weights; empty if it does."""
    try:
        if scene.role:
            check_model(scene.role, kind)
    except InputError as error:
        return str(error)
    is_crowded = KINDS[kind].is_classifier and not KINDS[kind].takes(_class_count(scene, inputs))
    other = in_sentence(_short_name(MULTICLASS))
    return tr("It takes two classes; {model} takes more.", model=other) if is_crowded else ""


class ModelChoice(Choice):
    """The task, and a tile for each of its models. When compact, it is one list of them all."""

    def __init__(self, document: Document, is_compact: bool) -> None:
        tiles = (
            None if is_compact else Tiles({}, lambda value: model_sketch(value.split()[0]).paint)
        )
        super().__init__(document, _SETTINGS["kind"], _choose_model, tiles)
        self._task: Task = "regression"  # whose tiles are shown
        if tiles:
            self.task = Segmented({task: tr(name) for task, name in TASKS.items()})
            self.task.setAccessibleName(tr("Task"))
            self.task.chosen.connect(self._choose_task)
            self.box_layout.setDirection(QBoxLayout.Direction.TopToBottom)
            self.box_layout.insertWidget(0, self.task)

    def _choose_task(self, task: Task) -> None:
        """Go to the model that was last used for this task. The data may refuse it."""
        self.document.commit()
        scene = self.document.scene
        if task == self._task:
            return
        inputs, models = _inputs_for(scene, task, self._task), (scene.model, scene.other_model)
        self._task = task
        used = (model.kind for model in models if model and KINDS[model.kind].task == task)
        kind = next(used, DEFAULT_REGRESSION if task == "regression" else DEFAULT_CLASSIFIER)
        if task == "classification":
            kind = classifier_for(_class_count(scene, inputs), kind)
        self._choose(f"{kind} {inputs}")

    def _choose(self, value: str, gesture: Gesture | None = None) -> None:
        super()._choose(value, gesture)
        self.show_scene(self.document.scene)  # which has not changed, if the choice was refused

    def show_scene(self, scene: Scene) -> None:
        """Show the scene's model. One that cannot suit its data cannot be chosen."""
        if isinstance(self.box, Tiles):
            self._show_tiles(scene, self.box)
        else:
            self._show_list(scene)
        self.show_value(f"{scene.model.kind} {scene.model.inputs}")

    def _show_tiles(self, scene: Scene, tiles: Tiles) -> None:
        model = scene.model
        # The tiles stay as they are while they hold the model, so none moves under the mouse.
        if model.kind not in _kinds_for(scene, self._task):
            self._task = KINDS[model.kind].task
        self.task.set_value(self._task)
        kinds = _kinds_for(scene, self._task)
        tiles.set_items({f"{k} {model.inputs}": _short_name(k) for k in kinds})
        for name, tile in zip(kinds, tiles.buttons.values(), strict=True):
            objection = _objection(scene, name, model.inputs)
            tile.setEnabled(not objection)
            tile.setAccessibleName(label := model.replace(kind=name).label)
            tile.setAccessibleDescription(objection)
            tile.setToolTip(objection or label)

    def _show_list(self, scene: Scene) -> None:
        """On a plain canvas, a model with another name in its other form is listed in both."""
        values: dict[str, str] = {}
        forms = {task: _inputs_for(scene, task, KINDS[scene.model.kind].task) for task in TASKS}
        for name, kind in KINDS.items():
            for inputs in (forms[kind.task], *((1, 2) if scene.is_plain else ())):
                if not _objection(scene, name, inputs):
                    label = scene.model.replace(kind=name, inputs=inputs).label
                    values.setdefault(label, f"{name} {inputs}")
        self.box.set_items({value: label for label, value in values.items()})


class BasisChoice(Choice):
    def __init__(self, document: Document, is_compact: bool) -> None:
        setting = _SETTINGS["basis"]
        tiles = (
            None if is_compact else Tiles(setting.choices or {}, lambda b: basis_sketch(b).paint)
        )
        super().__init__(document, setting, lambda s, name: choices.set_model(s, basis=name), tiles)


class MethodChoice(Choice):
    def __init__(self, document: Document, is_compact: bool) -> None:
        segments = None if is_compact else Segmented({})
        super().__init__(
            document, _SETTINGS["method"], lambda s, m: choices.set_model(s, method=m), segments
        )

    def show_scene(self, scene: Scene) -> None:
        labels = {method: scene.model.method_label(method) for method in METHODS}
        if isinstance(self.box, Segmented):
            short = {m: tr(text) for m, text in SHORT_METHODS.items() if labels[m] == METHODS[m]}
            self.box.set_items(labels | short)
            for method, button in self.box.buttons.items():
                button.setAccessibleName(labels[method])
                button.setToolTip(labels[method] if method in short else "")
        else:
            self.box.set_items(labels)
        self.show_value(scene.model.method)
