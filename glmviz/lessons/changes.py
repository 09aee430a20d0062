"""What a student may change in a challenge, and what a student has changed.

Whatever can alter a statistic is either named in CHANGES, where a step may allow it, or in FIXED.
The rest, such as the zoom, the views, pins and drawings, is always free.
"""

from collections.abc import Callable, Collection, Iterator, Set
from contextlib import suppress
from operator import ne
from typing import NamedTuple

import numpy as np

from glmviz.errors import InputError
from glmviz.fitting import Model
from glmviz.fitting.learning.rules import Learning
from glmviz.fitting.limits import within_limits
from glmviz.fitting.setting import settings_of
from glmviz.lessons.point_changes import further_edits, rows_of
from glmviz.scene import Scene, Source, choices, comparison, edits, generators, teaching
from glmviz.text import tr, tr_noop


class Change(NamedTuple):
    english_label: str
    english_sentence: str
    applies: Callable[[Scene], bool] = lambda _: True  # whether to offer it for this scene
    control: str = ""  # the name, among a step's controls, of the one that changes it

    @property
    def label(self) -> str:
        """For a list of what may be changed."""
        return tr(self.english_label)

    @property
    def sentence(self) -> str:
        """It says that this was changed."""
        return tr(self.english_sentence)


def _names(struct: type) -> dict[str, str]:
    """The name in `may-change` of each of its settings, which is that of its control."""
    settings = settings_of(struct).items()
    return {field: setting.flag or field.replace("_", "-") for field, setting in settings}


_MODEL, _LEARNING, _SOURCE = _names(Model), _names(Learning), _names(Source)


def _has_run(scene: Scene) -> bool:
    return scene.look.step is not None


def _is_shuffled(scene: Scene) -> bool:
    learning = scene.learning
    return (
        _has_run(scene) and learning.shuffle and "shuffle" in learning.settings_in_use(scene.model)
    )


def _is_generated(scene: Scene) -> bool:
    return scene.source is not None


def _of_model(field: str, label: str, sentence: str) -> dict[str, Change]:
    name = _MODEL[field]
    return {name: Change(label, sentence, lambda s: field in s.model.settings_in_use(), name)}


def _of_run(field: str, label: str, sentence: str) -> dict[str, Change]:
    def applies(scene: Scene) -> bool:
        return _has_run(scene) and field in scene.learning.settings_in_use(scene.model)

    return {_LEARNING[field]: Change(label, sentence, applies, _LEARNING[field])}


def _of_source(name: str, label: str, sentence: str) -> dict[str, Change]:
    return {name: Change(label, sentence, _is_generated, name)}


