"""A chart in three dimensions as marks in pixels, from the back to the front."""

from functools import partial

import numpy as np

from glmviz.numerics.arrays import Array
from glmviz.plots.marks import Line, Mark, Segments
from glmviz.plots.three_d.camera import Projection
from glmviz.plots.three_d.chart import Chart3D, Cloud, Path, Surface
from glmviz.plots.three_d.depth import faces_from_the_back, is_hidden_by, visible_part
from glmviz.plots.three_d.marks import Hairlines, SizedSymbols

FEW = 150  # points, up to which sticks are bold and have feet


def flattened(chart: Chart3D, project: Projection) -> list[Mark]:
    cloud, surfaces = chart.cloud, chart.surfaces
    pixels = project(cloud.places)
    hidden = is_hidden_by(cloud.places, surfaces, project.camera)
    order = pixels[2].argsort()
    order = order[np.isfinite(pixels[2, order])]
    behind, in_front = order[hidden[order]], order[~hidden[order]]
    feet = None if cloud.feet is None else project(np.array([*cloud.places[:2], cloud.feet]))[1]

    # A line is drawn whole behind the surfaces, and then its visible part in front of them.
    visible = partial(visible_part, surfaces=surfaces, camera=project.camera)
    marks = [_line(path, project) for path in chart.paths]
    marks += [_rim(surface, surface.height_field.rim, project, 0.5) for surface in surfaces]
    marks += _points(cloud, behind, pixels, feet, project)
    if surfaces:
        marks.append(faces_from_the_back(surfaces, project))
    for surface in surfaces:
        marks += [
            *_wires(surface, project),
            _rim(surface, visible(surface.height_field.rim), project, 0.9),
        ]
    for path in chart.paths:
        if not path.is_behind:
            marks.append(_line(path._replace(places=visible(path.places)), project))
    if feet is not None and len(feet) <= FEW:  # a dash where each stick meets the surface
        x, half = pixels[0], min(max(project.size / 60, 1.5), 2.5)
        marks.append(Segments(x - half, feet, x + half, feet, colour="secondary", width=1.0))
    return marks + _points(cloud, in_front, pixels, feet, project)


def _line(path: Path, project: Projection) -> Mark:
    x, y, _ = project(path.places)
    return Line(x, y, colour=path.colour, width=path.width, alpha=path.alpha)


def _steps(places: Array, project: Projection) -> Array:
    """The steps of a broken line, as rows of (x₁, y₁, x₂, y₂)."""
    pixels = project(places)[:2]
    ends = np.concatenate([pixels[:, :-1], pixels[:, 1:]])
    steps: Array = ends.T[np.isfinite(ends[1] + ends[3])]
    return steps


def _line_colour(surface: Surface) -> str:
    return surface.colours[0] if len(surface.colours) == 1 else "secondary"


def _rim(surface: Surface, line: Array, project: Projection, alpha: float) -> Mark:
    """Some of its edge along the box's sides."""
    line = np.where(line[2] > -0.98, line, np.nan) if surface.fades else line
    return Hairlines(_steps(line, project), colour=_line_colour(surface), alpha=alpha)


def _wires(surface: Surface, project: Projection) -> list[Mark]:
    """Its mesh, and the edge at which it leaves through the floor or the ceiling."""
    height_field, colour = surface.height_field, _line_colour(surface)
    mesh = height_field.mesh
    if surface.fades:
        mesh = np.where(mesh[2] > -0.4, mesh, np.nan)
    marks: list[Mark] = [Hairlines(_steps(mesh, project), colour=colour, alpha=0.26)]
    if height_field.is_cut:
        x, y, _ = project(height_field.cut)
        marks.append(Line(x, y, colour=colour, width=1.0, dash="" if surface.is_level else "dot"))
    return marks


def _points(
    cloud: Cloud, chosen: Array, pixels: Array, feet: Array | None, project: Projection
) -> list[Mark]:
    """The chosen points, over their sticks."""
    x, y, total, marks = pixels[0, chosen], pixels[1, chosen], len(cloud.rows), list[Mark]()
    if feet is not None:
        ends = np.array([x, y, x, feet[chosen]])
        for colour, side in zip(cloud.stick_colours, (1, -1), strict=True):
            own = ends[:, side * (ends[3] - y) > 0.5]
            if total <= FEW:
                marks.append(Segments(*own, colour=colour, width=1.0))
            else:
                marks.append(Hairlines(own.T, True, colour=colour, alpha=(FEW / total) ** 0.5))
    return [*marks, SizedSymbols(cloud.styles[chosen], x, y, total, 2 * project.size)]
