"""A lesson as a hand-out: slides in a PDF, or one HTML file."""

from pathlib import Path

from glmviz.analysis import Job
from glmviz.errors import InputError
from glmviz.files.atomic import write_atomically
from glmviz.lessons.lesson import Lesson
from glmviz.plots.theme import Theme
from glmviz.text import tr
from glmviz.ui.export.formats import check_folder
from glmviz.ui.export.pictures import Export
from glmviz.ui.export.slides.pdf import pdf_of
from glmviz.ui.export.slides.web import html_of
from glmviz.ui.lessons.checking import check

FORMATS = {".pdf": pdf_of, ".html": html_of}


def write_slides(lesson: Lesson, path: Path, theme: Theme) -> Export[None]:
    """Write the lesson in the format that the suffix names."""
    if (content_of := FORMATS.get(path.suffix.lower())) is None:
        raise InputError(
            tr("cannot tell the format of {path}: end its name in .pdf or .html", path=path)
        )
    check_folder(path)
    source = lesson.location.path
    if path.exists() and source.exists() and path.samefile(source):
        raise InputError(tr("writing {path} would replace the lesson", path=path))
    check(lesson)
    content = yield from content_of(lesson, theme)
    yield Job(write_atomically, path, content)
