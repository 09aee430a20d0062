"""An independent reader, Poppler, renders a PDF with very many points."""

import os
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from glmviz.plots.theme import THEMES
from glmviz.scene.points import Points
from glmviz.scene.scene import Scene
from glmviz.ui.export import export_picture
from glmviz.ui.painting.scatter_cache import MAX_PATHS


@pytest.fixture
def folder(qapp, tmp_path):
    """The folder that holds one scene's picture, as a.pdf and as a.png."""
    x, y = np.random.default_rng(0).uniform((-0.9, 0.2), (0.1, 0.8), (MAX_PATHS + 1, 2)).T
    for name in ("a.pdf", "a.png"):
        export_picture(
            Scene(Points.at(x, y)), tmp_path / name, (400, 300), "canvas", THEMES["dark"]
        )
    return tmp_path


@pytest.mark.skipif(not shutil.which("pdftoppm") and "CI" not in os.environ, reason="needs Poppler")
def test_a_reader_shows_what_the_png_does(folder):
    command = ["pdftoppm", "-png", "-singlefile", "-r", "72", "a.pdf", "read"]
    assert subprocess.run(command, cwd=folder, capture_output=True, check=True).stderr == b""
    with Image.open(folder / "a.png") as ours, Image.open(folder / "read.png") as theirs:
        apart = np.abs(np.asarray(ours.convert("RGB"), int) - np.asarray(theirs.convert("RGB")))
    assert (apart > 60).any(axis=2).mean() < 0.05
