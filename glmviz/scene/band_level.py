"""The level of every band and interval: the share that it holds. The look stores it."""

from contextlib import suppress

from glmviz.errors import InputError
from glmviz.fitting.setting import Setting
from glmviz.scene import Scene
from glmviz.text import Labels, tr_noop

KEY, DEFAULT = "band-level", 0.95
ONE_SD = 0.6827  # the share of a Gaussian within one sd of its mean


def percentage(level: float) -> str:
    return "68%" if level == ONE_SD else f"{100 * level:.6g}%"


LEVEL = Setting(
    tr_noop("Band level"),
    tr_noop("The share that a band or an interval holds, such as 0.95"),
    limits=(0.001, 0.99999),
    presets=Labels({ONE_SD: tr_noop("±1 sd")})
    | {each: percentage(each) for each in (0.5, 0.8, 0.9, 0.95, 0.99)},
)


def level_of(scene: Scene) -> float:
    with suppress(InputError):
        return float(LEVEL.checked(KEY, scene.look.options.get(KEY, DEFAULT)))
    return DEFAULT


def with_level(scene: Scene, level: float) -> Scene:
    return scene.looking(options=scene.look.options | {KEY: LEVEL.checked("level", level)})
