"""A lesson as the editor saves it still opens, and no damage to it gives anything but a refusal."""

import copy
import json
import os
import random
import tomllib
from base64 import b64encode
from datetime import date
from pathlib import Path

import msgspec
import numpy as np
import pytest

from glmviz import lessons
from glmviz.analysis.snapshot import solve
from glmviz.errors import InputError
from glmviz.files import scene_file
from glmviz.lessons import prose, reader
from glmviz.lessons.challenge import judge
from glmviz.lessons.compiling import compile_lesson
from glmviz.lessons.prose import Span
from glmviz.lessons.tasks import Goal, Response
from glmviz.scene import Scene, choices

PATH = Path(__file__).parents[1] / "fixtures" / "lesson-2" / "from-the-editor.glmlesson"
DOCUMENT = tomllib.loads(PATH.read_text(encoding="utf-8"))
TRIALS = int(os.environ.get("GLMVIZ_FUZZ_TRIALS", "120"))  # for each step


def test_a_lesson_from_the_editor_opens_whole():
    lesson = lessons.find(PATH)
    line, cubic, turn, cure, residuals, run, table = lesson.steps
    assert lesson.title == "Too stiff, too free" and len(lesson.pages) == 10
    assert Span("words", "misses", bold=True) in line.text and line.notes and cure.to_try
    assert [part.marker for part in prose.parts(residuals.text)] == ["•", "•", ""]
    assert [step.response for step in (cubic, residuals, run)] == [
        Response("choice", ("Yes", "No"), 2),
        Response("number", (), 0.3, 0.05),
        Response("sketch"),
    ]
    assert [page.setup.scene.model.degree for page in lesson.pages[:4]] == [1, 3, 15, 15]
    assert (line.scene.model.basis, line.scene.model.method) == ("polynomial", "ml")
    assert (cure.scene.model.method, cure.scene.model.lam) == ("ridge", 0.01)
    assert cure.setup.controls == ("equation", "statistics", "lambda")
    assert (turn.goals, turn.may_change) == ((Goal("test-rmse", "<", 0.4),), ("degree",))
    assert not judge(turn, solve(turn.scene)).is_met
    assert judge(turn, solve(choices.set_model(turn.scene, degree=3))).is_met
    look = residuals.scene.look
    assert look.views == ("residuals",) and look.view and len(residuals.scene.annotations) == 1
    assert (run.scene.model.kind, run.scene.look.step) == ("perceptron", 2)
    assert table.scene.input_names[0] == "speed"
    assert solve(table.scene).fit.data_weights == pytest.approx([-17.579, 3.932], abs=1e-3)


def packed(values, kind="<f8"):
    return b64encode(np.array(values, kind).tobytes()).decode()


NUMBERS = 0, 1, -1, 2, 3, 7, 99, 0.5, -0.0, 1e300, -1e300, 1e-320, 2**63, 10**30, np.nan, np.inf
WORDS = (
    *("", " ", "\0", "θ😀", "choice", "number", "sketch", "<", "=", "test-rmse", "accuracy"),
    *("degree", "weights", "sine", "softmax", "gamma", "bayes", "gaussian", "loss", "stroke"),
    *(packed([0.5] * 25), packed([np.nan] * 25), packed([1] * 25, "u1"), packed([200], "u1"), "A="),
)
MARKUP = "*", "**", "***", "$", "$$", "\\", "\\$", "\n", "\n\n", "- ", "1. ", "2. ", "x", " ", "\t"


def field_names(kind):
    """Of a struct and of all that it holds, so that keys which the file leaves out are tried."""
    if isinstance(kind, msgspec.inspect.StructType):
        yield from (field.encode_name for field in kind.fields)
        inner = [field.type for field in kind.fields]
    else:
        inner = [*getattr(kind, "types", ()), getattr(kind, "item_type", None)]
    for each in filter(None, inner):
        yield from field_names(each)


KEYS = sorted(
    {*field_names(msgspec.inspect.type_info(Scene)), "others", "response", "weight", "saved"}
    | {"data", "choices", "correct", "tolerance", "goals", "may-change", "challenge", "reveal"}
)


def places(value):
    """Each container with each of its keys; of a long list, only the first few."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(min(len(value), 3)):
            yield value, key
            yield from places(value[key])


def any_value(chance, depth=2):
    makers = [
        lambda: chance.choice(NUMBERS),
        lambda: chance.choice(WORDS),
        lambda: chance.choice([True, False, date(2020, 1, 1), [], {}]),
        lambda: "".join(chance.choices(MARKUP, k=chance.randint(1, 7))),
    ]
    if depth:
        makers += [
            lambda: [any_value(chance, depth - 1) for _ in range(chance.randint(1, 3))],
            lambda: {chance.choice(KEYS): any_value(chance, depth - 1)},
        ]
    return chance.choice(makers)()


def damage(document, chance):
    container, key = chance.choice(list(places(document)))
    how, old = chance.random(), container[key]
    if how < 0.1:
        del container[key]
    elif how < 0.3 and isinstance(container, dict):
        container[chance.choice(KEYS)] = any_value(chance)
    elif how < 0.7 and isinstance(old, int | float):  # the right type gets past the first checks
        container[key] = chance.choice(NUMBERS)
    elif how < 0.7 and isinstance(old, str):
        cut = chance.randint(0, len(old))
        marked = old[:cut] + "".join(chance.choices(MARKUP, k=3)) + old[cut:]
        container[key] = chance.choice([marked, chance.choice(WORDS)])
    else:
        container[key] = any_value(chance)


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[\n" + ",\n".join(map(toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool) else str(value)


@pytest.mark.parametrize("number", range(len(DOCUMENT["step"])))
def test_any_damage_to_a_step_or_its_data_gives_a_lesson_or_an_input_error(number):
    step = copy.deepcopy(DOCUMENT["step"][number])
    data = DOCUMENT["data"][step["scene"]["saved"]["data"] - 1]
    step["scene"]["saved"]["data"] = 1
    chance, opened = random.Random(number), []
    for _ in range(TRIALS):
        document = copy.deepcopy({"step": [step], "data": [data]})
        for _ in range(chance.choice([1, 1, 2])):
            damage(document, chance)
        text = "".join(f"{key} = {toml(each)}\n" for key, each in document.items())
        try:
            written = reader.decode(f"format = 2\ntitle = 'T'\n{text}".encode(), Path("wild"))
            opened.append(compile_lesson(written))
        except InputError as error:
            assert str(error).startswith("wild"), text
            continue
        for page in opened[-1].pages:  # whatever opens is sound
            assert scene_file.decode(scene_file.encode(page.setup.scene)) == page.setup.scene, text
    assert TRIALS / 20 < len(opened) < TRIALS / 2
