"""A lesson is saved as one file, and opens as it was."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glmviz import lessons
from glmviz.errors import InputError
from glmviz.files import importing
from glmviz.lessons import prose, reader, writer
from glmviz.lessons.editable import NO_FILE, TEXTS, EditableLesson, EditableStep
from glmviz.lessons.lesson import Setup
from glmviz.lessons.tasks import Goal, Response
from glmviz.scene import Scene, generators
from glmviz.scene.annotations import PenArrow, PenStroke, TextLabel

FIXTURES = sorted((Path(__file__).parents[1] / "fixtures").glob("lesson-*/*.toml"))


def step_of(scene, **texts):
    texts = dict.fromkeys(TEXTS, "") | {"title": "One", "text": "Look."} | texts
    return EditableStep(texts, Setup(scene, ("degree",), {}, NO_FILE))


def content(lesson):
    """All of it but its locations."""
    steps = [
        step._replace(setup=step.setup[:2], revealed=step.revealed and step.revealed[:2])
        for step in lesson.steps
    ]
    return lesson.title, lesson.cover, steps


def reopened(lesson):
    return reader.decode(writer.encode(lesson), Path("mine.toml"))


@pytest.mark.parametrize("path", [*FIXTURES, *(e.path for e in lessons.catalogue())], ids=str)
def test_a_copy_needs_no_other_file_and_is_the_same_lesson(path, tmp_path):
    lesson = reader.read_editable(path)
    writer.save(lesson, copy := tmp_path / "copy.toml")
    assert content(reader.read_editable(copy)) == content(lesson)


@pytest.mark.parametrize("name", importing.GALLERY)
def test_a_scene_with_any_columns_is_kept(name):
    scene = importing.for_window(importing.from_name(name), name).scene
    scene = scene.looking(slice=dict.fromkeys(scene.hidden[:1], 0.0), options={"bands": False})
    assert reopened(EditableLesson("A", (step_of(scene),))).steps[0].setup.scene == scene


def test_drawings_responses_and_goals_are_kept():
    path = tuple((n / 7, n / 3) for n in range(400))
    drawings = PenStroke(path), PenArrow((0, 0), (1, 1)), TextLabel((0, 1), "'''\"$5\\")
    step = step_of(Scene(annotations=drawings), question="?", answer="!", challenge="Do it.")
    step = step._replace(goals=(Goal("test-rmse", "<", 0.35),), may_change=("degree",))
    responses = Response("choice", ("$\\theta$", "No"), 2), Response("number", (), 0.5, 0.1)
    steps = [step._replace(response=each) for each in (*responses, Response("sketch"))]
    lesson = EditableLesson("A", tuple(steps), 1)
    assert content(reopened(lesson)) == content(lesson)


def test_steps_share_their_points_and_many_are_packed():
    scene = generators.generate(Scene(), "sine")
    scene = generators.redraw(scene, scene.source.replace(size=50_000))
    lesson = EditableLesson("A", (step_of(scene), step_of(scene.looking(views=("loss",)))))
    assert writer.encode(lesson).count(b"[[data]]") == 1
    assert len(writer.encode(lesson)) < 26 * 50_000
    assert content(reopened(lesson)) == content(lesson)


def test_latex_is_written_as_it_was_typed():
    lesson = EditableLesson("A", (step_of(Scene(), text=r"$\theta$"),))
    assert rb"text = '''$\theta$'''" in writer.encode(lesson)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text("'\"\\\n\r\t$*a#\x7f\u2028", max_size=8) | st.text(max_size=5))
def test_any_text_is_kept_even_with_a_mistake_in_it(text):
    lesson = EditableLesson(text, (step_of(Scene(), text=text, title=text),))
    assert content(reopened(lesson)) == content(lesson)


def test_a_lesson_that_would_not_open_leaves_the_old_file(tmp_path):
    (path := tmp_path / "mine.toml").write_text("old")
    with pytest.raises(InputError, match="from 1 to 30 tables"):
        writer.save(EditableLesson("A", (step_of(Scene()),) * 31), path)
    assert path.read_text() == "old"


@pytest.mark.parametrize("piece", ["word ", "  \\", '"\n', "\u00a0한 \t"])
def test_a_text_that_is_too_long_is_saved_whole(piece):
    lesson = EditableLesson(piece * 2001, (step_of(Scene(), text=piece * 2001),))
    assert content(reopened(lesson)) == content(lesson)


def test_format_1_has_no_markup_but_its_formulae(tmp_path):
    text = "- 2*3 **a** \\* \\- $x*y$ \\$\n\n1. b"
    step = f"[[step]]\ntitle = '1. *$5'\ntext = '''{text}'''\nscene.points = []"
    (path := tmp_path / "old.toml").write_text(f"format = 1\ntitle = 'Old'\n{step}")
    (step,) = reader.read(path).steps
    assert step.heading == (prose.Span("words", "1. *$5"),)
    words = "- 2*3 **a** \\* \\- ", " $ 1. b"
    assert [span.text for span in step.text] == [words[0], "x*y", words[1]]
