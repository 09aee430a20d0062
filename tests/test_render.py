import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

from glmviz import lessons
from glmviz.cli import main
from glmviz.files import scene_file
from glmviz.plots.views import VIEWS
from glmviz.text import spoken
from glmviz.ui.export.gif import MAX_FRAMES, MAX_STEPS, MOVING_FRAME_MS
from glmviz.ui.painting.painter import Painter

# Between them, every view applies.
SCENES = ["--data sine --degree 3 --method ridge", "--data iris", "--data sine --method bayes"]


@pytest.fixture
def render(qapp, tmp_path, capsys):
    def render(flags, name="out.png"):
        code = main(["render", *flags.split(), "--output", str(tmp_path / name)])
        return code, capsys.readouterr().err, tmp_path / name

    return render


def pixels(image):
    return np.asarray(image.convert("RGB"), int)


def share_unlike(one, other):
    return (np.abs(one - other) > 100).any(axis=2).mean()


def opened(path):
    with Image.open(path) as image:
        return [pixels(frame) for frame in ImageSequence.Iterator(image)]


def steps_of(path):
    """Of each step, the frames on the way to it and then its own."""
    steps = [[]]
    with Image.open(path) as image:
        for frame in ImageSequence.Iterator(image):
            steps[-1].append(pixels(frame))
            if frame.info.get("duration") != MOVING_FRAME_MS:
                steps.append([])
    return steps[:-1]


