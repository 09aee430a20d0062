"""The box round a chart in three dimensions: its floor, far walls, ticks and named axes."""

import math
from collections.abc import Callable

import numpy as np

from glmviz.plots.chart import ChartAxis
from glmviz.plots.labels.placement import Box
from glmviz.plots.marks import Mark
from glmviz.plots.three_d.camera import Camera, Projection
from glmviz.plots.three_d.marks import Face, Faces, Hairlines
from glmviz.plots.ticks import ticks

# A text, shortened to a width if it must be, and its width + 1j × its height in pixels.
FitText = Callable[[str, float], tuple[str, complex]]
Place = tuple[float, float, float]
LINE, GAP, TICK_SPACING = 16, 5, 52  # unscaled pixels
TOP_VIEW = 80  # the elevation from which the height's name would be taken for another axis's


def _ticks(axis: ChartAxis, intervals: int) -> list[tuple[float, str]]:
    """Each tick's place on the cube's side, and its label. There are two at least, if possible."""
    low, high = axis.span or (-1.0, 1.0)
    chosen = axis.ticks or ticks(low, high, intervals, axis.kind)
    if len(chosen) < 2 and intervals < 8:
        return _ticks(axis, intervals + 1)
    return [(2 * (value - low) / (high - low) - 1, text) for value, text in chosen]


