"""A lesson as its author writes it. It may hold mistakes, which `compiling` finds."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from glmviz.lessons.lesson import Setup
from glmviz.lessons.location import Location
from glmviz.lessons.tasks import Goal, Response

TEXTS = ("title", "text", "question", "answer", "try", "challenge", "notes")
NO_FILE = Location(Path("lesson"), "")


class EditableStep(NamedTuple):
    texts: Mapping[str, str]  # with their markup, for each key of TEXTS
    setup: Setup
    revealed: Setup | None = None  # what is shown with the answer, if that differs
    response: Response = Response()
    goals: tuple[Goal, ...] = ()
    may_change: tuple[str, ...] = ()  # in the challenge


class EditableLesson(NamedTuple):
    title: str
    steps: tuple[EditableStep, ...]
    cover: int = 0  # the step whose scene is its picture in the chooser, from 0
    location: Location = NO_FILE
