"""Generators of synthetic data, whose true curve, surface or class densities are known."""

from collections import ChainMap
from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from glmviz.fitting import Rect
from glmviz.fitting.registry import DEFAULT_REGRESSION, KINDS, classifier_for
from glmviz.models.families.family import Family
from glmviz.numerics.arrays import Array
from glmviz.scene import Column, Names, Points, Scene, Source, choices, edits, teaching
from glmviz.text import tr_in, tr_noop_in

Curve = Callable[[Array], Array]
Surface = Callable[[Array, Array], Array]  # E[y | x₁, x₂]
Centres = Callable[[Array, Array], Array]  # x + iy, from a point's class and a uniform draw


class Generator(NamedTuple):
    """A true curve or surface with noise about it, or classes with noise about their centres."""

    english_label: str
    size: int
    noise: float | None  # None where the family fixes its own
    frame: Rect = Rect()
    truth: Curve | None = None
    kind: str = DEFAULT_REGRESSION  # the model that suits it
    centres: Centres | None = None
    classes: int = 1
    surface: Surface | None = None
    basis: str = ""  # that suits it, where the model would otherwise open with another

    @property
    def label(self) -> str:
        return tr_in("generator", self.english_label)

    @property
    def inputs(self) -> int:
        return 1 if self.truth else 2

    @property
    def makes(self) -> Literal["curve", "surface", "classes"]:
        return "curve" if self.truth else "surface" if self.surface else "classes"


SURFACE_RESPONSE = Column(low=0.0, high=10.0)  # positive, so that every family can be tried on it
GOLDEN_RATIO = (1 + 5**0.5) / 2
# The window's first draw. Seed 0, which lessons and scripts keep, has a 3.5σ outlier.
TYPICAL_SEED = 2


def _circle(turns: Array) -> Array:
    return np.exp(2j * np.pi * turns)


def _step(x: Array) -> Array:
    return np.where(x < 0.5, -0.7, 0.7)


def _hill(x1: Array, x2: Array) -> Array:
    return 1.5 + 7.5 * np.exp(-((x1 - 0.15) ** 2) / 0.6 - (x2 - 0.1) ** 2 / 0.45)


def _moons(label: Array, t: Array) -> Array:
    return (1 - 2.0 * label) * (0.55 * _circle(t / 2) - 0.275 - 0.14j)


def _xor(label: Array, t: Array) -> Array:
    return 0.7 * _circle(1 / 8 + label / 4 + (t < 0.5) / 2)


def _example(kind: str) -> dict[str, Generator]:
    """The generator that this kind's family brings with it."""
    if (family := KINDS[kind].family) is None:
        return {}
    name, label, truth, size, noise, y_range, x_range = family.example
    return {name: Generator(label, size, noise, Rect(*x_range, *y_range), truth, kind)}


def _classes(label: str, size: int, noise: float, centres: Centres, classes: int = 2) -> Generator:
    return Generator(label, size, noise, Rect(), None, classifier_for(classes), centres, classes)


GENERATORS = {
    "line": Generator(tr_noop_in("generator", "Line"), 25, 0.2, truth=lambda x: -0.3 + 0.5 * x),
    **_example(DEFAULT_REGRESSION),
    "step": Generator(tr_noop_in("generator", "Step"), 40, 0.15, Rect(0.0, 1.0, -1.5, 1.5), _step),
    **ChainMap(*map(_example, KINDS)),  # of two kinds with one family, the first has its example
    "plane": Generator(
        tr_noop_in("generator", "Plane"), 40, 0.6, surface=lambda x1, x2: 5 + 2.5 * x1 + 1.5 * x2
    ),
    "hill": Generator(tr_noop_in("generator", "Hill"), 80, 0.4, surface=_hill, basis="gaussian"),
    "blobs": _classes(
        tr_noop_in("generator", "Blobs"), 40, 0.14, lambda k, _: (k - 0.5) * (0.9 + 0.6j)
    ),
    "overlapping-blobs": _classes(
        tr_noop_in("generator", "Overlapping blobs"),
        80,
        0.28,
        lambda k, _: (k - 0.5) * (0.55 + 0.35j),
    ),
    "three-blobs": _classes(
        tr_noop_in("generator", "Three blobs"), 75, 0.22, lambda k, _: 0.5j * _circle(k / 3), 3
    ),
    "xor": _classes(tr_noop_in("generator", "XOR"), 80, 0.16, _xor),
    "circles": _classes(
        tr_noop_in("generator", "Circles"), 100, 0.08, lambda k, t: (0.3 + k / 2) * _circle(t)
    ),
    "moons": _classes(tr_noop_in("generator", "Moons"), 100, 0.08, _moons),
    "spiral": _classes(
        tr_noop_in("generator", "Spiral"),
        160,
        0.04,
        lambda k, t: (0.1 + 0.8 * t) * _circle(1.25 * t + k / 2),
    ),
}


def truth_of(source: Source | None) -> Curve | None:
    """E[y | x], where it is known."""
    if source is None:
        return None
    if source.name:
        return GENERATORS[source.name].truth
    knots = np.array(source.curve)
    return lambda x: np.interp(x, knots[:, 0], knots[:, 1])


def surface_of(source: Source | None) -> Surface | None:
    """E[y | x₁, x₂], where it is known."""
    return GENERATORS[source.name].surface if source and source.name else None


def has_truth(scene: Scene) -> bool:
    """Whether the scene has a source, of the form that its canvas shows."""
    if (source := scene.source) is None:
        return False
    if scene.is_heat_map:
        return surface_of(source) is not None
    return surface_of(source) is None and scene.model.has_two_inputs == (truth_of(source) is None)


