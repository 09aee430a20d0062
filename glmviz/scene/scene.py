"""The scene and its parts. Their fields are also those of the scene file."""

from string import ascii_uppercase
from typing import Annotated, Any, Literal

import msgspec

from glmviz.fitting import Frame, Model, Rect, Setting
from glmviz.fitting.learning.rules import Learning
from glmviz.models.bases.scale import Scale
from glmviz.scene.annotations import Annotations
from glmviz.scene.points import LARGEST, MAX_POINTS, Points
from glmviz.scene.slice import Slice
from glmviz.scene.value import Value
from glmviz.tables.limits import MAX_CLASSES
from glmviz.tables.weighting import Role, suitable_models
from glmviz.text import SUBSCRIPTS, tr_noop

MAX_PINS = MAX_PANELS = 4
MARGIN = 1.12  # the view opens on a little more than the frame

Weight = Annotated[float, msgspec.Meta(ge=-LARGEST, le=LARGEST)]


class Axis(Value, frozen=True):
    """What the numbers of an input, or of the response, mean."""

    name: str = ""
    unit: str = ""
    is_date: bool = False  # its numbers are days since 1970-01-01
    levels: tuple[str, ...] = ()  # of a category, whose numbers count them from 0
    is_log: bool = False  # its numbers are the natural logarithms of the values


class Column(Value, frozen=True):
    """An input or the response, with its side of the frame."""

    axis: Axis = Axis()
    low: float = -1.0
    high: float = 1.0
    # The slice lies here until it is moved: at the median, or the commonest level. It is stored,
    # so that adding and removing points leaves the slice where it is.
    typical: float | None = None

    @property
    def scale(self) -> Scale:
        return Scale((self.low + self.high) / 2, (self.high - self.low) / 2)


class Weighting(Value, frozen=True):
    """What the points' `weight` holds. With trials y is a share, and with exposure a rate."""

    role: Role
    name: str = ""


class Drawings(Value, frozen=True):
    """Annotations that were drawn on other axes, and are kept until those are shown again."""

    shown: tuple[int, ...]
    logged: tuple[bool, ...]  # of each of those inputs
    annotations: Annotations


