"""Pictures of a scene as files, drawn through the same layers and views as the window's."""

from pathlib import Path

from glmviz.analysis import Job
from glmviz.plots.theme import Theme
from glmviz.scene import Scene
from glmviz.ui.export.formats import write_picture
from glmviz.ui.export.paper import Paper
from glmviz.ui.export.pictures import Export


def export_picture(
    scene: Scene, path: Path, size: tuple[int, int], name: str, theme: Theme
) -> None:
    """Write the canvas or a view, in the format that the suffix names.

    A GIF's run ends at the scene's playhead, or with none is as long as the window's.
    """
    run(write_picture(Paper.for_file(name, size, theme), scene, path))


def run(work: Export[None]) -> None:
    """Do all of an export on this thread."""
    result = None
    while True:
        try:
            request = work.send(result)
        except StopIteration:
            return
        result = request() if isinstance(request, Job) else None
