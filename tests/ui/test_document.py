"""The document's generations and its undo history."""

from glmviz.scene.generators import GENERATORS
from glmviz.tables.gallery import GALLERY


def test_the_generation_is_new_by_the_time_that_a_replacement_is_signalled(user):
    document, seen = user.document, []
    document.changed.connect(lambda: seen.append(document.generation))

    def replaces(act, *arguments):
        before = document.generation
        seen.clear()
        act(*arguments)
        assert seen[0] != before or document.generation == before
        return seen[0] > before

    assert replaces(user.menu, "Data", "Generate a curve", GENERATORS["sine"].label)
    assert not replaces(user.click, 0.5, 1.2)
    assert not replaces(user.key, "Ctrl+Z")
    assert replaces(user.key, "Ctrl+Z")
    assert replaces(user.key, "Ctrl+Shift+Z")
    assert replaces(user.menu, "Data", "Real data", GALLERY["cars"].title)
    assert replaces(user.window.lessons.open, "overfitting")
    assert replaces(user.key, "PgDown")
    assert replaces(user.key, "Ctrl+L")
