"""The symbol style of each of the scene's points."""

from dataclasses import replace

import numpy as np

from glmviz.analysis import Snapshot
from glmviz.numerics.arrays import Array
from glmviz.plots.marks import (
    FAINT,
    HIGHLIGHTED,
    HOLLOW,
    NO_CLASS,
    PLAIN_LABEL,
    RINGED,
    TEST,
    Dots,
    Mark,
    Symbols,
)
from glmviz.scene import Scene
from glmviz.scene.split import is_supported


@np.errstate(all="ignore")
def point_styles(
    scene: Scene, snapshot: Snapshot | None, highlighted: list[Array]
) -> tuple[Array, list[Mark]]:
    """The styles, and their entries in the key. `snapshot` may be older than `scene`."""
    points, model = scene.points, scene.model
    styles = points.label.copy() if scene.has_labels else np.full(len(points), NO_CLASS, np.uint8)
    entries: list[Mark] = []
    if points.test.any():
        styles += points.test * np.uint8(TEST)
        entries.append(Symbols(NO_CLASS + TEST, label="test point"))
    if not (supported := is_supported(points, model)).all():
        styles[~supported] = HOLLOW
        entries.append(Symbols(HOLLOW, label="left out"))

    has_same_rows = snapshot and len(snapshot.scene.points) == len(points)
    if snapshot and has_same_rows and snapshot.scene.model.inputs == model.inputs:
        split, shown, trace = snapshot.shown.split, snapshot.shown, snapshot.trace
        unseen = split.unused_rows
        if trace is not None and trace.rule == "sequential":
            unvisited = np.arange(len(points))[split.rows][trace.order[snapshot.step :]]
            unseen = np.append(unseen, unvisited)
        if len(unseen):
            styles[unseen] = styles[unseen] % TEST + FAINT
            entries.append(Symbols(NO_CLASS + FAINT, label="not yet seen"))
        if scene.has_labels and split.problem.data.classes > 1:
            wrong = np.zeros(len(points), dtype=bool)
            if trace is None or trace.rule != "sequential":
                wrong[split.rows] = shown.train.wrong
            if len(split.test_rows):
                wrong[split.test_rows] = shown.test.wrong
            styles += wrong * np.uint8(RINGED)
            if wrong.any():
                entries.append(Dots((), (), 5, ring=1.5, colour="wrong", label="misclassified"))
    for rows in highlighted:
        rows = rows[rows < len(styles)]
        styles[rows] = styles[rows] % HIGHLIGHTED + HIGHLIGHTED
    return styles, [replace(entry, label_style=PLAIN_LABEL) for entry in entries]
