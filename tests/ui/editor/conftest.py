import pytest

from tests.ui.editor.teacher import Teacher


@pytest.fixture
def teacher(user):
    return Teacher(user)


@pytest.fixture
def three(teacher):
    """A teacher with the steps A, B and C, which have that many points."""
    for number, title in enumerate("ABC"):
        teacher.user.click(0.3 * number - 0.3, 0.2 * number)
        teacher.add(title)
    return teacher
