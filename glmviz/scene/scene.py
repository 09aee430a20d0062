"""The scene and its parts. Their fields are also those of the scene file."""

from string import ascii_uppercase
from typing import Annotated, Any, Literal

import msgspec

from glmviz.fitting import Frame, Model, Rect, Setting
from glmviz.fitting.learning.rules import Learning
from glmviz.scene.annotations import Annotations
from glmviz.scene.points import LARGEST, MAX_POINTS, Points
from glmviz.scene.value import Value
from glmviz.tables.limits import MAX_CLASSES

MAX_PINS = MAX_PANELS = 4
MARGIN = 1.12  # the view opens on a little more than the frame

Weight = Annotated[float, msgspec.Meta(ge=-LARGEST, le=LARGEST)]


class Axis(Value, frozen=True):
    name: str = ""
    unit: str = ""
    is_date: bool = False  # its numbers are days since 1970-01-01


class Names(Value, frozen=True):
    """The user's names for the axes and the classes. They are text, never markup."""

    horizontal: Axis = msgspec.field(default=Axis(), name="across")  # as the scene file has it
    vertical: Axis = msgspec.field(default=Axis(), name="up")
    classes: tuple[str, ...] = ()
    levels: tuple[str, ...] = ("0", "1")  # the classes y = 0 and y = 1, with one input

    def every_class(self) -> tuple[str, ...]:
        """A name for each label: those given, then unused letters."""
        letters = [letter for letter in ascii_uppercase if letter not in self.classes]
        return (*self.classes, *letters)[:MAX_CLASSES]

    def axes(self, model: Model) -> tuple[str, str]:
        horizontal, vertical = ("x₁", "x₂") if model.has_two_inputs else ("x", "y")
        return self.horizontal.name or horizontal, self.vertical.name or vertical


class Source(Value, frozen=True):
    """Where points come from, when the truth is known: a generator, or a frozen curve."""

    name: str = ""  # of the generator; empty for a frozen curve
    size: Annotated[
        int, Setting("Points", "How many to draw", int, (1, MAX_POINTS), (2, 10_000), log=True)
    ] = 25
    noise: Annotated[
        float,
        Setting("Noise", "How far points scatter about the truth", limits=(0, 10), slider=(0, 1)),
    ] = 0.3
    seed: int = 0
    curve: tuple[tuple[float, float], ...] = ()  # the frozen curve, as (x, y) in order of x


class Look(Value, frozen=True):
    """How the scene is presented. It is saved, but undo leaves it alone."""

    view: Rect | None = None  # None is the frame with a margin
    step: int | None = None  # of the learning run; None shows the optimum
    views: tuple[str, ...] = ()
    probe: tuple[float, float] | None = None
    options: dict[str, bool | int | float | str] = msgspec.field(default_factory=dict)
    notation: Literal["auto", "cs229", "prml"] = "auto"  # "auto" is that of the model's lecture
    stage: str = ""  # the open view that is shown large, in the canvas's place
    hides_canvas: bool = False  # while a view has the stage; else the canvas is small beside it


class Panel(Value, frozen=True):
    """One canvas of a comparison."""

    model: Model
    first: Annotated[int, msgspec.Meta(ge=0)] | None = None  # it fits only so many of the points


class Comparison(Value, frozen=True):
    """Models side by side on the same points. The current panel shows the scene's own model."""

    panels: Annotated[tuple[Panel, ...], msgspec.Meta(min_length=2, max_length=MAX_PANELS)]
    current: int = 0


class Scene(Value, frozen=True):
    points: Points = msgspec.field(default_factory=Points.at)
    frame: Rect = Rect()
    model: Model = Model()
    # The model last used with the other number of inputs.
    other_model: Model | None = msgspec.field(default=None, name="spare")
    preset: Model | None = None  # the model chosen automatically for imported data
    learning: Learning = Learning()
    pins: tuple[Model, ...] = ()
    comparison: Comparison | None = None
    weights: tuple[Weight, ...] | None = None  # set by hand, and shown in place of the optimum
    annotations: Annotations = ()
    source: Source | None = None
    names: Names = Names()
    seed: int = 0  # for sampled curves, shuffles and held-out points
    look: Look = msgspec.field(default_factory=Look)

    @property
    def view(self) -> Rect:
        return self.look.view or self.frame.grown(MARGIN)

    @property
    def panels(self) -> tuple[Panel, ...]:
        """The comparison's panels; none while the model takes other inputs than theirs."""
        if self.comparison is None:
            return ()
        panels, current = list(self.comparison.panels), self.comparison.current
        panels[current] = panels[current].replace(model=self.model)
        return tuple(panels) if all(p.model.inputs == self.model.inputs for p in panels) else ()

    @property
    def current_panel(self) -> int:
        return self.comparison.current if self.comparison and self.panels else 0

    @property
    def training_size(self) -> int | None:
        """How many of the training points are fitted, from the first; None for all of them."""
        panels = self.panels
        return panels[self.current_panel].first if panels else None

    @property
    def staged_view(self) -> str:
        """The view that has the stage; empty if the canvas has it."""
        return self.look.stage if self.look.stage in self.look.views else ""

    @property
    def is_canvas_hidden(self) -> bool:
        return self.look.hides_canvas and bool(self.staged_view)

    def frame_for(self, model: Model | None = None) -> Frame:
        """The frame as a fit takes it: of the scene's model, unless another is given."""
        return Frame.of(self.frame, (model or self.model).inputs)

    def looking(self, **changes: Any) -> "Scene":
        return self.replace(look=self.look.replace(**changes))

    def has_content_of(self, other: "Scene") -> bool:
        """Whether the two scenes are equal apart from their `look` and their current panel."""
        if (panels := self.panels) and self.comparison and panels == other.panels:
            self = self.replace(comparison=other.comparison, model=other.model)
        return self.replace(look=other.look) == other