CHANGES = {
    "weights": Change(tr_noop("Weights, by hand"), tr_noop("The weights were set by hand.")),
    "best-fit": Change(
        tr_noop("Going to the best fit"),
        tr_noop("The best fit was put in place of the weights."),
        lambda scene: not _shows_optimum(scene),
    ),
    **_of_model("kind", tr_noop("Model"), tr_noop("The kind of model was changed.")),
    **_of_model("basis", tr_noop("Basis"), tr_noop("The basis was changed.")),
    **_of_model("degree", tr_noop("Degree"), tr_noop("The degree was changed.")),
    **_of_model("centres", tr_noop("Centres"), tr_noop("The number of centres was changed.")),
    **_of_model("width", tr_noop("Width"), tr_noop("The width was changed.")),
    **_of_model("method", tr_noop("Way of fitting"), tr_noop("The way of fitting was changed.")),
    **_of_model("lam", tr_noop("Penalty λ"), tr_noop("The penalty λ was changed.")),
    **_of_model("q", tr_noop("Power q"), tr_noop("The penalty's power q was changed.")),
    **_of_model(
        "alpha", tr_noop("Prior precision α"), tr_noop("The prior precision α was changed.")
    ),
    **_of_model(
        "beta", tr_noop("Noise precision β"), tr_noop("The noise precision β was changed.")
    ),
    **_of_model(
        "exponential",
        tr_noop("Holding the shape at 1"),
        tr_noop("The hold on the shape was switched."),
    ),
    **_of_model(
        "through_origin",
        tr_noop("Through the origin"),
        tr_noop("The hold on the intercept was switched."),
    ),
    **_of_model("textbook", tr_noop("Textbook mode"), tr_noop("Textbook mode was switched.")),
    "steps": Change(
        tr_noop("Steps taken"), tr_noop("The learning run was moved to another step."), _has_run
    ),
    **_of_run("rule", tr_noop("Learning rule"), tr_noop("The learning rule was changed.")),
    **_of_run("rate", tr_noop("Rate"), tr_noop("The rate was changed.")),
    **_of_run("shuffle", tr_noop("Shuffle"), tr_noop("Shuffling was switched.")),
    **_of_run(
        "length", tr_noop("Length of the run"), tr_noop("The length of the run was changed.")
    ),
    "move-points": Change(tr_noop("Moving points"), tr_noop("Training points were moved.")),
    "add-points": Change(tr_noop("Adding points"), tr_noop("Training points were added.")),
    "remove-points": Change(tr_noop("Removing points"), tr_noop("Training points were removed.")),
    "classes": Change(
        tr_noop("Points' classes"),
        tr_noop("A training point's class was changed."),
        lambda s: s.has_classes,
    ),
    "row-weights": Change(
        tr_noop("Error bars, trials or exposure"),
        tr_noop("A training point's error bar, trials or exposure was changed."),
        lambda scene: scene.role is not None,
    ),
    **_of_source(
        "size",
        tr_noop("Number of points drawn"),
        tr_noop("The number of points drawn was changed."),
    ),
    **_of_source("noise", tr_noop("Noise"), tr_noop("The noise was changed.")),
    **_of_source(
        "even", tr_noop("Even spacing"), tr_noop("The spacing of the points was changed.")
    ),
    "seed": Change(
        tr_noop("Drawing again"),
        tr_noop("The random draw was changed."),
        lambda s: _is_generated(s) or _is_shuffled(s),
    ),
    "panel": Change(
        tr_noop("Choice of panel"), tr_noop("Another panel was chosen."), lambda s: bool(s.panels)
    ),
}
# What no step can allow.
FIXED = {
    "data": tr_noop("The data set, its inputs or its frame was changed."),
    "class-names": tr_noop("The classes were renamed."),
    "test-points": tr_noop("The test points were changed."),
    "first": tr_noop("The number of points that the panel fits was changed."),
}


def sentence(name: str) -> str:
    return tr(FIXED[name]) if name in FIXED else CHANGES[name].sentence


def differences(start: Scene, scene: Scene, allowed: Collection[str] = ()) -> list[str]:
    """The names of what differs from the challenge's `start`, but for what is allowed.

    What the window changes along with an allowed change, as a new rule resets the rate, is allowed.
    """
    allowed, found = frozenset(allowed), []
    number = scene.current_panel
    if scene.panels and number != start.current_panel and number < len(start.panels):
        other = comparison.choose_panel(start, number)
        is_chosen = (other.model, other.training_size) == (scene.model, scene.training_size)
        if is_chosen or "panel" in allowed:
            own = differences(start, scene.replace(comparison=start.comparison), allowed)
            if own or scene.training_size != start.training_size:
                start, found = other, ["panel"]
    found += ["first"] * (scene.training_size != start.training_size)
    found += _of_the_model(start, scene, allowed)
    found += _of_the_weights(start, scene, allowed)
    found += _of_the_data(start, scene, allowed)
    return [name for name in dict.fromkeys(found) if name not in allowed]


def _differing(value: object, accepted: list[object], fields: Collection[str]) -> Iterator[str]:
    """The fields in which `value` agrees with none of those accepted."""
    return (f for f in fields if all(getattr(value, f) != getattr(each, f) for each in accepted))


def _of_the_model(start: Scene, scene: Scene, allowed: Set[str]) -> Iterator[str]:
    model, classes = scene.model, edits.class_count(scene)
    accepted: list[object] = [start.model]
    with suppress(InputError):
        if start.model.is_classifier and classes != edits.class_count(start):
            accepted.append(start.model.for_classes(classes))
        if "basis" in allowed:
            based = start.model.replace(basis=model.basis)
            accepted.append(within_limits(based, start.frame_for(), classes, len(scene.points)))
        if "model" in allowed:
            accepted.append(choices.choose_model(start, model.kind, start.model.inputs).model)
    return (_MODEL[field] for field in _differing(model, accepted, model.settings_in_use()))


def _shows_optimum(scene: Scene) -> bool:
    return scene.weights is None and not _has_run(scene)