def extent_of(source: Source) -> tuple[float, float]:
    """The range of x that points are drawn from."""
    if source.name:
        return GENERATORS[source.name].frame.left, GENERATORS[source.name].frame.right
    return source.curve[0][0], source.curve[-1][0]


def kind_of(source: Source) -> str:
    return GENERATORS[source.name].kind if source.name else DEFAULT_REGRESSION


def noise_sd(source: Source, frame: Rect) -> float:
    """The noise's sd in the data's units. A frozen curve's `noise` is in frame units."""
    return source.noise * (1.0 if source.name else frame.vertical.half)


def can_space_evenly(source: Source) -> bool:
    """Whether the inputs are chosen before the response. Those of classes are not."""
    return not (source.name and GENERATORS[source.name].centres)


def draw(source: Source, frame: Rect, sets: int = 1) -> Points:
    """So many data sets of the source's size, one after another."""
    # Separate streams, so that a new size or noise keeps the points already there.
    uniform, random = np.random.default_rng(source.seed).spawn(2)
    size, is_even = sets * source.size, source.even and can_space_evenly(source)
    t = np.tile(np.linspace(0, 1, source.size), sets) if is_even else uniform.random(size)
    if truth := truth_of(source):
        left, right = extent_of(source)
        x = left + (right - left) * t
        return Points.at(x, observed(truth(x), source, frame, random))
    generator = GENERATORS[source.name]
    if generator.surface:
        x1, x2 = 2 * t - 1, uniform.spawn(1)[0].uniform(-1, 1, size)
        if is_even:  # a Fibonacci lattice, which unlike a grid takes any number of points
            x2 = np.tile(2 * ((0.5 + GOLDEN_RATIO * np.arange(source.size)) % 1) - 1, sets)
        return Points.at(
            x1, x2, response=observed(generator.surface(x1, x2), source, frame, random)
        )
    assert generator.centres is not None
    label = np.arange(size) % generator.classes
    noise = source.noise * random.standard_normal((size, 2))
    centres = generator.centres(label, t)
    return Points.at(centres.real + noise[:, 0], centres.imag + noise[:, 1], label)


def observed(mean: Array, source: Source, frame: Rect, random: np.random.Generator) -> Array:
    """One noisy response about each mean."""
    return _family_of(kind_of(source)).draw(mean, noise_sd(source, frame), random)


def noise_variance(mean: Array, source: Source, frame: Rect) -> float:
    """The variance of `observed`, averaged over these means."""
    return float(_family_of(kind_of(source)).noise_variance(mean, noise_sd(source, frame)).mean())


def _family_of(kind: str) -> Family:
    family = KINDS[kind].family
    assert family is not None
    return family


def _share_held_out(points: Points) -> float:
    """The roundest share that gives this many test points.

    The exact fraction would drift with each move of the size slider: 20% of 12 is 2, or 17%.
    """
    held, count = int(points.test.sum()), max(len(points), 1)
    shares = (round(held / count, digits) for digits in range(1, 8))
    return next(share for share in shares if round(share * count) == held)


def _emptied_for_curve(scene: Scene) -> Scene:
    emptied = choices.choose_model(edits.clear(scene), DEFAULT_REGRESSION, 1)
    return emptied.replace(frame=scene.frame)


def draw_again(scene: Scene) -> Scene:
    source = scene.source
    return redraw(scene, source.replace(seed=source.seed + 1)) if source else scene


def redraw(scene: Scene, source: Source) -> Scene:
    """New points from `source`, with the same share of them held out."""
    share = _share_held_out(scene.points)
    points = draw(source, scene.frame)
    if scene.is_heat_map != (points.response is not None):  # the model has since changed its form
        scene = generate(scene, source.name) if source.name else _emptied_for_curve(scene)
    scene = edits.with_points(scene.replace(source=source), points)
    return edits.hold_out(scene, share) if share else scene


def generate(scene: Scene, name: str, seed: int = 0) -> Scene:
    """Load a generator's points and axes. A model that the user chose stays if it suits them."""
    generator = GENERATORS[name]
    is_chosen = scene.model != scene.preset
    scene = choices.drop_preset(edits.clear(scene))
    model = scene.model
    if model.has_two_inputs:
        suits = generator.makes == ("classes" if model.is_classifier else "surface")
    else:
        suits = model.family is not None and suited_to(model.kind) == name
    if not (is_chosen and suits):
        scene = choices.choose_model(scene, generator.kind, generator.inputs)
    if generator.basis and scene.model == teaching.opening_model(generator.kind, generator.inputs):
        scene = choices.set_model(scene, basis=generator.basis)
        scene = scene.replace(preset=scene.model)  # so that it does not pass for the user's choice
    scene = scene.replace(frame=generator.frame, names=Names()).looking(view=None, probe=None)
    scene = scene.replace(response=SURFACE_RESPONSE if generator.surface else Column())
    source = Source(name, generator.size, generator.noise or 0.0, seed)
    return edits.show_everything(redraw(scene, source))


def generate_typical(scene: Scene, name: str) -> Scene:
    """As `generate`, with the draw that the window opens on."""
    return generate(scene, name, TYPICAL_SEED)


def freeze_truth(scene: Scene, x: Array, y: Array, noise: float) -> Scene:
    """Take a copy of a curve as the truth. The points stay as they are."""
    curve = tuple(zip(x.tolist(), y.tolist(), strict=True))
    return scene.replace(source=Source("", max(len(scene.points), 2), noise, 0, curve))


def suited_to(kind: str) -> str:
    """The name of the generator that suits a regression of this kind."""
    return _family_of(kind).example.name
