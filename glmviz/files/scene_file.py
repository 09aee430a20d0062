"""The scene file: JSON with a format version."""

import hashlib
import os
from base64 import b64encode
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np

from glmviz.errors import InputError
from glmviz.files.atomic import write_atomically
from glmviz.files.scene_columns import inconsistency, with_typical_values
from glmviz.fitting import Model
from glmviz.fitting.learning.rules import STEPS
from glmviz.fitting.limits import MAX_INPUTS, check
from glmviz.fitting.setting import checked
from glmviz.numerics.arrays import Array
from glmviz.scene.edits import class_count
from glmviz.scene.generators import GENERATORS
from glmviz.scene.points import LARGEST, MAX_POINTS, Points
from glmviz.scene.scene import MAX_PINS, Scene
from glmviz.tables.limits import MAX_CLASSES
from glmviz.text import os_reason, tr

SUFFIX, NAME = ".glmviz", "glmviz scene"
VERSION = 2  # format 1 lacks some fields, whose defaults show a scene as it was then
MAX_BYTES = 200_000_000
MAX_FIELD_MB = 1  # of each field of a scene but its points
MAX_NAMES = 1000  # of views, and of options
# More points than this, of two numbers each, are packed as bytes: a list would freeze the window.
MAX_LISTED = 20_000
MAX_LISTED_VALUES = 4 * MAX_POINTS  # that are read, since a list takes far more memory than bytes
_DTYPES = {"label": "u1", "test": "u1"}  # every other column is "<f8"
_CHUNK = 30_000  # values; a multiple of 3, so that base64 pads only the last chunk
_PLACEHOLDER = b"\0"  # for packed points; JSON never holds this byte


class _File(msgspec.Struct):
    format: str = ""
    version: int = 0
    scene: msgspec.Raw = msgspec.Raw(b"null")


# A scene whose fields are still JSON, so that each can be measured before it is built.
_RawScene = msgspec.defstruct(
    "_RawScene",
    [(name, msgspec.Raw, msgspec.Raw()) for name in Scene.__struct_encode_fields__],
    forbid_unknown_fields=True,
)