def _of_the_weights(start: Scene, scene: Scene, allowed: Set[str]) -> Iterator[str]:
    """Changes to where the shown weights come from: the optimum, the hand, or a run."""
    is_refitted = not allowed.isdisjoint([*_MODEL.values(), *_SOURCE.values(), "seed", "panel"])
    if _has_run(scene):
        yield from _of_the_run(start, scene, allowed)
    elif scene.weights is not None:
        if _has_run(start) or scene.weights != start.weights:
            yield "weights"
    elif _has_run(start) or (start.weights is not None and not is_refitted):
        yield "best-fit"  # though another model or data set drops weights that were set by hand


def _of_the_run(start: Scene, scene: Scene, allowed: Set[str]) -> Iterator[str]:
    model, learning, step = scene.model, scene.learning, scene.look.step or 0
    rule = learning.rule_for(model)
    if not step and "weights" in allowed and rule != "sequential":
        return  # dragging θ goes to the start of a run, where nothing else has acted yet
    if _is_shuffled(scene) and scene.seed != start.seed:
        yield "seed"
    opening = teaching.opening_learning(rule, scene)
    accepted: list[object] = [start.learning]
    if not allowed.isdisjoint(["learn", "model", "method", "q"]):
        accepted.append(opening)
    if rule != start.learning.rule_for(model):
        yield "learn"
        accepted.append(opening)
    fields = [field for field in learning.settings_in_use(model) if field != "rule"]
    yield from (_LEARNING[field] for field in _differing(learning, accepted, fields))

    is_reset = learning.start == opening.start and not allowed.isdisjoint(
        [*_MODEL.values(), "learn"]
    )
    if learning.start != start.learning.start and not is_reset:
        yield "weights"
    last, first = learning.length_for(model, len(scene.points)), start.look.step
    steps = [] if first is None else [first, min(first, last)]
    if step not in steps:
        yield "steps"
        if step > last:
            yield "length"


def _form(scene: Scene) -> object:
    """What the points' numbers mean, and the units that the model takes them in."""
    logged = [column.axis.is_log for column in (*scene.inputs, scene.response_column)]
    frame = scene.frame_for()
    return frame.inputs, None if scene.has_classes else frame.response, logged, scene.role


def _of_the_data(start: Scene, scene: Scene, allowed: Set[str]) -> list[str]:
    if start.suits(scene.model):  # a model may read the same points in another way
        start = start.replace(model=scene.model)
    if start.has_classes != scene.has_classes or _form(start) != _form(scene):
        return ["data"]
    # The names' order decides which class the weights are for.
    is_renamed = scene.has_classes and any(map(ne, start.class_names, scene.class_names))
    found = ["class-names"] * is_renamed
    if "seed" in allowed:  # which chooses the points that are held out of a new draw
        start = start.replace(seed=scene.seed)
    old, new, origins = start.source, scene.source, [start]
    if new is not None:
        if old is None or (old.name, old.curve) != (new.name, new.curve):
            return ["data"]
        settings = [*_differing(new, [old], [*_SOURCE, "seed"])]
        if settings or not allowed.isdisjoint([*_SOURCE, "seed"]):
            found += settings
            if new.size == len(scene.points) or allowed >= set(settings):
                drawn = _redrawn(start, scene, new, may_drift="size" in {*allowed, *settings})
                origins = [drawn] if settings and new.name else [start, drawn]
    return found + min((_of_the_points(each, scene, allowed) for each in origins), key=len)


def _redrawn(start: Scene, scene: Scene, source: Source, may_drift: bool) -> Scene:
    """The start with its points drawn from the student's source."""
    try:
        drawn = generators.redraw(start, source)
    except InputError:
        return start
    # The share held out is rounded at each size that the slider passes, so it drifts a little.
    held, own = (int(np.count_nonzero(each.points.test)) for each in (drawn, scene))
    is_near = may_drift and held and own and abs(own - held) <= 1 + 0.05 * source.size
    return edits.hold_out(drawn, own / source.size) if is_near else drawn


def _of_the_points(start: Scene, scene: Scene, allowed: Set[str]) -> list[str]:
    if start.points is scene.points:
        return []
    is_test_kept = rows_of(start, True).same_as(rows_of(scene, True))
    needed = further_edits(rows_of(start, False), rows_of(scene, False), allowed)
    return [*["test-points"] * (not is_test_kept), *needed]
