"""A chart in three dimensions. Places are columns (x, y, z) in the cube [−1, 1]³."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block
from glmviz.plots.chart import ChartAxis
from glmviz.plots.marks import Mark
from glmviz.plots.three_d.camera import Camera
from glmviz.scene import Scene

if TYPE_CHECKING:
    from glmviz.analysis.three_d.height_field import HeightField

Turn = Callable[[Scene, Camera | None], Scene]  # stores a camera; None is the first one again


class Surface(NamedTuple):
    height_field: "HeightField"
    colours: tuple[str, ...]  # one; or one for its lower half and one for its upper
    fades: bool = False  # towards the floor, where it would lie on other surfaces
    is_level: bool = False  # its height means nothing, so it has one shade
    colour_at: Callable[[float], str] | None = None  # for each height, in place of a shade


class Path(NamedTuple):
    """A line, broken at each column of NaN."""

    places: Array
    colour: str = "foreground"
    width: float = 2.0
    alpha: float = 1.0
    is_behind: bool = False  # the surfaces


class Cloud(NamedTuple):
    """The scene's points, each of which may have an upright stick."""

    places: Array
    styles: Array
    rows: Array
    feet: Array | None = None  # the height of each stick's other end
    stick_colours: tuple[str, str] = ("secondary", "secondary")  # under a point, and over one


class Turnable(Block):
    """A picture in three dimensions, which the mouse and the keys can turn."""

    camera: Camera
    turn: Turn
    min_elevation: float = 0.0


@dataclass(eq=False)
class Chart3D(Turnable):
    axes: tuple[ChartAxis, ...]  # x, y and z. Each span is what the cube's side stands for.
    surfaces: Sequence[Surface]
    paths: Sequence[Path]
    cloud: Cloud
    key: Sequence[Mark]
    camera: Camera
    turn: Turn
    min_elevation: float = 0.0


@dataclass(eq=False)
class Diagram3D(Turnable):
    """Vectors about an origin, at one scale in every direction and with no box.

    Its marks are in the screen's plane, where up is positive and the floor's radius is about 1.
    """

    marks: Callable[[Camera], list[Mark]]  # from the back to the front
    camera: Camera
    turn: Turn