class _Columns(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """The points. Each column is a list, or its values' bytes, which JSON holds as base64."""

    x: list[float] | bytes
    y: list[float] | bytes
    label: list[Annotated[int, msgspec.Meta(ge=0, lt=MAX_CLASSES)]] | bytes
    test: list[bool] | bytes
    others: Annotated[list[list[float] | bytes], msgspec.Meta(max_length=MAX_INPUTS)] = []
    response: list[float] | bytes | None = None
    weight: list[float] | bytes | None = None


def encode(scene: Scene) -> bytes:
    return b"".join(_chunks(scene))


def _chunks(scene: Scene) -> Iterator[bytes]:
    """The file's bytes in short chunks, since making each one holds the GIL."""
    file = {"format": NAME, "version": VERSION, "scene": scene}
    before, is_packed, after = msgspec.json.encode(file, enc_hook=_to_json).partition(_PLACEHOLDER)
    yield before
    if is_packed:
        yield from _packed(scene.points)
    yield after + b"\n"


def _to_json(value: Points | np.generic) -> object:
    if not isinstance(value, Points):
        return value.item()
    if len(value) * value.width > 2 * MAX_LISTED:
        return msgspec.Raw(_PLACEHOLDER)
    return {name: array.T.tolist() for name, array in _saved(value).items()}


def encode_points(points: Points, max_listed: int) -> bytes:
    """The points alone, as JSON."""
    if len(points) * points.width > 2 * max_listed:
        return b"".join(_packed(points))
    return msgspec.json.encode(points, enc_hook=_to_json)


def _saved(points: Points) -> dict[str, Array]:
    return points.replace(source_row=None).arrays


def _packed(points: Points) -> Iterator[bytes]:
    for number, (name, array) in enumerate(_saved(points).items()):
        yield f'{"," if number else "{"}"{name}":{"[" * (array.ndim - 1)}'.encode()
        for index, column in enumerate(np.atleast_2d(array.T)):
            yield b',"' if index else b'"'
            for first in range(0, len(column), _CHUNK):
                chunk = column[first : first + _CHUNK].astype(_DTYPES.get(name, "<f8"))
                yield b64encode(chunk.tobytes())
            yield b'"'
        yield b"]" * (array.ndim - 1)
    yield b"}"


def _array(column: list[Any] | bytes, kind: str = "<f8") -> Array:
    try:
        return np.frombuffer(column, kind) if isinstance(column, bytes) else np.array(column, kind)
    except ValueError as error:
        raise InputError(tr("it is damaged (a column of its points is cut short)")) from error


def decode_points(text: bytes | msgspec.Raw) -> Points:
    if bytes(text).count(b",") >= MAX_LISTED_VALUES:
        raise InputError(
            tr(
                "it is past the limit of {limit:,} points, or of {values:,} values in lists",
                limit=MAX_POINTS,
                values=MAX_LISTED_VALUES,
            )
        )
    with reporting_damage():
        columns = msgspec.structs.asdict(msgspec.json.decode(text, type=_Columns))
    others = list(map(_array, columns.pop("others")))
    arrays = {n: _array(c, _DTYPES.get(n, "<f8")) for n, c in columns.items() if c is not None}
    if arrays["label"].max(initial=0) >= MAX_CLASSES or arrays["test"].max(initial=0) > 1:
        raise InputError(tr("a point's class or test flag is out of range"))
    if len(set(map(len, others))) > 1:
        raise InputError(tr("the points' lists differ in length"))
    return Points.at(**arrays, others=np.array(others).T if others else None)


def _decode_scene(text: msgspec.Raw) -> Scene:
    fields = msgspec.structs.asdict(msgspec.json.decode(text, type=_RawScene))
    points = fields.pop("points")
    if large := [name for name, raw in fields.items() if len(raw) > MAX_FIELD_MB * 10**6]:
        raise InputError(
            tr(
                "its field “{field}” is past the limit of {limit} MB",
                field=large[0],
                limit=MAX_FIELD_MB,
            )
        )
    rest = msgspec.json.encode({name: raw for name, raw in fields.items() if raw})
    scene = msgspec.json.decode(rest, type=Scene)
    return scene.replace(points=decode_points(points)) if points else scene


def decode(text: bytes, points: Points | None = None) -> Scene:
    """The scene in a file's bytes; with these points in place of its own, if they are given."""
    scene = _parse(text)
    return with_typical_values(_checked(scene if points is None else scene.replace(points=points)))


@contextmanager
def reporting_damage() -> Iterator[None]:
    try:
        yield
    except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(tr("it is damaged ({problem})", problem=str(error)[:300])) from error


def check_version(version: int, newest: int) -> None:
    if version > newest:
        raise InputError(
            tr(
                "a newer glmviz saved it (format {version}; this one reads up to {newest})",
                version=version,
                newest=newest,
            )
        )


def _parse(text: bytes) -> Scene:
    with reporting_damage():
        file = msgspec.json.decode(text.removeprefix(BOM_UTF8), type=_File)
        if file.format != NAME or file.version < 1:
            raise InputError(tr("it is not a glmviz scene"))
        check_version(file.version, VERSION)
        return _decode_scene(file.scene)


def _checked(scene: Scene) -> Scene:
    """The scene, if its values are valid. Decoding has already checked their types."""
    models = _models(scene)
    if mismatch := inconsistency(scene):
        raise InputError(tr("it is damaged ({problem})", problem=mismatch))
    for model in models:
        check(model, scene.frame_for(model))
    check(scene.model, scene.frame_for(), class_count(scene), len(scene.points))
    panels = scene.comparison.panels if scene.comparison else ()
    for part in filter(None, (scene.learning, scene.source)):
        checked(type(part), msgspec.structs.asdict(part))
    STEPS.checked("step", scene.look.step or 0)
    source, names, look = scene.source, scene.names, scene.look
    frames = scene.frame, scene.view
    reach, view_reach = (max(map(abs, msgspec.structs.astuple(each))) for each in frames)
    halves = [scale.half for each in frames for scale in (each.horizontal, each.vertical)]
    numbers = [*(scene.learning.start or ()), *(look.probe or ())]
    numbers += [number for knot in (source.curve if source else ()) for number in knot]
    named = max(len(look.views), len(look.options))
    problems = {
        tr("its frame or view has no area"): not all(half > 1e-305 for half in halves),
        tr("its frame or view is too large"): reach > 10 * LARGEST or view_reach > 1e150,
        tr("its frame or view is too narrow to show anything"): _is_too_narrow(scene),
        tr("it has more than {limit} classes", limit=MAX_CLASSES): len(names.classes) > MAX_CLASSES,
        tr("it has more than {limit} views or options", limit=MAX_NAMES): named > MAX_NAMES,
        tr("it has more than {limit} pins", limit=MAX_PINS): len(scene.pins) > MAX_PINS,
        tr("its current panel is missing"): scene.comparison
        and scene.comparison.current not in range(len(panels)),
        tr("a seed is negative"): scene.seed < 0 or (source and source.seed < 0),
        tr("its generator is unknown"): source and source.name and source.name not in GENERATORS,
        tr("its true curve is empty"): source and not source.name and len(source.curve) < 2,
        tr("its true curve is out of order"): source and list(source.curve) != sorted(source.curve),
        tr("two classes share a name"): len(set(names.classes)) < len(names.classes),
        tr("y needs from 1 to {limit} levels", limit=MAX_CLASSES): not 1
        <= len(names.levels)
        <= MAX_CLASSES,
        tr("a number is too large"): any(abs(number) > LARGEST for number in numbers),
    }
    if problem := next(filter(problems.get, problems), None):
        raise InputError(tr("it is damaged ({problem})", problem=problem))
    return scene


def _models(scene: Scene) -> list[Model]:
    """Every model that the scene holds, if their settings are valid."""
    panels = scene.comparison.panels if scene.comparison else ()
    models = scene.model, scene.other_model, *scene.pins[:MAX_PINS], *(p.model for p in panels)
    return [model.replace(**msgspec.structs.asdict(model)) for model in filter(None, models)]


def _is_too_narrow(scene: Scene) -> bool:
    """Whether the frame is far too small for its points, or the view for its frame."""
    frame, view, points = scene.frame, scene.view, scene.points
    for half, view_half, values in (
        (frame.horizontal.half, view.horizontal.half, points.x),
        (frame.vertical.half, view.vertical.half, points.y),
    ):
        if half < 1e-290 or view_half * LARGEST < half:
            return True
        if (reach := half * LARGEST) < 1 and np.abs(values).max(initial=0) > reach:
            return True
    return False


def save(scene: Scene, path: Path) -> None:
    if not is_scene(path):  # it might replace a table, and would be read back as one
        raise InputError(
            tr("Cannot write {path}: a scene's name ends in {suffix}", path=path, suffix=SUFFIX)
        )
    if not is_scene(target := Path(os.path.realpath(path))):
        raise InputError(
            tr(
                "Cannot write {path}: it is a link to {target}, which is not a scene",
                path=path,
                target=target,
            )
        )
    try:
        # A file that would not open again must not take the place of one that does.
        decode(encode(scene.replace(points=Points.at())), scene.points)
    except (InputError, UnicodeError) as error:
        raise InputError(
            tr("Cannot write {path}, as it would not open again: {reason}", path=path, reason=error)
        ) from error
    write_atomically(path, _chunks(scene))


def load(path: Path) -> Scene:
    try:
        with path.open("rb") as file:
            # The size is checked twice because a pipe has none.
            if path.stat().st_size > MAX_BYTES or len(text := file.read(MAX_BYTES)) == MAX_BYTES:
                raise InputError(tr("it is past the limit of {limit} MB", limit=MAX_BYTES // 10**6))
        return decode(text)
    except OSError as error:
        raise InputError(
            tr("Cannot open {path}: {reason}", path=path, reason=os_reason(error, path))
        ) from error
    except InputError as error:
        raise InputError(tr("Cannot open {path}: {reason}", path=path, reason=error)) from error


def checksum(path: Path) -> str:
    """A digest of the file's bytes, to tell later if it has changed. Empty if there is no file."""
    with suppress(OSError):
        if path.is_file():
            if path.stat().st_size > MAX_BYTES:
                return "too large"
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return ""


def is_scene(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX
