"""The surface view's chart: its named axes, colours and key."""

from functools import lru_cache, partial

import numpy as np

from glmviz.analysis.three_d.height_field import NO_PLACES
from glmviz.analysis.three_d.surfaces import Geometry
from glmviz.models.bases.scale import Scale
from glmviz.numerics.arrays import Array
from glmviz.plots.chart import ChartAxis
from glmviz.plots.drawing import RenderState
from glmviz.plots.marks import EMPTY, NO_CLASS, RINGED, TEST, Dots, Line, Mark, Symbols
from glmviz.plots.point_values import ColourScale, response_name
from glmviz.plots.theme import NEGATIVE, POSITIVE, class_colour, shade_colour
from glmviz.plots.three_d.camera import Camera, camera_along
from glmviz.plots.three_d.chart import Chart3D, Cloud, Path, Surface
from glmviz.plots.ticks import ticks
from glmviz.plots.viewport import axis_title
from glmviz.plots.views.surface import choices
from glmviz.text import Notation, literal, maths, shortened, tr, tr_in

# From lower than this, the near and far sides of a hill would cancel within one band.
MIN_CURVED_ELEVATION = 12.0


def _axis(label: str, scale: Scale, is_date: bool = False) -> ChartAxis:
    span = scale.centre - scale.half, scale.centre + scale.half
    return ChartAxis(label, span, kind="date" if is_date else "number")


def _input_axis(state: RenderState, number: int, scale: Scale) -> ChartAxis:
    axis, name = state.scene.inputs[number].axis, state.scene.input_names[number]
    if axis.name:
        name = f"ln({name})" if axis.is_log else name
    else:
        name = maths(rf"\ln {name}" if axis.is_log else name)
    return _axis(axis_title(name, axis), scale, axis.is_date)


def _feature_axes(state: RenderState, features: list[int], geometry: Geometry) -> list[ChartAxis]:
    basis, names, axes = state.fit.problem.basis, choices.feature_names(state), []
    for side, (j, scale) in enumerate(zip(features, geometry.scales, strict=False)):
        term, axis = basis.terms[j], _axis(names[j], scale)
        if choices.is_on_plain_inputs(state) and term.level is None:
            centre, half = basis.units[term.inputs[0]]
            own = Scale(centre + half * scale.centre, half * scale.half)
            axis = _input_axis(state, term.inputs[0], own)
        if side == geometry.adjusted:
            axis = axis._replace(
                label=Notation(tr("{feature} + the rest", feature=literal(names[j])))
            )
        if side == 2 and (share := state[choices.LIFT]) < 1:
            axis = _partly_lifted(axis, share)
        axes.append(axis)
    return axes


def _partly_lifted(axis: ChartAxis, share: float) -> ChartAxis:
    """The same range, whose ticks have sunk with the points, so that they still read true."""
    assert axis.span is not None
    low, high = axis.span
    ground = min(max(0.0, low), high)
    own = ticks(low, high, 4, axis.kind) if share else ((ground, " "),)
    return axis._replace(ticks=tuple((ground + share * (at - ground), text) for at, text in own))


def _height_axis(state: RenderState, scale: Scale) -> ChartAxis:
    scene, target = state.scene, state.letters.target
    if not state.model.is_classifier:
        axis = scene.response_column.axis
        return _axis(axis_title(response_name(scene), axis), scale, axis.is_date)
    if not state.model.has_likelihood:
        return ChartAxis(tr("output"), (0, 1), ((0, "0"), (1, "1")))
    label, names = tr("probability"), state.snapshot.shown.split.classes
    if scene.has_classes and (chosen := choices.chosen_classes(state)):
        name = shortened(names[chosen[-1]], choices.MAX_NAME)
        label = (
            maths(f"p({target} = 1)")
            if names == ("0", "1")
            else tr("probability of {name}", name=name)
        )
    return ChartAxis(label, (0, 1), ((0, "0"), (0.5, "0.5"), (1, "1")))


@lru_cache(maxsize=256)
def _shade_at(colours: ColourScale, vertical: Scale, height: float) -> str:
    return shade_colour(int(colours.shades(vertical.to_data(np.array(height)))))


