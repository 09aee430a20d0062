"""The scene file: JSON with a format version."""

from base64 import b64encode
from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np

from glmviz.errors import InputError
from glmviz.models.data import Frame
from glmviz.models.learning.rules import STEPS
from glmviz.models.setting import checked
from glmviz.scene.atomic import write_atomically
from glmviz.scene.generators import GENERATORS
from glmviz.scene.points import LARGEST, MOST_CLASSES, Points
from glmviz.scene.scene import MOST_PINS, Scene

SUFFIX = ".glmviz"
VERSION = 1
MOST_BYTES = 200_000_000
# More points than this are packed as bytes: writing them as a list would freeze the window.
MOST_LISTED = 20_000
_PACKED = ("<f8", "<f8", "u1", "u1")
_PIECE = 30_000  # values; a multiple of 3, so that base64 pads only the last piece
_GAP = b"\0"  # which JSON never holds


class _Header(msgspec.Struct):
    format: str = ""
    version: int = 0


class _File(_Header):
    scene: msgspec.Raw = msgspec.Raw(b"null")


class _Columns(msgspec.Struct, forbid_unknown_fields=True):
    """Each is a list, or its values' bytes, which JSON holds as base64."""

    x: list[float] | bytes
    y: list[float] | bytes
    label: list[Annotated[int, msgspec.Meta(ge=0, lt=MOST_CLASSES)]] | bytes
    test: list[bool] | bytes


def encode(scene: Scene) -> bytes:
    return b"".join(_pieces(scene))


def _pieces(scene: Scene) -> Iterator[bytes]:
    """The file, a little at a time, since the window stands still while each piece is made."""
    whole = {"format": "glmviz scene", "version": VERSION, "scene": scene}
    before, gap, after = msgspec.json.encode(whole, enc_hook=_plain).partition(_GAP)
    yield before
    if gap:
        yield from _packed(scene.points)
    yield after + b"\n"


def _plain(value: Points | np.generic) -> object:
    if not isinstance(value, Points):
        return value.item()
    if len(value) > MOST_LISTED:
        return msgspec.Raw(_GAP)
    return _Columns(*(column.tolist() for column in value.columns))


def _packed(points: Points) -> Iterator[bytes]:
    opening = "{"
    for name, column, kind in zip(_Columns.__struct_fields__, points.columns, _PACKED, strict=True):
        yield f'{opening}"{name}":"'.encode()
        for first in range(0, len(column), _PIECE):
            yield b64encode(column[first : first + _PIECE].astype(kind).tobytes())
        opening = '",'
    yield b'"}'


def _decode_points(_: type, found: Any) -> Points:
    columns = msgspec.structs.astuple(msgspec.convert(found, _Columns))
    x, y, label, test = (
        np.frombuffer(column, kind) if isinstance(column, bytes) else np.array(column, kind)
        for column, kind in zip(columns, _PACKED, strict=True)
    )
    if label.max(initial=0) >= MOST_CLASSES or test.max(initial=0) > 1:
        raise InputError("a point's class or test flag is out of range")
    return Points.at(x, y, label, test)


def decode(text: bytes) -> Scene:
    try:
        file = msgspec.json.decode(text.removeprefix(BOM_UTF8), type=_File)
        if file.format != "glmviz scene" or file.version < 1:
            raise InputError("it is not a glmviz scene")
        if file.version > VERSION:
            raise InputError(
                f"a newer glmviz saved it (format {file.version}; this one reads up to {VERSION})"
            )
        return _checked(msgspec.json.decode(file.scene, type=Scene, dec_hook=_decode_points))
    except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"it is damaged ({error})") from error


def _checked(scene: Scene) -> Scene:
    """Types are right by now; this checks the values."""
    for model in filter(None, (scene.model, scene.spare, *scene.pins)):
        model.but(**msgspec.structs.asdict(model))
    for part in filter(None, (scene.learning, scene.source)):
        checked(type(part), msgspec.structs.asdict(part))
    STEPS.checked("step", scene.look.step or 0)
    source, names = scene.source, scene.names
    numbers = [*(scene.learning.start or ()), *(scene.look.probe or ())]
    numbers += [number for knot in (source.curve if source else ()) for number in knot]
    faults = {
        "its frame or view has no area": not (_is_sound(scene.frame) and _is_sound(scene.view)),
        f"it has more than {MOST_PINS} pins": len(scene.pins) > MOST_PINS,
        "a seed is negative": scene.seed < 0 or (source and source.seed < 0),
        "its generator is unknown": source and source.name and source.name not in GENERATORS,
        "its true curve is empty": source and not source.name and len(source.curve) < 2,
        "its true curve is out of order": source and list(source.curve) != sorted(source.curve),
        "two classes share a name": len(set(names.classes)) < len(names.classes),
        "the S-curve needs one or two levels": len(names.levels) not in (1, 2),
        "a number is too large": any(abs(number) > LARGEST for number in numbers),
    }
    for fault, found in faults.items():
        if found:
            raise InputError(f"it is damaged ({fault})")
    return scene


def _is_sound(frame: Frame) -> bool:
    return all(1e-305 < half < 1e150 and abs(at) < 1e150 for at, half in (frame.across, frame.up))


def save(scene: Scene, path: Path) -> None:
    try:
        # A file that would not open again must not take the place of one that does.
        decode(encode(scene.but(points=Points.at())))
    except (InputError, UnicodeError) as error:
        raise InputError(f"Cannot write {path}, as it would not open again: {error}") from error
    write_atomically(path, _pieces(scene))


def load(path: Path) -> Scene:
    try:
        with path.open("rb") as file:
            # The size is checked twice because a pipe has none.
            if path.stat().st_size > MOST_BYTES or len(text := file.read(MOST_BYTES)) == MOST_BYTES:
                raise InputError(f"it is past the limit of {MOST_BYTES // 10**6} MB")
        return decode(text)
    except OSError as error:
        raise InputError(f"Cannot open {path}: {error.strerror}") from error
    except InputError as error:
        raise InputError(f"Cannot open {path}: {error}") from error


def is_scene(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX
