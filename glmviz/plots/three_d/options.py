"""A view's camera, as two options in the scene's look."""

from typing import NamedTuple

from glmviz.fitting import Setting
from glmviz.plots.drawing import Option
from glmviz.plots.three_d.camera import Camera
from glmviz.scene import Scene
from glmviz.text import tr_noop

_AZIMUTH = Setting(
    tr_noop("Azimuth"), tr_noop("How far the picture is turned, in degrees"), limits=(-360, 360)
)
_ELEVATION = Setting(
    tr_noop("Elevation"), tr_noop("From how high it is seen, in degrees"), limits=(0, 90)
)


class CameraOptions(NamedTuple):
    azimuth: Option
    elevation: Option

    def camera_in(self, scene: Scene, first: Camera) -> Camera:
        """The scene's camera. It has the `first` one's angles until it is turned."""
        stored = (option.value_in(scene) for option in self)
        return Camera(
            *(usual if own is None else own for own, usual in zip(stored, first, strict=True))
        )

    def store(self, scene: Scene, camera: Camera | None) -> Scene:
        keys = [option.key for option in self]
        kept = {key: value for key, value in scene.look.options.items() if key not in keys}
        angles = {key: round(angle, 2) for key, angle in zip(keys, camera or (), strict=False)}
        return scene.looking(options=kept | angles)


def camera_options(prefix: str) -> CameraOptions:
    return CameraOptions(
        Option(f"{prefix}-azimuth", _AZIMUTH, None), Option(f"{prefix}-elevation", _ELEVATION, None)
    )
