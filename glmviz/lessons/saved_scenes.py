"""Whole scenes within a lesson's file, as tables with the scene file's fields.

Their points stand apart, in the [[data]] tables, so that steps can share them.
"""

from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from glmviz.files import scene_file
from glmviz.lessons.location import Location
from glmviz.scene import Points, Scene
from glmviz.text import tr

MAX_LISTED = 1_000  # more points are packed as bytes, since TOML's lists are slow to read


def table_of(scene: Scene, data: list[Points]) -> dict[str, Any]:
    """The scene, but for its points. They are added to `data`, unless they are there."""
    if scene.points not in data:
        data.append(scene.points)
    fields = _without_defaults(scene.replace(points=Points.at()))
    return {"format": scene_file.VERSION, "data": data.index(scene.points) + 1, **fields}


def columns_of(points: Points) -> dict[str, Any]:
    columns: dict[str, Any] = msgspec.json.decode(scene_file.encode_points(points, MAX_LISTED))
    return columns


def _without_defaults(value: Any) -> Any:
    """The value as tables and lists. TOML has no null, but None is always a default."""
    if isinstance(value, msgspec.Struct):
        config = value.__struct_config__
        table = {config.tag_field: config.tag} if config.tag_field else {}
        for field in msgspec.structs.fields(value):
            has_factory = field.default_factory is not msgspec.NODEFAULT
            default = field.default_factory() if has_factory else field.default
            if (own := getattr(value, field.name)) != default:
                table[field.encode_name] = _without_defaults(own)
        return table
    if isinstance(value, dict):
        return {str(key): _without_defaults(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [_without_defaults(each) for each in value]
    return msgspec.to_builtins(value, enc_hook=lambda number: number.item())


def read_points(columns: Any, at: Location) -> Points:
    with at.errors_here():
        return scene_file.decode_points(msgspec.json.encode(columns))


def read_scene(value: Any, at: Location, data: Sequence[Points]) -> Scene:
    fields = dict(at.convert(value, dict[str, Any], tr("it must be a table of a scene's fields")))
    wanted = tr("it must be the number of one of the lesson's [[data]] tables, from 1")
    numbers: Any = Annotated[int, Meta(ge=1, le=len(data))]
    points = data[(at / "data").convert(fields.pop("data", None), numbers, wanted) - 1]
    version = (at / "format").convert(
        fields.pop("format", None), int, tr("it must be the scene's format")
    )
    file = {"format": scene_file.NAME, "version": version, "scene": fields}
    return scene_file.decode(msgspec.json.encode(file), points)
