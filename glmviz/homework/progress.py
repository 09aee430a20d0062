"""A student's progress in a lesson, on disk.

Each answer and each scene is a small work file of its own. So two windows meet only on the same
step, a damaged file loses nothing else, and a step is found again after its lesson is edited.
"""

import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from glmviz.errors import InputError
from glmviz.files.atomic import write_atomically
from glmviz.homework import work_file
from glmviz.homework.work import Answer, StepWork, Work, aligned, blank, matching_steps
from glmviz.lessons.lesson import Lesson, Step
from glmviz.scene import Scene
from glmviz.text import os_reason, tr

# A step's files: its answer, the last scene tried in its challenge, and the first that met it.
Part = Literal["answer", "attempt", "solution"]
PARTS: tuple[Part, ...] = "answer", "attempt", "solution"
Files = Mapping[Path, Work]


def is_given(step: Step, answer: Answer | None) -> bool:
    """Whether the step's question has an answer. What was typed for a number may not be one."""
    return answer is not None and (step.response.kind != "number" or answer.number is not None)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:20]


class Saved(NamedTuple):
    work: Work  # with each step's last attempt as its scene
    solutions: dict[int, Scene]  # by step; each met the challenge as it then was
    is_damaged: bool  # whether a file had to be set aside


class ProgressFolder:
    """A lesson's files. It goes by the lesson's title, or once that is edited by its file."""

    def __init__(self, root: Path, lesson: Lesson) -> None:
        self._lesson, self._blank = lesson, blank(lesson)
        self.path = root / _digest(self._blank.title)
        self.link = root / f"{_digest(os.path.realpath(lesson.location.path))}.link"
        if not any(self.path.glob("*")):
            with suppress(OSError, ValueError):
                own, self.path = self.path, root / bytes.fromhex(self.link.read_text("ascii")).hex()
                if not any(self._find(part, self._read({})[0]) for part in PARTS):
                    self.path = own

    @property
    def page_file(self) -> Path:
        return self.path / f"page{work_file.SUFFIX}"

    def file(self, number: int, part: Part) -> Path:
        tasks = [step.task for step in self._blank.steps]
        task, repeats = tasks[number], tasks[:number].count(tasks[number])
        name = _digest(f"{task.data} {repeats} {task.wording}")
        return self.path / f"{name}.{part}{work_file.SUFFIX}"

    def _read(self, unwritten: Files) -> tuple[dict[Path, Work], bool]:
        """What each file holds or is about to, and whether any was damaged."""
        files, is_damaged = {}, False
        for path in sorted(self.path.glob(f"*{work_file.SUFFIX}")):
            try:
                files[path] = work_file.load(path)
            except InputError:
                with suppress(OSError):
                    path.replace(path.with_suffix(".damaged"))
                    is_damaged = True
        own = {path: work for path, work in unwritten.items() if path.parent == self.path}
        return files | own, is_damaged

    def _find(self, part: Part, files: Files) -> dict[int, Path]:
        """Each step's file: the one of its own name, or else one from before it was reworded."""
        paths = [p for p, work in files.items() if p.stem.endswith(part) and len(work.steps) == 1]
        names = {number: self.file(number, part) for number in range(len(self._blank.steps))}
        others = [path for path in paths if path not in names.values()]
        earlier = Work("", tuple(files[path].steps[0] for path in others))
        found = {new: others[old] for new, old in matching_steps(earlier, self._blank).items()}
        return found | {number: path for number, path in names.items() if path in paths}

    def load(self, unwritten: Files) -> Saved:
        files, is_damaged = self._read(unwritten)
        answers, attempts, solutions = (
            {number: files[path].steps[0] for number, path in self._find(part, files).items()}
            for part in PARTS
        )
        work, steps = self._blank, self._lesson.steps
        for number, done in answers.items():
            work = work.with_step(number, answer=done.answer, is_revealed=done.is_revealed)
        work = aligned(work, self._lesson)
        tried, solved = (
            {n: steps[n].scene_as_shown(done.scene) for n, done in each.items() if done.scene}
            for each in (attempts, solutions)
        )
        for number, scene in (solved | tried).items():
            work = work.with_step(number, scene=scene)
        if reached := files.get(self.page_file):
            with suppress(InputError):  # it is another lesson's, of the same title
                work = work.replace(page=aligned(reached, self._lesson).page)
        return Saved(work, solved, is_damaged)

    def clear(self) -> None:
        """Delete the lesson's files, but not those of another that has the same title."""
        files = self._read({})[0]
        own = [path for path, work in files.items() if matching_steps(work, self._blank)]
        try:
            for path in (*own, self.page_file):
                path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(
                tr("Cannot delete {path}: {reason}", path=error.filename, reason=os_reason(error))
            ) from error


def _merged(own: StepWork, saved: StepWork) -> StepWork:
    """A step's answer, given the one on disk, which another window may have written."""
    answer, theirs = own.answer, saved.answer
    is_corrected = answer and theirs and answer.number is not None and theirs.number is None
    is_closed = saved.is_revealed or (own.is_revealed and answer is None)
    if theirs and not theirs.is_late and is_closed and not is_corrected:
        answer = theirs  # the first that was given before a reveal is final
    elif answer and saved.is_revealed:
        answer = answer.replace(is_late=True)
    return own.replace(answer=answer, is_revealed=own.is_revealed or saved.is_revealed)


def write(files: Files, links: Mapping[Path, Path]) -> None:
    """Write these files, and the links from lessons' files to their folders."""
    for path, work in files.items():
        try:
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                tr("Cannot write {path}: {reason}", path=path.parent, reason=os_reason(error))
            ) from error
        if path.stem.endswith("answer"):
            with suppress(InputError, IndexError):
                saved = work_file.load(path).steps[0]
                work = work.replace(steps=(_merged(work.steps[0], saved),))
        work_file.save(work, path)
    for link, folder in links.items():
        write_atomically(link, folder.name.encode())
