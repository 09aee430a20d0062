"""No Try or challenge of a bundled lesson goes without a test."""

import pytest

from glmviz import lessons
from tests.lessons.claims import find, import_tests
from tests.ui.lessons.tries import MET, TRIED


@pytest.mark.parametrize("name", [entry.name for entry in lessons.catalogue()])
def test_every_try_is_performed(name):
    import_tests("tests.ui.lessons", name)
    offered = {step.title for step in find(name).steps if step.to_try}
    assert offered == {title for lesson, title in TRIED if lesson == name}


@pytest.mark.parametrize("name", [entry.name for entry in lessons.catalogue()])
def test_each_lesson_ends_with_a_challenge_and_every_challenge_is_met(name):
    import_tests("tests.ui.lessons", name)
    steps = find(name).steps
    assert steps[-1].goals
    assert {step.title for step in steps if step.goals} == {t for n, t in MET if n == name}
