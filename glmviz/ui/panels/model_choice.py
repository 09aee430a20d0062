"""The controls that choose the model, its basis and how it is fitted."""

from PySide6.QtWidgets import QBoxLayout

from glmviz.document import Document
from glmviz.fitting import Model
from glmviz.fitting.model import METHODS
from glmviz.fitting.registry import DEFAULT_CLASSIFIER, DEFAULT_REGRESSION, KINDS, MULTICLASS
from glmviz.fitting.setting import settings_of
from glmviz.scene import Scene, choices
from glmviz.text import maths
from glmviz.ui.painting.model_pictures import basis_sketch, model_sketch
from glmviz.ui.widgets.choosers import Segmented, Tiles
from glmviz.ui.widgets.controls import Choice

TASKS = {1: "Regress", 2: "Classify"}  # by the number of inputs
TOO_MANY_CLASSES = f"It takes two classes; {MULTICLASS} takes more"
SHORT_METHODS = {"ml": "Max. likelihood", "lq": maths("L_q"), "bayes": "Bayes"}
_SETTINGS = settings_of(Model)


def _choose_model(scene: Scene, value: str) -> Scene:
    kind, inputs = value.split()
    return choices.choose_model(scene, kind, int(inputs))


class ModelChoice(Choice):
    """The task, and a tile for each of its models. When compact, it is one list of them all."""

    def __init__(self, document: Document, is_compact: bool) -> None:
        tiles = (
            None if is_compact else Tiles({}, lambda value: model_sketch(value.split()[0]).paint)
        )
        super().__init__(document, _SETTINGS["kind"], _choose_model, tiles)
        if tiles:
            self.task = Segmented(TASKS)
            self.task.setAccessibleName("Task")
            self.task.chosen.connect(self._choose_task)
            self.box_layout.setDirection(QBoxLayout.Direction.TopToBottom)
            self.box_layout.insertWidget(0, self.task)

    def _choose_task(self, inputs: int) -> None:
        """Go to the model that was last used for this task."""
        self.document.commit()
        scene = self.document.scene
        used = (m.kind for m in (scene.model, scene.other_model) if m and m.inputs == inputs)
        kind = next(used, DEFAULT_REGRESSION if inputs == 1 else DEFAULT_CLASSIFIER)
        self._choose(f"{kind} {inputs}")

    def show_scene(self, scene: Scene) -> None:
        """Show the scene's model. A classifier that cannot take its classes cannot be chosen."""
        model, classes = scene.model, len(scene.points.labels_present())
        tasks = [model.inputs] if isinstance(self.box, Tiles) else TASKS
        models = [(name, n) for n in tasks for name, kind in KINDS.items() if n in kind.labels]
        usable = [(name, n) for name, n in models if n == 1 or KINDS[name].takes(classes)]
        if isinstance(self.box, Tiles):
            self.task.set_value(model.inputs)
            self.box.set_items({f"{k} {n}": k.replace("-", " ").capitalize() for k, n in models})
            for (name, n), tile in zip(models, self.box.buttons.values(), strict=True):
                tile.setEnabled((name, n) in usable)
                tile.setAccessibleName(label := KINDS[name].labels[n])
                tile.setToolTip(label if (name, n) in usable else TOO_MANY_CLASSES)
        else:
            self.box.set_items({f"{name} {n}": KINDS[name].labels[n] for name, n in usable})
        self.show_value(f"{model.kind} {model.inputs}")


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
            short = {m: label for m, label in SHORT_METHODS.items() if labels[m] == METHODS[m]}
            self.box.set_items(labels | short)
            for method, button in self.box.buttons.items():
                button.setAccessibleName(labels[method])
                button.setToolTip(labels[method] if method in short else "")
        else:
            self.box.set_items(labels)
        self.show_value(scene.model.method)
