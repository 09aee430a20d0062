"""A scene's inputs by name, and the edits to them. An input's number is its place, from 0."""

from collections.abc import Sequence

import msgspec
import numpy as np

from glmviz.errors import InputError
from glmviz.fitting.limits import check
from glmviz.models.bases import Basis
from glmviz.numerics.arrays import unlogged
from glmviz.scene import Axis, Scene, edits, teaching
from glmviz.scene.annotations import MAX_BYTES
from glmviz.scene.columns import (
    Series,
    arranged,
    axis_of,
    inputs_of,
    measured,
    off_axes,
    response_of,
    with_models_in_limits,
)
from glmviz.scene.points import LARGEST, NO_SOURCE, Points
from glmviz.scene.scene import Drawings
from glmviz.scene.slice import nearest_level
from glmviz.tables.assembly import check_input_count
from glmviz.tables.variables import Values, Variable, as_input
from glmviz.text import quoted, tr, tr_plural

MAX_NAME = 200  # characters


def variables(scene: Scene) -> tuple[Variable, ...]:
    """What each input is. Each has a name, which is its symbol if the user gave none."""
    axes = (column.axis for column in scene.inputs)
    return tuple(
        Variable(name, axis.unit, axis.is_date, axis.levels or None, axis.is_log)
        for name, axis in zip(scene.input_names, axes, strict=True)
    )


def levels(scene: Scene) -> list[tuple[str, ...]]:
    """The names of each input's levels; none for a numeric input."""
    return [column.axis.levels for column in scene.inputs]


def term_names(scene: Scene, basis: Basis) -> list[str]:
    """What each weight multiplies, as plain text. The constant's name is empty."""
    return basis.names(scene.input_titles, levels(scene))


def move_slice(scene: Scene, number: int, value: float) -> Scene:
    """Hold an input that is off the axes at this value, or level. It changes only the look."""
    count = len(scene.inputs[number].axis.levels)
    value = float(nearest_level(np.clip(value, -LARGEST, LARGEST), count))
    return scene.looking(slice=scene.look.slice | {number: value})


def put_on_axis(scene: Scene, number: int, axis: int = 0) -> Scene:
    """Show an input on the horizontal axis (0) or the vertical (1). The fit does not change."""
    if axis == len(scene.shown):
        scene = set_form(scene, 2)
    shown = list(scene.shown)
    if number in shown:
        shown[shown.index(number)] = shown[axis]
    shown[axis] = number
    return scene if tuple(shown) == scene.shown else _rearranged(scene, inputs_of(scene), (*shown,))


def set_form(scene: Scene, shown: int) -> Scene:
    """Show one input and the response, or two inputs. The fit does not change."""
    if shown == scene.model.inputs:
        return scene
    if shown == 1:
        return _rearranged(scene, inputs_of(scene), scene.shown[:1])
    if not scene.hidden:
        raise InputError(tr("There is only one input. Add another to show two."))
    return _rearranged(scene, inputs_of(scene), (*scene.shown, _best_to_show(scene, scene.hidden)))


def _best_to_show(scene: Scene, numbers: Sequence[int]) -> int:
    """The first of these inputs that is numeric, or else the first."""
    return min(numbers, key=lambda number: bool(scene.inputs[number].axis.levels))


