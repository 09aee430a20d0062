from pathlib import Path

import pytest

from glmviz.cli import main


@pytest.fixture(scope="session")
def lesson_file():
    """It has every kind of text, with markup that must stay text."""
    return Path(__file__).parents[1] / "fixtures" / "hand-out.toml"


@pytest.fixture(scope="session")
def slides(qapp, tmp_path_factory):
    """Writes a lesson through the command line, and returns the file."""

    def slides(lesson, suffix, *flags):
        path = tmp_path_factory.mktemp("slides") / f"deck{suffix}"
        assert main(["slides", str(lesson), "--output", str(path), *flags]) == 0
        return path

    return slides
