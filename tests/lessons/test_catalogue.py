"""What holds for every bundled lesson."""

import json
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from glmviz import lessons
from glmviz.analysis.notation.units import symbols_of
from glmviz.errors import InputError
from glmviz.scene.split import split
from tests.lessons.claims import CHECKED, find, import_tests

NAMES = [entry.name for entry in lessons.catalogue()]


@pytest.mark.parametrize("name", NAMES)
def test_every_step_has_its_claims_checked(name):
    import_tests("tests.lessons", name)
    assert {step.title for step in find(name).steps} == {t for n, t in CHECKED if n == name}


@pytest.mark.parametrize("name", [e.name for e in lessons.catalogue() if "CS229" in e.lecture])
def test_every_cs229_page_is_in_the_datas_units(name):
    """No text there explains u, v or a tilde."""
    for page in find(name).pages:
        scene = page.setup.scene
        assert not symbols_of(scene, split(scene).problem).definitions, page.step.title


def test_both_lectures_are_covered_in_order():
    lectures = [entry.lecture for entry in lessons.catalogue()]
    assert lectures == sorted(lectures) and len(set(NAMES)) == len(NAMES)
    assert lectures.count("CS229 lecture 4") >= 7 and lectures.count("PRML chapter 3") >= 7


@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_asks_for_a_prediction_and_always_offers_something_to_try(name):
    steps = find(name).steps
    assert any(step.question for step in steps)
    assert all(step.to_try or step.challenge for step in steps)
    assert all(step.revealed.scene != step.scene for step in steps if step.question)


@pytest.mark.parametrize("name", NAMES)
def test_no_point_is_cut_in_half_by_the_edge_of_a_pages_canvas(name):
    for page in find(name).pages:
        scene = page.setup.scene
        if not (scene.is_canvas_hidden or scene.model.has_two_inputs):
            centre, half = scene.view.horizontal
            from_edge = np.abs(np.abs(scene.points.x - centre) / half - 1)
            assert from_edge.min(initial=1) > 0.012, page.step.title


def test_each_lesson_opens_on_a_picture_of_its_own():
    for one, other in combinations([find(name).steps[0].scene for name in NAMES], 2):
        assert (one.points, one.model) != (other.points, other.model)


def test_an_unknown_name_lists_the_names():
    with pytest.raises(InputError, match="no lesson called 'nope'") as raised:
        lessons.find("nope")
    assert all(name in str(raised.value) for name in NAMES)


def test_the_teaching_page_names_every_lesson():
    page = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
    assert all(f"| {entry.title} | `{entry.name}` |" in page for entry in lessons.catalogue())


def test_the_command_line_lists_and_fits_them_without_qt():
    code = (
        "import sys; from glmviz.cli import main; main(['lessons', '--json']);"
        "main(['fit', '--lesson', 'overfitting', '--degree', '3', '--json']);"
        "assert 'PySide6' not in sys.modules"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    listed, end = json.JSONDecoder().raw_decode(done.stdout)
    fitted = json.loads(done.stdout[end:])
    assert [entry["name"] for entry in listed] == NAMES
    assert (fitted["n"], len(fitted["weights"])) == (10, 4)