def add_input(scene: Scene, column: Values) -> tuple[Scene, list[str]]:
    """Add a whole column of the points' table as the last input. Also returns notes for the user.

    A point with a gap there is removed. One that was added by hand gets the typical value.
    """
    check_input_count(len(scene.inputs) + 1)
    rows, name, notes = scene.points.source_row, quoted(column.variable.name), []
    if rows is None or (rows >= len(column.values)).any() or (rows == NO_SOURCE).all():
        raise InputError(
            tr("These points did not come from the table that holds {name}.", name=name)
        )
    is_gap = np.isnan(column.values[rows]) & (rows != NO_SOURCE)
    if gaps := int(np.count_nonzero(is_gap)):
        scene, rows = edits.remove(scene, is_gap), rows[~is_gap]
        notes.append(
            tr_plural(
                "Removed {count:,} point with no value in {name}.",
                "Removed {count:,} points with no value in {name}.",
                gaps,
                name=name,
            )
        )
    keep, is_known = np.zeros(len(column.values), dtype=bool), rows != NO_SOURCE
    keep[rows[is_known]] = True
    if not keep.any():
        raise InputError(tr("None of the points has a value in {name}.", name=name))
    (variable, kept), own_notes = as_input(column, keep)
    Points.at(kept, kept)  # it refuses numbers that are too large
    new = off_axes(measured(axis_of(variable), kept))
    values = np.where(is_known, kept[np.cumsum(keep)[rows] - 1], new.typical or 0.0)
    if by_hand := int(np.count_nonzero(~is_known)):
        notes.append(
            tr_plural(
                "The typical value of {name} went to {count:,} added point.",
                "The typical value of {name} went to {count:,} added points.",
                by_hand,
                name=name,
            )
        )
    inputs = [*inputs_of(scene), Series(new, values)]
    return _with_other_inputs(scene, inputs, scene.shown), notes + own_notes


def remove_input(scene: Scene, number: int) -> Scene:
    """Remove an input. If it is on an axis, another takes its place, or else the response does."""
    check_input_count(len(scene.inputs) - 1)
    spare = [_best_to_show(scene, scene.hidden)] if scene.hidden else []
    shown = [new for old in scene.shown for new in (spare if old == number else [old])]
    scene = _rearranged(scene, inputs_of(scene), tuple(shown))

    def renumbered(numbers: Sequence[int]) -> tuple[int, ...]:
        return tuple(each - (each > number) for each in numbers)

    moved = {n - (n > number): value for n, value in scene.look.slice.items() if n != number}
    colour = scene.look.colour_by
    colour = None if colour is None or colour == number else colour - (colour > number)
    kept = (each for each in scene.other_drawings if number not in each.shown)
    drawings = tuple(each.replace(shown=renumbered(each.shown)) for each in kept)
    inputs = [each for n, each in enumerate(inputs_of(scene)) if n != number]
    changed = arranged(scene, inputs, response_of(scene), renumbered(shown))
    changed = changed.replace(other_drawings=drawings).looking(slice=moved, colour_by=colour)
    return _within_limits(changed)


def set_log(scene: Scene, number: int, is_log: bool) -> Scene:
    """Take an input's natural logarithm, or go back to its values."""
    inputs, name = inputs_of(scene), quoted(scene.input_names[number])
    column, values = inputs[number]
    if is_log == column.axis.is_log:
        return scene
    if column.axis.levels or column.axis.is_date:
        raise InputError(tr("{name} holds levels or dates, which have no logarithm.", name=name))
    if is_log and (count := int(np.count_nonzero(values <= 0))):
        raise InputError(
            tr_plural(
                "Only a number above zero has a logarithm, and {name} is zero or less at "
                "{count:,} point.",
                "Only a number above zero has a logarithm, and {name} is zero or less at "
                "{count:,} points.",
                count,
                name=name,
            )
        )
    if not is_log and values.max(initial=0) > np.log(LARGEST):
        raise InputError(
            tr(
                "Without its logarithm, {name} would be larger than {limit:g}.",
                name=name,
                limit=LARGEST,
            )
        )
    change = np.log if is_log else unlogged
    inputs[number] = measured(column.axis.replace(is_log=is_log), change(values))
    moved = dict(scene.look.slice)
    with np.errstate(all="ignore"):
        if abs(held := float(change(np.array([moved.pop(number, np.nan)]))[0])) <= LARGEST:
            moved[number] = held
    return _with_other_inputs(scene.looking(slice=moved), inputs, scene.shown)