@pytest.mark.parametrize("suffix", ["png", "pdf", "gif"])
def test_it_needs_no_display_and_says_nothing(suffix, tmp_path):
    ways = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "QT_LOGGING_RULES")
    bare = {name: value for name, value in os.environ.items() if name not in ways}
    path = tmp_path / f"out.{suffix}"
    flags = ["--data", "sine", "--steps", "3", "--output", path]
    done = subprocess.run(
        [sys.executable, "-m", "glmviz", "render", *flags], env=bare, capture_output=True
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert suffix.upper().encode() in path.read_bytes()[:4]


@pytest.mark.parametrize("view", ["canvas", *VIEWS])
def test_every_view_comes_in_every_format(view, render):
    flags = [f"{scene} --view {view} --size 420x600 --steps 2" for scene in SCENES]
    applies = next(each for each in flags if render(each)[0] == 0)
    for name in ("out.png", "out.gif"):
        frames = [step[-1] for step in steps_of(render(applies, name)[2])]
        assert len(frames) == (3 if name == "out.gif" else 1)
        assert frames[-1].shape == (600, 420, 3)
        assert (frames[-1][:530] < 200).any(axis=2).mean() > 0.01
    pdf = render(applies, "out.pdf")[2].read_bytes()
    assert re.search(rb"/MediaBox \[0 0 420\.0* 600\.0*\]", pdf)
    assert b"/Font" in pdf


def test_a_pdf_is_made_of_lines(render):
    assert b"/Subtype /Image" not in render(SCENES[2], "out.PDF")[2].read_bytes()


@pytest.mark.parametrize("flags", ["--data iris", "--data sine --view weights"])
def test_a_larger_picture_is_the_same_picture(flags, render):
    (usual,) = opened(render(flags)[2])
    with Image.open(render(f"{flags} --size 3000x2280")[2]) as large:
        assert share_unlike(pixels(large.reduce(3)), usual) < 0.01


def test_a_gif_ends_where_steps_says(render):
    frames = steps_of(render("--data sine --steps 12 --size 400x364", "out.gif")[2])
    frames = [step[-1] for step in frames]
    (last,) = opened(render("--data sine --steps 12 --size 400x300")[2])
    (first,) = opened(render("--data sine --steps 0 --size 400x300")[2])
    assert len(frames) == 13
    above = np.s_[:150, :130]  # the note, and the labels that avoid it, depend on the run's length
    assert share_unlike(frames[-1][above], last[above]) < 0.001
    assert share_unlike(frames[0][above], first[above]) < 0.001
    assert share_unlike(first[above], last[above]) > 0.005
    counters = {frame[306:330, 250:].tobytes() for frame in frames}
    assert len(counters) == 13
    assert frames[0][0, 0].tolist() == [255, 255, 255]


def test_a_long_run_has_a_bounded_number_of_frames(render):
    steps = steps_of(render("--data sine --size 320x280", "out.gif")[2])
    assert len(steps) == MAX_STEPS < sum(map(len, steps)) <= MAX_FRAMES


def test_a_gif_moves_the_curve_from_one_step_to_the_next(render):
    (start,), moving = steps_of(render("--data line --steps 1 --size 600x464", "out.gif")[2])

    def height_of_curve(frame):
        is_curve = np.abs(frame[100:360, 380:400] - [0x2F, 0x5B, 0xEA]).max(axis=2) < 40
        return np.median(is_curve.nonzero()[0])

    heights = np.array([*map(height_of_curve, (start, *moving))])
    shares = np.diff(heights) / (heights[-1] - heights[0])
    assert abs(heights[-1] - heights[0]) > 10
    assert shares.min() >= 0 and shares.max() < 0.25


def test_a_gif_works_out_each_update(render, monkeypatch, tmp_path):
    texts, draw = set(), Painter.draw_text

    def spy(painter, at, text, *rest, **named):
        texts.add(spoken(text))
        return draw(painter, at, text, *rest, **named)

    monkeypatch.setattr(Painter, "draw_text", spy)
    lesson = lessons.find(Path(__file__).with_name("fixtures") / "hand-out.toml")
    scene_file.save(lesson.steps[1].scene, path := tmp_path / "perceptron.glmviz")
    render(f"{path} --steps 1", "out.gif")
    (line,) = (text for text in texts if "(0.55, 0.1)" in text)
    assert "(0.7, −0.2) + 0.5" in line and "(−0.3, 0.6)" in line


@pytest.mark.parametrize(
    ("flags", "name", "cause"),
    [
        ("", "out.svg", ".png, .pdf or .gif"),
        ("", "out", ".png, .pdf or .gif"),
        ("--view nope", "out.png", "canvas, coefficients"),
        ("--view nope", "out.gif", "canvas, coefficients"),
        ("--view scores", "out.pdf", "does not apply"),
        ("--view scores", "out.gif", "does not apply"),
        ("--size 0x0", "out.png", "from 32 to 8,192"),
        ("--size 99999x99999", "out.pdf", "from 32 to 8,192"),
        ("--size 8000x40", "out.png", "20 times"),
        ("--size 4000x3000", "out.gif", "from 32 to 2,048"),
        ("", "absent/out.gif", "Cannot write"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(flags, name, cause, render, tmp_path):
    code, said, _ = render(f"--data sine {flags}", name)
    assert (code, said.count("\n")) == (2, 1)
    assert cause in said
    assert not list(tmp_path.iterdir())


def test_a_full_disk_leaves_the_old_picture_whole(render, tmp_path, monkeypatch):
    old = render("--data sine")[2].read_bytes()

    def fail(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    code, said, path = render("--data iris")
    assert (code, path.read_bytes(), list(tmp_path.iterdir())) == (2, old, [path])
    assert "No space left" in said


def test_a_lesson_is_checked_as_the_window_checks_it(render, tmp_path):
    lesson = tmp_path / "mine.toml"
    start = 'format = 1\ntitle = "Mine"\n[[step]]\ntitle = "One"\ntext = "Look."\n'
    for controls, code in (('"degree", "noise"', 0), ('"degre"', 2)):
        scene = f'scene = {{ data = "sine", controls = [{controls}] }}\n'
        lesson.write_text(start + scene, encoding="utf-8")
        outcome = render(f"--lesson {lesson.as_posix()}")
        assert outcome[0] == code, outcome[1]
    assert "did you mean degree?" in outcome[1]
