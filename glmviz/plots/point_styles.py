"""The symbol style of each of the scene's points."""

from dataclasses import replace

import numpy as np

from glmviz.analysis import Snapshot
from glmviz.numerics.arrays import Array
from glmviz.plots.class_rows import class_rows
from glmviz.plots.drawn_points import fades, shows_partial
from glmviz.plots.marks import (
    FADES,
    FAINT,
    HIGHLIGHTED,
    HOLLOW,
    NO_CLASS,
    PLAIN_LABEL,
    RINGED,
    STYLES,
    TEST,
    Dots,
    Mark,
    Symbols,
)
from glmviz.plots.point_values import with_values
from glmviz.scene import Scene
from glmviz.scene.columns import class_numbers, input_values
from glmviz.scene.split import is_supported
from glmviz.text import tr


def _colours(scene: Scene) -> Array:
    """Each point's class, or its level of the category that colours the points."""
    points = scene.points
    if (number := scene.colour_by) is not None:
        return input_values(scene)[number].astype(np.uint8)
    if scene.has_labels or class_rows(scene):
        return class_numbers(scene).copy()
    return np.full(len(points), NO_CLASS, np.uint8)


@np.errstate(all="ignore")
def point_styles(
    scene: Scene, snapshot: Snapshot | None, highlighted: list[Array]
) -> tuple[Array, list[Mark]]:
    """The styles, and their entries in the key. `snapshot` may be older than `scene`."""
    points, model = scene.points, scene.model
    styles = _colours(scene)
    entries: list[Mark] = []
    if points.test.any():
        styles += points.test * np.uint8(TEST)
        entries.append(Symbols(NO_CLASS + TEST, label=tr("test point")))
    if not (supported := is_supported(points, model)).all():
        styles[~supported] = HOLLOW
        entries.append(Symbols(HOLLOW, label=tr("left out")))

    has_same_rows = snapshot and len(snapshot.scene.points) == len(points)
    if snapshot and has_same_rows and snapshot.scene.model.inputs == model.inputs:
        split, shown, trace = snapshot.shown.split, snapshot.shown, snapshot.trace
        unseen = split.unused_rows
        if trace is not None and trace.rule == "sequential":
            unvisited = np.arange(len(points))[split.rows][trace.order[snapshot.step :]]
            unseen = np.append(unseen, unvisited)
        if len(unseen):
            styles[unseen] = styles[unseen] % TEST + FAINT
            entries.append(Symbols(NO_CLASS + FAINT, label=tr("not yet seen")))
        # An S-curve shows which of its points are wrong, unless they lie off its slice.
        is_s_curve = not (scene.has_labels or scene.others or class_rows(scene))
        if scene.has_classes and not is_s_curve and len(split.classes) > 1:
            wrong = np.zeros(len(points), dtype=bool)
            if trace is None or trace.rule != "sequential":
                wrong[split.rows] = shown.train.wrong
            if len(split.test_rows):
                wrong[split.test_rows] = shown.test.wrong
            styles += wrong * np.uint8(RINGED)
            if wrong.any():
                label = tr("misclassified, at its inputs") if scene.others else tr("misclassified")
                entries.append(Dots((), (), 5, ring=1.5, colour="wrong", label=label))
    if shows_partial(scene):
        entries.append(Symbols(NO_CLASS, label=tr("partial residual")))
    elif (fade := fades(scene)) is not None:
        styles = styles + fade * np.uint16(STYLES)
        entries.append(Symbols(NO_CLASS + (FADES - 2) * STYLES, label=tr("far from the slice")))
    for rows in highlighted:
        rows = rows[rows < len(styles)]
        styles[rows] = styles[rows] % HIGHLIGHTED + HIGHLIGHTED
    styles, sizes = with_values(scene, styles)
    return styles, [replace(entry, label_style=PLAIN_LABEL) for entry in sizes + entries]
