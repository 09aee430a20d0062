"""The base of canvas layers and linked views: each requests a job, and draws its result."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from glmviz.analysis import Job, Snapshot
from glmviz.analysis.notation.letters import Letters, letters_of
from glmviz.analysis.notation.terms import Naming, term_names
from glmviz.analysis.notation.units import Symbols, symbols_of, weight_names
from glmviz.errors import InputError
from glmviz.fitting import Fit, Model, Rect, Setting
from glmviz.plots.marks import Mark
from glmviz.scene import Scene, Slice

Part = TypeVar("Part")


class Option(NamedTuple):
    """A choice about what is drawn. Its value lives in the scene's look."""

    key: str
    setting: Setting
    default: Any

    def value_in(self, scene: Scene) -> Any:
        if self.key in scene.look.options:
            with suppress(InputError):
                return self.setting.checked(self.key, scene.look.options[self.key])
        return self.default

    def set(self, scene: Scene, value: Any) -> Scene:
        return scene.looking(options=scene.look.options | {self.key: value})


def switch(key: str, label: str, help: str, default: bool) -> Option:
    return Option(key, Setting(label, help, bool), default)


@dataclass(frozen=True, eq=False)
class RenderState:
    """Everything that a picture may depend on."""

    snapshot: Snapshot
    scene: Scene  # the snapshot's, with the newest look
    viewport: Rect  # the part of the plane that the canvas shows
    cursor: tuple[float, float] | None = None
    fit_key: object = None  # an outdated drawing stays on screen only while this is unchanged
    is_partial: bool = False  # `draw` is being given what a slow job has found so far

    @property
    def model(self) -> Model:
        return self.snapshot.model

    @property
    def fit(self) -> Fit:
        return self.snapshot.fit

    @cached_property
    def slice(self) -> Slice:
        return self.scene.slice

    @property
    def has_fit(self) -> bool:
        """Whether the points give weights worth writing out."""
        return len(self.fit.data) > 0 and self.fit.data.classes != 1

    @property
    def letters(self) -> Letters:
        """The symbols of the notation in force."""
        return letters_of(self.scene)

    @property
    def symbols(self) -> Symbols:
        """The symbols of frame units, in which the penalty, the prior and the rate act."""
        return symbols_of(self.scene, self.fit.problem, self.viewport)

    @cached_property
    def weight_names(self) -> list[str]:
        return weight_names(self.snapshot, self.scene)

    @property
    def term_names(self) -> list[str]:
        """What each weight multiplies, as plain text."""
        return term_names(self.fit.problem.basis, Naming.of(self.scene))

    @property
    def frame_term_names(self) -> list[str]:
        """The same in frame units, where u(size) takes the place of size."""
        return term_names(self.fit.problem.basis, Naming.of(self.scene), self.symbols.inputs)

    def __getitem__(self, option: Option) -> Any:
        return option.value_in(self.scene)


class Drawing(Generic[Part]):
    """A canvas layer, whose parts are marks, or a view, whose parts are blocks. It has no state."""

    follows_cursor: ClassVar[bool] = False
    follows_zoom: ClassVar[bool] = False

    def applies(self, state: RenderState) -> bool:
        return True

    def options(self, state: RenderState) -> list[Option]:
        """The options that have an effect in this state."""
        return []

    def request(self, state: RenderState) -> Job | None:
        """The calculation that it needs. Leave out of the job whatever does not change it."""
        return None

    def draw(self, state: RenderState, result: Any) -> list[Part]:
        """The parts to paint, given the result of `request(state)`. It runs on the GUI thread."""
        raise NotImplementedError


class Layer(Drawing[Mark]):
    """A drawing whose parts are marks on the canvas."""

    follows_zoom = True
    is_over_points: ClassVar[bool] = False