class Names(Value, frozen=True):
    """The user's names for the axes and the classes. They are text, never markup."""

    horizontal: Axis = msgspec.field(default=Axis(), name="across")  # as the scene file has it
    vertical: Axis = msgspec.field(default=Axis(), name="up")
    classes: tuple[str, ...] = ()
    levels: tuple[str, ...] = ("0", "1")  # the classes y = 0, 1, …, while y is on the vertical axis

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
        int,
        Setting(
            tr_noop("Points"),
            tr_noop("How many to draw"),
            int,
            (1, MAX_POINTS),
            (2, 10_000),
            log=True,
        ),
    ] = 25
    noise: Annotated[
        float,
        Setting(
            tr_noop("Noise"),
            tr_noop("How far points scatter about the truth"),
            limits=(0, 10),
            slider=(0, 1),
        ),
    ] = 0.3
    seed: int = 0
    curve: tuple[tuple[float, float], ...] = ()  # the frozen curve, as (x, y) in order of x
    even: Annotated[
        bool,
        Setting(
            tr_noop("Evenly spaced"), tr_noop("Space the inputs evenly, and not at random"), bool
        ),
    ] = False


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
    slice: dict[int, float] = msgspec.field(default_factory=dict)  # by input, where it was moved
    colour_by: int | None = None  # the categorical input that colours the points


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
    # Inputs are numbered from 0 in the order in which they were given, whichever are shown.
    on_axes: tuple[int, ...] = ()  # the horizontal input, then the vertical; empty for the first
    others: tuple[Column, ...] = ()  # the inputs that are off the axes, as in `points.others`
    response: Column = Column()  # while both axes are inputs
    weighting: Weighting | None = None
    other_drawings: tuple[Drawings, ...] = ()

    @property
    def shown(self) -> tuple[int, ...]:
        """The numbers of the inputs that are on the axes, the horizontal one first."""
        return self.on_axes or (0, 1)[: self.model.inputs]

    @property
    def hidden(self) -> tuple[int, ...]:
        """The numbers of the inputs that are off the axes: those of `others`."""
        shown = self.shown
        return tuple([n for n in range(len(shown) + len(self.others)) if n not in shown])

    @property
    def axes(self) -> tuple[Column, Column]:
        """What the horizontal axis shows, and what the vertical one does."""
        frame, names = self.frame, self.names
        return (
            Column(names.horizontal, frame.left, frame.right),
            Column(names.vertical, frame.bottom, frame.top),
        )

    @property
    def inputs(self) -> tuple[Column, ...]:
        """Every input, in the given order."""
        columns = list(self.others)
        for number, column in sorted(zip(self.shown, self.axes, strict=False)):
            columns.insert(number, column)
        return tuple(columns)

    @property
    def response_column(self) -> Column:
        return self.response if self.model.has_two_inputs else self.axes[1]

    @property
    def input_names(self) -> tuple[str, ...]:
        """Each input's name, or else its symbol. That of a logged input has no "ln"."""
        names = [column.axis.name for column in self.inputs]
        if names == [""]:
            return ("x",)
        return tuple([name or f"x{n + 1}".translate(SUBSCRIPTS) for n, name in enumerate(names)])

    @property
    def input_titles(self) -> tuple[str, ...]:
        """Each input's name as the model takes it: "ln(size)", if it is logged."""
        names = zip(self.input_names, self.inputs, strict=True)
        return tuple(f"ln({name})" if column.axis.is_log else name for name, column in names)

    @property
    def role(self) -> Role | None:
        return self.weighting.role if self.weighting else None

    @property
    def has_classes(self) -> bool:
        """Whether each point has a class, and not a number or a share of trials."""
        return self.model.is_classifier and self.role != "trials"

    @property
    def has_labels(self) -> bool:
        """Whether the response is `points.label`."""
        return self.model.has_two_inputs and self.has_classes

    @property
    def is_heat_map(self) -> bool:
        """Whether the response is `points.response`."""
        return self.model.has_two_inputs and not self.has_classes

    @property
    def class_names(self) -> tuple[str, ...]:
        """A name for each class number that a point may have."""
        return self.names.every_class() if self.has_labels else self.names.levels

    @property
    def is_plain(self) -> bool:
        """Whether the axes show every input, in order and as it is, and no row has a weight."""
        axes = self.names.horizontal, self.names.vertical
        is_coded = any(axis.levels or axis.is_log for axis in axes)
        return not (self.others or self.on_axes or self.weighting or is_coded)

    @property
    def slice(self) -> Slice:
        shown, moved = self.shown, self.look.slice
        values = [0.0] * (len(shown) + len(self.others))
        for number, column in zip(self.hidden, self.others, strict=True):
            values[number] = moved.get(number, column.typical or 0.0)
        levels = len(self.names.horizontal.levels), len(self.names.vertical.levels)
        return Slice(shown, tuple(values), levels[: len(shown)])

    @property
    def colourable(self) -> list[int]:
        """The categories that could colour the points. Colour must not be needed for classes."""
        if self.model.has_two_inputs or (self.model.is_classifier and not self.model.family):
            return []
        others = zip(self.hidden, self.others, strict=True)
        return [n for n, column in others if 0 < len(column.axis.levels) <= MAX_CLASSES]

    @property
    def colour_by(self) -> int | None:
        """The category that colours the points, if one does."""
        number = self.look.colour_by
        return number if number is not None and number in self.colourable else None

    def suits(self, model: Model) -> bool:
        """Whether another model, such as a pinned one, can be shown on these points and axes."""
        own = self.model
        has_same_response = model.is_classifier == own.is_classifier or (
            self.is_plain and not own.has_two_inputs
        )
        takes_weights = self.role is None or model.kind in suitable_models(self.role)
        return model.inputs == own.inputs and has_same_response and takes_weights

    @property
    def view(self) -> Rect:
        return self.look.view or self.frame.grown(MARGIN)

    @property
    def panels(self) -> tuple[Panel, ...]:
        """The comparison's panels; none while their models do not suit the scene."""
        if self.comparison is None:
            return ()
        panels, current = list(self.comparison.panels), self.comparison.current
        panels[current] = panels[current].replace(model=self.model)
        return tuple(panels) if all(self.suits(panel.model) for panel in panels) else ()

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
        model = model or self.model
        if model.inputs != self.model.inputs:  # it waits for a scene with its own axes
            return Frame.of(self.frame, model.inputs)
        scales = [len(column.axis.levels) or column.scale for column in self.inputs]
        return Frame(tuple(scales), self.response_column.scale)

    def looking(self, **changes: Any) -> "Scene":
        return self.replace(look=self.look.replace(**changes))

    def has_content_of(self, other: "Scene") -> bool:
        """Whether the two scenes are equal apart from their `look` and their current panel."""
        if (panels := self.panels) and self.comparison and panels == other.panels:
            self = self.replace(comparison=other.comparison, model=other.model)
        return self.replace(look=other.look) == other