def _surfaces(state: RenderState, geometry: Geometry) -> list[Surface]:
    height_fields = geometry.height_fields
    if geometry.normal is not None:
        return [Surface(height_field, ("muted",), is_level=True) for height_field in height_fields]
    if state.scene.is_heat_map:  # a colour then means the same as on the canvas
        shades = partial(_shade_at, ColourScale.of(state.scene.response_column), geometry.scales[2])
        return [Surface(height_fields[0], ("secondary",), colour_at=shades)]
    if not state.scene.has_classes:
        return [Surface(height_fields[0], ("curve",))]
    colours = [class_colour(label) for label in state.snapshot.shown.split.labels]
    if chosen := choices.chosen_classes(state):
        return [Surface(height_fields[0], tuple(colours[k] for k in chosen))]
    return [
        Surface(s, (colour,), fades=True) for s, colour in zip(height_fields, colours, strict=True)
    ]


def _cloud(state: RenderState, geometry: Geometry) -> tuple[Cloud, list[Mark]]:
    """The points, and their entries in the key."""
    sample, split, key = geometry.sample, state.snapshot.shown.split, list[Mark]()
    styles = np.full(len(sample.y), NO_CLASS, np.uint8)
    cloud = Cloud(geometry.points, styles, sample.rows, geometry.feet)
    if geometry.is_wrong is not None:
        styles[:] = np.take(split.labels, sample.y) + RINGED * geometry.is_wrong
        shown = choices.chosen_classes(state) if choices.is_lifted(state) else []
        for k in shown or range(len(split.labels)):
            key.append(Symbols(split.labels[k], label=split.classes[k]))
        if geometry.is_wrong.any():
            key.append(Dots((), (), 5, ring=1.5, colour="wrong", label=tr("misclassified")))
    elif geometry.feet is not None:
        cloud = cloud._replace(stick_colours=(POSITIVE, NEGATIVE))
        key += [
            Line(
                EMPTY, EMPTY, colour=POSITIVE, label=tr_in("a point is above the surface", "above")
            )
        ]
        key += [
            Line(
                EMPTY, EMPTY, colour=NEGATIVE, label=tr_in("a point is below the surface", "below")
            )
        ]
    if sample.is_test.any():
        styles += sample.is_test * np.uint8(TEST)
        key.append(Symbols(NO_CLASS + TEST, label=tr("test point")))
    return cloud, key


def _section(state: RenderState, geometry: Geometry) -> Array:
    """The curve that the canvas shows, if it is one that lies on this surface."""
    (first, second), values, _ = choices.floor_slice(state)
    if state.scene.shown != (first,) or state.model.family is None:
        return NO_PLACES
    return geometry.height_fields[0].section(
        float(geometry.scales[1].normalise(np.array(values[second])))
    )


def chart_of(state: RenderState, features: list[int], geometry: Geometry) -> Chart3D:
    """With no `features`, the floor has two inputs."""
    if features:
        axes = _feature_axes(state, features, geometry)
    else:
        shown = choices.floor_slice(state).shown
        axes = list(map(partial(_input_axis, state), shown, geometry.scales))
    options, first = choices.CAMERA, Camera()
    if geometry.normal is None:
        axes.append(_height_axis(state, geometry.scales[2]))
    else:
        options = choices.PLANE_CAMERA
        first = camera_along(geometry.normal)
    cloud, key = _cloud(state, geometry)
    curve = geometry.curve if features else _section(state, geometry)
    paths, name = [Path(curve, "curve", 2.5)], tr("the canvas's curve")
    if geometry.normal is not None:  # then it is a grid
        paths, name = [Path(curve, "curve", 1.0, 0.35)], tr("the canvas, lifted")
    if np.isfinite(curve).any():
        key.append(Line(EMPTY, EMPTY, colour="curve", width=paths[0].width, label=name))
    if geometry.boundary.size:
        shadow = geometry.boundary * [[1], [1], [0]] - [[0], [0], [1]]
        paths += [Path(shadow, "muted", 1.0, is_behind=True), Path(geometry.boundary)]
        label = tr("probability 0.5") if len(choices.chosen_classes(state)) == 1 else tr("boundary")
        key.append(Line(EMPTY, EMPTY, label=label))
    elif geometry.normal is not None and geometry.height_fields:
        key.append(Mark(colour="muted", alpha=0.2, label=tr("boundary")))
    is_flat = all(height_field.is_plane for height_field in geometry.height_fields)
    lowest = 0.0 if is_flat else MIN_CURVED_ELEVATION
    camera = options.camera_in(state.scene, first).turned(0, 0, lowest)
    surfaces, paths = _surfaces(state, geometry), [path for path in paths if path.places.size]
    return Chart3D(
        tuple(axes),
        surfaces,
        paths,
        cloud,
        key,
        camera=camera,
        turn=options.store,
        min_elevation=lowest,
    )
