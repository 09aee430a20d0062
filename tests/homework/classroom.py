"""A lesson with every kind of task, and students who have worked on it."""

from pathlib import Path

import numpy as np

from glmviz import lessons
from glmviz.homework import work_file
from glmviz.homework.work import Answer, blank
from glmviz.scene import choices

FOLDER = Path(__file__).parent.parent / "fixtures" / "work-1"
PATH = FOLDER / "lesson.toml"
LESSON = lessons.find(PATH)
CURVE, LASSO, SKETCH, PERCEPTRON = (step.revealed.scene for step in LESSON.steps)


def perfect(name="Ada"):
    """Work that earns all five points."""
    x = np.linspace(0, 1, 12)
    sketch = (tuple(zip(x.tolist(), np.sin(2 * np.pi * x).round(3).tolist(), strict=True)),)
    work = blank(LESSON).replace(name=name)
    work = work.with_step(
        0, answer=Answer.chosen(LESSON.steps[0], 2), scene=choices.set_model(CURVE, degree=4)
    )
    work = work.with_step(1, answer=Answer(number=6), scene=choices.set_model(LASSO, lam=0.8))
    work = work.with_step(2, answer=Answer(sketch=sketch), is_revealed=True)
    separated = choices.start_from(PERCEPTRON, np.array([0, 0.5, 0.5]))
    return work.with_step(3, answer=Answer("No point is wrong."), scene=separated)


def hand_in(folder, work, name=None):
    path = folder / f"{name or work.name}{work_file.SUFFIX}"
    path.parent.mkdir(parents=True, exist_ok=True)
    work_file.save(work, path)
    return path
