"""Made-up data, whose truth is known."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from glmviz.fitting.data import Frame
from glmviz.numerics.arrays import Array
from glmviz.scene import choices, edits, teaching
from glmviz.scene.points import Points
from glmviz.scene.scene import Names, Scene, Source


@dataclass(frozen=True)
class Generator:
    """A curve with noise about it, or else classes: `places` gives each point's x + iy."""

    label: str
    kind: str  # the model that suits it
    size: int
    noise: float | None  # None where the family fixes its own
    frame: Frame = teaching.opening_scene().frame
    truth: Callable[[Array], Array] | None = None
    places: Callable[[Array, Array], Array] | None = None  # from its class and a uniform draw
    classes: int = 1

    @property
    def inputs(self) -> int:
        return 1 if self.truth else 2


def _turned(turns: Array) -> Array:
    return np.exp(2j * np.pi * turns)


def _moons(label: Array, along: Array) -> Array:
    return (1 - 2.0 * label) * (0.55 * _turned(along / 2) - 0.275 - 0.14j)


def _xor(label: Array, along: Array) -> Array:
    return 0.7 * _turned(1 / 8 + label / 4 + (along < 0.5) / 2)


_CURVE = Frame(0.0, 1.0, -1.5, 1.5)
_YES_OR_NO = Frame(-1.0, 1.0, 0.0, 1.1)  # with room for the legend above the ones

GENERATORS = {
    "line": Generator("Line", "linear", 25, 0.2, truth=lambda x: -0.3 + 0.5 * x),
    "sine": Generator("Sine", "linear", 25, 0.3, _CURVE, lambda x: np.sin(2 * np.pi * x)),
    "step": Generator("Step", "linear", 40, 0.15, _CURVE, lambda x: np.where(x < 0.5, -0.7, 0.7)),
    "outcomes": Generator(
        "Yes or no", "logistic", 40, None, _YES_OR_NO, lambda x: 1 / (1 + np.exp(-4 * x))
    ),
    "counts": Generator(
        "Counts", "poisson", 50, None, Frame(-1, 1, 0, 20), lambda x: np.exp(1.3 + 1.3 * x)
    ),
    "waiting-times": Generator(
        "Waiting times", "gamma", 60, 0.5, Frame(-1, 1, 0, 10), lambda x: np.exp(0.5 + x)
    ),
    "blobs": Generator(
        "Blobs", "logistic", 40, 0.14, places=lambda k, _: (k - 0.5) * (0.9 + 0.6j), classes=2
    ),
    "overlapping-blobs": Generator(
        "Overlapping blobs",
        "logistic",
        80,
        0.28,
        places=lambda k, _: (k - 0.5) * (0.55 + 0.35j),
        classes=2,
    ),
    "three-blobs": Generator(
        "Three blobs", "softmax", 75, 0.22, places=lambda k, _: 0.5j * _turned(k / 3), classes=3
    ),
    "xor": Generator("XOR", "logistic", 80, 0.16, places=_xor, classes=2),
    "circles": Generator(
        "Circles", "logistic", 100, 0.08, places=lambda k, t: (0.3 + k / 2) * _turned(t), classes=2
    ),
    "moons": Generator("Moons", "logistic", 100, 0.08, places=_moons, classes=2),
    "spiral": Generator(
        "Spiral",
        "logistic",
        160,
        0.04,
        places=lambda k, t: (0.1 + 0.8 * t) * _turned(1.25 * t + k / 2),
        classes=2,
    ),
}


def truth_of(source: Source | None) -> Callable[[Array], Array] | None:
    """E[y | x], where it is known."""
    if source is None:
        return None
    if source.name:
        return GENERATORS[source.name].truth
    knots = np.array(source.curve)
    return lambda x: np.interp(x, knots[:, 0], knots[:, 1])


def extent_of(source: Source) -> tuple[float, float]:
    """The stretch of x that points are drawn from."""
    if source.name:
        return GENERATORS[source.name].frame.left, GENERATORS[source.name].frame.right
    return source.curve[0][0], source.curve[-1][0]


def kind_of(source: Source) -> str:
    return GENERATORS[source.name].kind if source.name else "linear"


def noise_sd(source: Source, frame: Frame) -> float:
    """Of Gaussian noise, in the data's units. A frozen curve's slider is in frame units."""
    return source.noise * (1.0 if source.name else frame.vertical.half)


def draw(source: Source, frame: Frame) -> Points:
    # Separate streams, so that a new size or noise keeps the points already there.
    spots, scatter = np.random.default_rng(source.seed).spawn(2)
    along = spots.random(source.size)
    if truth := truth_of(source):
        left, right = extent_of(source)
        x = left + (right - left) * along
        return Points.at(x, observed(truth(x), source, frame, scatter))
    generator = GENERATORS[source.name]
    assert generator.places is not None
    label = np.arange(source.size) % generator.classes
    noise = source.noise * scatter.standard_normal((source.size, 2))
    places = generator.places(label, along)
    return Points.at(places.real + noise[:, 0], places.imag + noise[:, 1], label)


def observed(mean: Array, source: Source, frame: Frame, random: np.random.Generator) -> Array:
    """One noisy response about each mean."""
    match kind_of(source):
        case "logistic":
            return (random.random(len(mean)) < mean).astype(float)
        case "poisson":
            return random.poisson(mean).astype(float)
        case "gamma":
            dispersion = max(source.noise, 1e-6) ** 2  # the noise is sd / mean
            return np.maximum(random.gamma(1 / dispersion, mean * dispersion), 1e-9)
    return mean + noise_sd(source, frame) * random.standard_normal(len(mean))


def _share_held_out(points: Points) -> float:
    """The roundest share that gives this many test points.

    The exact fraction would drift with each move of the size slider: 20% of 12 is 2, or 17%.
    """
    held, count = int(points.test.sum()), max(len(points), 1)
    shares = (round(held / count, digits) for digits in range(1, 8))
    return next(share for share in shares if round(share * count) == held)


def redraw(scene: Scene, source: Source) -> Scene:
    """New points from `source`, with the same share of them held out."""
    share = _share_held_out(scene.points)
    scene = edits.with_points(scene.replace(source=source), draw(source, scene.frame))
    return edits.hold_out(scene, share) if share else scene


def generate(scene: Scene, name: str) -> Scene:
    """A generator's points and axes. A model that the user chose stays if it suits them."""
    generator = GENERATORS[name]
    is_chosen = scene.model != scene.preset
    scene = choices.drop_preset(edits.clear(scene))
    if not (is_chosen and scene.model.has_two_inputs and generator.inputs == 2):
        scene = choices.choose_model(scene, generator.kind, generator.inputs)
    scene = scene.replace(frame=generator.frame, names=Names()).looking(view=None, probe=None)
    return edits.show_everything(
        redraw(scene, Source(name, generator.size, generator.noise or 0.0))
    )


def freeze_truth(scene: Scene, x: Array, y: Array, noise: float) -> Scene:
    """Take a copy of a curve as the truth. The points stay as they are."""
    curve = tuple(zip(x.tolist(), y.tolist(), strict=True))
    return scene.replace(source=Source("", max(len(scene.points), 2), noise, 0, curve))


def suited_to(kind: str) -> str:
    """The name of the generator that shows off a regression of this kind."""
    return "sine" if kind == "linear" else next(n for n, g in GENERATORS.items() if g.kind == kind)
