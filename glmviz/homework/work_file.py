"""The file of a student's work: JSON with a format version. Its scenes are whole scene files."""

from codecs import BOM_UTF8
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from glmviz.checkpoints import checkpoint
from glmviz.errors import InputError
from glmviz.files import scene_file
from glmviz.files.atomic import write_atomically
from glmviz.homework.work import MAX_NAME, Answer, StepWork, Task, Work
from glmviz.lessons.compiling import MAX_STEPS
from glmviz.text import os_reason, tr

SUFFIX, NAME, VERSION = ".glmwork", "glmviz work", 1
MAX_MB = 100
MAX_ANSWER_MB = 5


class _Header(msgspec.Struct):
    format: str = ""
    version: int = 0


class _Step(msgspec.Struct, omit_defaults=True):
    task: Task = Task()
    answer: msgspec.Raw = msgspec.Raw()  # still JSON, to be measured before it is built
    revealed: bool = False
    scene: msgspec.Raw = msgspec.Raw()


# A list of up to MAX_STEPS. msgspec would build all of a plain list before it checked its length.
_Steps: Any = msgspec.defstruct(
    "_Steps",
    [(f"step{number}", _Step | None, None) for number in range(MAX_STEPS)],
    array_like=True,
    forbid_unknown_fields=True,
)


class _File(msgspec.Struct):
    format: str
    version: int
    name: Annotated[str, Meta(max_length=MAX_NAME)]
    lesson: Annotated[str, Meta(max_length=1000)]
    page: Annotated[int, Meta(ge=0, le=2 * MAX_STEPS)]
    steps: msgspec.Raw


def _raw(value: object) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(value, enc_hook=float))  # for NumPy's numbers


def encode(work: Work) -> bytes:
    steps = []
    for step in work.steps:
        steps.append(saved := _Step(step.task, revealed=step.is_revealed))
        if step.answer is not None:
            saved.answer = _raw(step.answer)
        if step.scene is not None:
            saved.scene = msgspec.Raw(scene_file.encode(step.scene).strip())
    file = _File(NAME, VERSION, work.name, work.title, work.page, _raw(steps))
    return msgspec.json.encode(file) + b"\n"


def decode(content: bytes) -> Work:
    if len(content) > MAX_MB * 10**6:
        raise InputError(tr("it is past the limit of {limit} MB", limit=MAX_MB))
    content = content.removeprefix(BOM_UTF8)
    if not content[:1000].lstrip().startswith(b"{"):
        raise InputError(tr("it is not a file of glmviz work") if content else tr("it is empty"))
    with scene_file.reporting_damage():
        header = msgspec.json.decode(content, type=_Header)
        if header.format != NAME or header.version < 1:
            raise InputError(tr("it is not a file of glmviz work"))
        scene_file.check_version(header.version, VERSION)
        file = msgspec.json.decode(content, type=_File)
        steps = filter(None, msgspec.structs.astuple(msgspec.json.decode(file.steps, type=_Steps)))
        return Work(file.lesson, tuple(map(_step_work, steps)), file.name, file.page)


def _step_work(step: _Step) -> StepWork:
    checkpoint()
    if len(step.answer) > MAX_ANSWER_MB * 10**6:
        raise InputError(tr("an answer in it is past the limit of {limit} MB", limit=MAX_ANSWER_MB))
    answer = msgspec.json.decode(step.answer, type=Answer) if step.answer else None
    scene = scene_file.decode(bytes(step.scene)) if step.scene else None
    return StepWork(step.task, answer, step.revealed, scene)


def save(work: Work, path: Path) -> None:
    """Write the work, if the file would open again."""
    if not is_work(path):
        raise InputError(
            tr(
                "Cannot write {path}: the name of a file of work ends in {suffix}",
                path=path,
                suffix=SUFFIX,
            )
        )
    try:
        decode(content := encode(work))
    except (InputError, UnicodeError) as error:
        raise InputError(
            tr("Cannot write {path}, as it would not open again: {error}", path=path, error=error)
        ) from error
    write_atomically(path, content)


def load(path: Path) -> Work:
    """The work in a file. An InputError gives only the cause, since a table names the file."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(tr("it is not a file"))
        if path.stat().st_size > MAX_MB * 10**6:
            raise InputError(tr("it is past the limit of {limit} MB", limit=MAX_MB))
        return decode(path.read_bytes())
    except OSError as error:
        raise InputError(
            tr("it cannot be read ({reason})", reason=os_reason(error, path))
        ) from error


def is_work(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX
