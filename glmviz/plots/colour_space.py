"""Colour arithmetic: WCAG's contrast ratio, and Ottosson's perceptual space, Oklab.

A colour is written #RRGGBB.
"""

import numpy as np

from glmviz.numerics.arrays import Array

_TO_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
)
_TO_OKLAB = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ]
)


def _linear_rgb(colour: str) -> Array:
    rgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear: Array = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return linear


def contrast(one: str, other: str) -> float:
    """The contrast ratio, from 1 to 21."""
    darker, lighter = sorted(_linear_rgb(each) @ (0.2126, 0.7152, 0.0722) for each in (one, other))
    return float((lighter + 0.05) / (darker + 0.05))


def to_oklab(colour: str) -> Array:
    """Its lightness, its redness against green, and its yellowness against blue."""
    lab: Array = _TO_OKLAB @ np.cbrt(_TO_CONES @ _linear_rgb(colour))
    return lab


def from_oklab(lab: Array) -> str:
    linear = np.linalg.solve(_TO_CONES, np.linalg.solve(_TO_OKLAB, lab) ** 3).clip(0, 1)
    rgb = np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    return "#" + bytes(round(255 * channel) for channel in rgb).hex().upper()
