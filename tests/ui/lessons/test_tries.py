"""No Try of a bundled lesson goes without a test."""

import pytest

from glmviz import lessons
from tests.lessons.claims import find, import_tests
from tests.ui.lessons.tries import TRIED


@pytest.mark.parametrize("name", [entry.name for entry in lessons.catalogue()])
def test_every_try_is_performed(name):
    import_tests("tests.ui.lessons", name)
    offered = {step.title for step in find(name).steps if step.to_try}
    assert offered == {title for lesson, title in TRIED if lesson == name}