class AxesBox:
    """Lays out the box within `room`. A tick's label that would touch another text is left out."""

    def __init__(
        self, axes: tuple[ChartAxis, ...], camera: Camera, room: Box, scale: float, fit: FitText
    ) -> None:
        self.room, self._gap, line = room, GAP * scale, LINE * scale
        self.texts: list[tuple[Box, str, str]] = []  # each with its colour
        length = min(room.width / 2, room.height * 0.7) / scale
        counts = [min(max(int(length * share / TICK_SPACING), 3), 6) for share in (1, 1, 0.9)]
        self._ticks = list(map(_ticks, axes, counts))
        labels = [[fit(text, room.width / 4) for _, text in each] for each in self._ticks]
        widths = [max((size.real for _, size in each), default=0.0) for each in labels]
        left, right = max(widths) + 2 * self._gap, max(widths[:2]) / 2 + 2 * self._gap
        lowness = max(1 - camera.elevation / 25, 0.0)  # from high up, the corners hold the names
        top, bottom = 1.1 * line, (1.6 + 0.6 * lowness) * line
        inside = Box(
            room.left + left, room.top + top, room.width - left - right, room.height - top - bottom
        )
        self.project = Projection(camera, inside)
        self.key = Box(room.left + room.width * 0.42, room.top, room.width * 0.58, line)
        # The sides of the cube that are nearest, in x and in y; and the corner that is leftmost.
        cos, minus_sin, _ = camera.axes()[0].tolist()
        x, y = self._near = math.copysign(1, minus_sin), math.copysign(1, -cos)
        post = min((-x, y), (x, -y), key=lambda at: cos * at[0] + minus_sin * at[1])
        edges: list[tuple[Place, Place]] = [((-1, y, -1), (1, y, -1)), ((x, -1, -1), (x, 1, -1))]
        edges.append(((*post, -1), (*post, 1)))
        self.marks = self._walls(edges)

        far = self.project(np.array([[-x], [-y], [1]]))
        across, down, _ = self.project(np.array([*edges, [(0, 0, -1)] * 2]).reshape(-1, 3).T)
        *lines, (middle, _) = (across + 1j * down).reshape(-1, 2).tolist()
        normals = [_outward(start, end, middle) for start, end in lines[:2]] + [-1 + 0j]
        if camera.elevation < TOP_VIEW:
            self._name_height(
                *fit(axes[2].label, room.width * 0.4), lines[2][1], complex(*far[:2, 0])
            )
        for number in sorted((0, 1), key=lambda n: -abs(lines[n][1] - lines[n][0])):
            text, size = fit(axes[number].label, room.width * 0.42)
            normal, tick = normals[number], complex(widths[number], line)
            at = sum(lines[number]) / 2 + normal * (1.6 * self._gap + 2 * _reach(normal, tick))
            at += normal * _reach(normal, size)
            for shift in (0, 1j, -1j, -2j, -3j):
                if self._add(at + shift * 1.2 * line, text, size):
                    break
        for number in (2, 0, 1):
            (start, end), normal = lines[number], normals[number]
            if abs(end - start) > 1.5 * line:  # or else the axis is seen end on
                for (share, _), (text, size) in zip(
                    self._ticks[number], labels[number], strict=True
                ):
                    at = start + (end - start) * (share + 1) / 2
                    at += normal * (self._gap + _reach(normal, size))
                    self._add(at, text, size, "muted")

    def _name_height(self, text: str, size: complex, top: complex, far: complex) -> None:
        """Above the top of its axis, and above the wall's edge from there to the `far` corner."""
        left = min(top.real - size.real / 2, self.key.left - size.real - self._gap)
        overhang = max(left, self.room.left) + size.real - top.real
        share = min(max(overhang / max((far - top).real, 1), 0), 1)
        bottom = top.imag + min(share * (far - top).imag, -self._gap) - self._gap
        self._add(complex(left, bottom) + size.conjugate() / 2, text, size)

    def _add(self, centre: complex, text: str, size: complex, colour: str = "foreground") -> bool:
        """Adds a text, moved to lie within the room, unless it would touch an earlier one."""
        room, width, height, gap = self.room, size.real, size.imag, self._gap
        left = max(min(centre.real - width / 2, room.left + room.width - width), room.left)
        top = max(min(centre.imag - height / 2, room.top + room.height - height), room.top)
        for box in (self.key, *(each[0] for each in self.texts)):
            is_level = box.top - height + 1 < top < box.top + box.height - 1
            if is_level and box.left - width - gap < left < box.left + box.width + gap - 1:
                return False
        self.texts.append((Box(left, top, width, height), text, colour))
        return True

    def _walls(self, edges: list[tuple[Place, Place]]) -> list[Mark]:
        """The floor and the two far walls with their grids, and the edges that have the ticks."""
        x, y = -self._near[0], -self._near[1]
        along_x, along_y, along_z = ([at for at, _ in each] for each in self._ticks)
        grid: list[tuple[Place, Place]] = []
        for at in (*along_x, -1, 1):
            grid += [((at, -y, -1), (at, y, -1)), ((at, y, -1), (at, y, 1))]
        for at in (*along_y, -1, 1):
            grid += [((-x, at, -1), (x, at, -1)), ((x, at, -1), (x, at, 1))]
        for at in (*along_z, 1):
            grid += [((-x, y, at), (x, y, at)), ((x, y, at), (x, -y, at))]
        floor = [(-1, -1, -1), (1, -1, -1), (1, 1, -1), (-1, 1, -1)]
        places = np.array([*floor, *(end for line in (*edges, *grid) for end in line)], float)
        pixels = self.project(places.T)[:2]
        ends = pixels[:, 4:].T.reshape(-1, 4)
        return [
            Faces(pixels[0], pixels[1], [Face([slice(0, 4)], "grid", 1.0, 0.6)]),
            Hairlines(ends[3:], colour="border"),
            Hairlines(ends[:3], colour="disabled"),
        ]


def _outward(start: complex, end: complex, middle: complex) -> complex:
    """The direction at right angles to an edge of the floor that leads away from its middle."""
    away = (start + end) / 2 - middle + 1e-3j
    normal = 1j * (end - start) if abs(end - start) > 1 else away
    return normal / abs(normal) * math.copysign(1, (away / normal).real)


def _reach(direction: complex, size: complex) -> float:
    """How far a rectangle extends from its centre in this direction."""
    return (abs(direction.real) * size.real + abs(direction.imag) * size.imag * 0.8) / 2
