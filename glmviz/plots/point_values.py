"""What a point's position does not show: its response as a shade, and its weight as a size."""

import math
from typing import NamedTuple

import numpy as np

from glmviz.analysis.contours import contour_step, round_step
from glmviz.analysis.notation.letters import letters_of
from glmviz.analysis.notation.wording import coordinate
from glmviz.numerics.arrays import Array
from glmviz.plots.marks import NO_CLASS, SHADE, SIZE, SIZES, Mark, SizeKey
from glmviz.plots.theme import SHADES
from glmviz.scene import Column, Scene
from glmviz.scene.columns import response_values
from glmviz.text import maths, number, shortened, spoken, tr, tr_plural

LARGEST = 2.4  # times the mean weight: the weight of the largest symbol, unless a point has more
MIN_SIZE = 5  # a smaller symbol could not be seen
MAX_NAME = 24  # letters


class ColourScale(NamedTuple):
    """The responses at the two ends of the heat map's colours."""

    low: float
    high: float

    @classmethod
    def of(cls, response: Column) -> "ColourScale":
        """The frame, widened to round numbers. A drag does not change it."""
        step = contour_step(response.scale)
        low, high = math.floor(response.low / step + 1e-9), math.ceil(response.high / step - 1e-9)
        return cls(low * step, max(high, low + 1) * step)

    def shares(self, values: Array) -> Array:
        """From 0 at its low end to 1 at its high end."""
        shares: Array = np.clip((values - self.low) / (self.high - self.low), 0, 1)
        return shares

    def shades(self, values: Array) -> Array:
        """The number of each value's `shade_colour`."""
        shades: Array = (self.shares(values) * (SHADES - 1) + 0.5).astype(np.uint32)
        return shades


def response_name(scene: Scene) -> str:
    """Its name or letter. With trials or an exposure, it says what is divided by what."""
    name, weighting = scene.response_column.axis.name, scene.weighting
    if weighting is None or weighting.role == "sd":
        return name or maths(letters_of(scene).target)
    if weighting.role == "trials":
        successes, trials = name or tr("successes"), weighting.name or tr("trials")
        return tr("share: {successes} / {trials}", successes=successes, trials=trials)
    count, exposure = name or tr("count"), weighting.name or tr("exposure")
    return tr("rate: {count} / {exposure}", count=count, exposure=exposure)


def response_text(scene: Scene, value: float) -> str:
    """A response, to the digits that its frame calls for, with no trailing zeros."""
    column = scene.response_column
    text = coordinate(value, column.axis, column.high - column.low)
    return text.rstrip("0").rstrip(".") if "." in text and "×" not in text else text


def weight_text(scene: Scene, weight: float) -> str:
    if scene.role == "trials":
        return tr_plural("{count:,} trial", "{count:,} trials", round(weight))
    return (
        tr("error bar ±{amount}", amount=_amount(weight))
        if scene.role == "sd"
        else tr("exposure {amount}", amount=_amount(weight))
    )


def _amount(value: float) -> str:
    text = f"{value:,.0f}" if 100 <= value < 1e9 else number(value)
    return text.rstrip("0").rstrip(".") if "." in text and "×" not in text else text


def band_assumption(scene: Scene, weight: float) -> str:
    """What the band for a new point assumes of that point."""
    if scene.role == "trials":
        return tr_plural("if it has {count:,} trial", "if it has {count:,} trials", round(weight))
    if scene.role == "sd":
        return tr("if its error bar is\u00a0±{amount}", amount=_amount(weight))
    return tr("if its exposure is\u00a0{amount}", amount=_amount(weight))


def point_text(scene: Scene, row: int) -> str:
    """A point's values that the axes do not show. It is empty if there are none."""
    response, weights = float(response_values(scene)[row]), scene.points.weight
    name = shortened(spoken(response_name(scene)), MAX_NAME)
    value = f"{name} = {response_text(scene, response)}" if scene.is_heat_map else ""
    if weights is None:
        return value
    weight = float(weights[row])
    if scene.role == "trials":
        return tr_plural(
            "{successes} of {count:,} trial",
            "{successes} of {count:,} trials",
            round(weight),
            successes=_amount(response * weight),
        )
    if scene.role == "exposure":
        value = tr("count {count}", count=_amount(response * weight))
    return ", ".join(filter(None, [value, weight_text(scene, weight)]))


def has_sizes(scene: Scene) -> bool:
    """Whether the weights are drawn as sizes. On a curve, error bars are drawn as they are."""
    return scene.role is not None and (scene.role != "sd" or scene.is_heat_map)


def _sizes(weights: Array, largest: float) -> Array:
    """A symbol's area is in proportion to its weight."""
    sizes: Array = np.rint(SIZES * np.sqrt(weights / largest)).clip(MIN_SIZE, SIZES)
    return sizes.astype(np.uint32)


def with_values(scene: Scene, styles: Array) -> tuple[Array, list[Mark]]:
    """The points' styles with their shades and sizes, and the key to the sizes."""
    points = scene.points
    if points.response is not None:
        styles = styles + SHADE * (1 + ColourScale.of(scene.response).shades(points.response))
    if points.weight is None or not (len(points) and has_sizes(scene)):
        return styles, []
    amounts, is_sd = points.weight, scene.role == "sd"
    least, most = float(amounts.min()), float(amounts.max())

    def weights_of(amounts: Array) -> Array:
        return np.square(least / amounts) if is_sd else amounts

    weights = weights_of(amounts)
    largest = max(float(weights.max()), LARGEST * float(weights.mean()))
    # Two round examples within the points' range, neither of them too small to be drawn true.
    ratio = (SIZES / MIN_SIZE) ** (1 if is_sd else 2)
    low, high = (least, min(most, least * ratio)) if is_sd else (max(least, most / ratio), most)
    examples = sorted({round_step(low), _round_down(high)})
    if len(examples) < 2 or not low <= examples[0] <= examples[-1] <= high:
        examples = sorted({low, high})
    sizes = _sizes(weights_of(np.array(examples)), largest).tolist()
    key: list[Mark] = [
        SizeKey(NO_CLASS + SIZE * size, len(points), label=weight_text(scene, amount))
        for amount, size in zip(examples, sizes, strict=True)
    ]
    return styles + SIZE * _sizes(weights, largest), key


def _round_down(value: float) -> float:
    """The largest of 1, 2, 5, 10, … (or their tenths) that is at most `value`."""
    return float(f"{1 / round_step(1 / value):.1g}")
