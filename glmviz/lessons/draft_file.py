"""The autosaved copy of a lesson that is being edited. It is JSON, which is quick to write.

Unlike a lesson's file it holds texts of any length, and scenes that no step has captured.
"""

import os
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from glmviz.checkpoints import checkpoint
from glmviz.errors import InputError
from glmviz.files.atomic import write_atomically
from glmviz.lessons import saved_scenes
from glmviz.lessons.draft import DraftStep, LessonDraft, setup_of
from glmviz.lessons.editable import NO_FILE, TEXTS, EditableStep
from glmviz.lessons.tasks import Goal, Response
from glmviz.scene import Points, Scene
from glmviz.text import tr


class Origin(NamedTuple):
    """The file that a lesson was read from, or last written to."""

    path: Path | None = None
    checksum: str = ""  # of that file then; empty if Save must ask for another name


class _Step(msgspec.Struct):
    texts: dict[str, str]
    response: Response
    goals: tuple[Goal, ...]
    may_change: tuple[str, ...]
    controls: tuple[tuple[str, ...], tuple[str, ...]]  # before the answer, and with it
    scenes: list[dict[str, Any] | None]  # its own two, then the two that were made from them


class _File(msgspec.Struct):
    title: str
    number: int
    path: bytes
    checksum: str
    steps: list[_Step]
    data: list[dict[str, Any]]


def save(draft: LessonDraft, origin: Origin, path: Path) -> None:
    data: list[Points] = []

    def table(scene: Scene | None) -> dict[str, Any] | None:
        checkpoint()
        return saved_scenes.table_of(scene, data) if scene else None

    def stored(each: DraftStep) -> _Step:
        step, controls = each.step, (each.setup(False).controls, each.setup(True).controls)
        scenes = step.setup.scene, step.revealed.scene if step.revealed else None, *each.changed
        fields = dict(step.texts), step.response, step.goals, step.may_change
        return _Step(*fields, controls, list(map(table, scenes)))

    steps, name = list(map(stored, draft.steps)), os.fsencode(origin.path or "")
    columns = list(map(saved_scenes.columns_of, data))
    file = _File(draft.title, draft.number, name, origin.checksum, steps, columns)
    write_atomically(path, msgspec.json.encode(file))


def load(path: Path) -> tuple[LessonDraft, Origin]:
    try:
        file = msgspec.json.decode(path.read_bytes(), type=_File)
        data = [saved_scenes.read_points(columns, NO_FILE) for columns in file.data]
        steps = tuple(_step(step, data) for step in file.steps)
        draft = LessonDraft(file.title, steps, range(len(steps))[file.number])
    except (OSError, ValueError, LookupError, InputError, msgspec.DecodeError) as error:
        message = tr("Cannot restore the lesson: {path} is damaged", path=path)
        raise InputError(message) from error
    return draft, Origin(Path(os.fsdecode(file.path)) if file.path else None, file.checksum)


def _step(step: _Step, data: list[Points]) -> DraftStep:
    own, revealed, before, after = (
        saved_scenes.read_scene(table, NO_FILE, data) if table else None for table in step.scenes
    )
    if own is None:
        raise ValueError("a step has no scene")
    texts = {key: step.texts[key] for key in TEXTS}
    setups = (
        setup_of(own, step.controls[0]),
        setup_of(revealed, step.controls[1]) if revealed else None,
    )
    editable = EditableStep(texts, *setups, step.response, step.goals, step.may_change)
    return DraftStep(editable, (before, after))