def _rearranged(scene: Scene, inputs: Sequence[Series], shown: tuple[int, ...]) -> Scene:
    """`arranged`, and without what belongs to the old axes: drawings, probe, zoom and truth."""
    before = Drawings(scene.shown, _logged(scene), scene.annotations)
    scene = arranged(scene, inputs, response_of(scene), shown).replace(source=None)
    axes = scene.shown, _logged(scene)
    if axes == (before.shown, before.logged):
        return scene
    kept = {(each.shown, each.logged): each for each in (*scene.other_drawings, before)}
    annotations = kept.pop(axes).annotations if axes in kept else ()
    others = tuple(each for each in kept.values() if each.annotations)
    if len(msgspec.json.encode(others)) > MAX_BYTES:
        raise InputError(tr("The drawings fill all the room that a scene has. Erase some first."))
    scene = scene.replace(annotations=annotations, other_drawings=others)
    return with_models_in_limits(scene.looking(view=None, probe=None))


def _logged(scene: Scene) -> tuple[bool, ...]:
    return tuple(column.axis.is_log for column in scene.axes[: scene.model.inputs])


def _with_other_inputs(scene: Scene, inputs: Sequence[Series], shown: tuple[int, ...]) -> Scene:
    return _within_limits(_rearranged(scene, inputs, shown))


def _within_limits(scene: Scene) -> Scene:
    """The scene after a change of its inputs, which starts any learning run afresh."""
    scene = with_models_in_limits(scene)
    for model in filter(scene.suits, (scene.model, *scene.pins)):
        check(model, scene.frame_for(), edits.class_count(scene), len(scene.points))
    start = teaching.opening_learning(scene.learning.rule, scene).start
    return scene.replace(learning=msgspec.structs.replace(scene.learning, start=start))


def rename_input(scene: Scene, number: int, name: str, unit: str | None = None) -> Scene:
    """Give an input another name, which no other input may have. An empty name is its symbol."""
    axis = _renamed(scene.inputs[number].axis, name, unit)
    if axis.name in scene.input_names[:number] + scene.input_names[number + 1 :]:
        raise InputError(tr("Another input is already called {name}.", name=quoted(axis.name)))
    if number in scene.shown:
        side = ("horizontal", "vertical")[scene.shown.index(number)]
        return scene.replace(names=scene.names.replace(**{side: axis}))
    others = list(scene.others)
    index = scene.hidden.index(number)
    others[index] = others[index].replace(axis=axis)
    return scene.replace(others=tuple(others))


def rename_response(scene: Scene, name: str, unit: str | None = None) -> Scene:
    axis = _renamed(scene.response_column.axis, name, unit)
    if scene.model.has_two_inputs:
        return scene.replace(response=scene.response.replace(axis=axis))
    return scene.replace(names=scene.names.replace(vertical=axis))


def rename_axis(scene: Scene, axis: int, name: str, unit: str | None = None) -> Scene:
    """Rename whatever the horizontal axis (0) or the vertical one (1) shows."""
    if axis < len(scene.shown):
        return rename_input(scene, scene.shown[axis], name, unit)
    return rename_response(scene, name, unit)


def rename_class(scene: Scene, label: int, name: str) -> Scene:
    """Rename the class with this index in `scene.class_names`."""
    name, field = _tidied(name), "classes" if scene.has_labels else "levels"
    count = max(label + 1, len(response_of(scene).column.axis.levels), 2 * (not scene.has_labels))
    names = list(scene.class_names[:count])
    if label >= len(names):
        raise InputError(tr("There is no such class."))
    if not name or name in names[:label] + names[label + 1 :]:
        raise InputError(tr("Each class needs a name of its own."))
    names[label] = name
    return scene.replace(names=scene.names.replace(**{field: tuple(names)}))


def _renamed(axis: Axis, name: str, unit: str | None) -> Axis:
    return axis.replace(name=_tidied(name), unit=axis.unit if unit is None else _tidied(unit))


def _tidied(name: str) -> str:
    return " ".join(name.encode(errors="replace").decode().split())[:MAX_NAME]
