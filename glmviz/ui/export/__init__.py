"""Pictures of a scene as files, drawn through the same layers and views as the window's."""

from pathlib import Path

from glmviz.analysis import Job
from glmviz.plots.theme import Theme
from glmviz.scene import Scene
from glmviz.ui.export.formats import write_picture
from glmviz.ui.export.page import DEFAULT_SIZE, SMALL_SIZE, Page, check_size, zoom_to_fit


def export_picture(
    scene: Scene, path: Path, size: tuple[int, int], name: str, theme: Theme
) -> None:
    """Write the canvas or a view, in the format that the suffix names.

    A GIF's run ends at the scene's playhead, or with none is as long as the window's.
    """
    check_size(size)
    zoom = max(zoom_to_fit(DEFAULT_SIZE, size), min(zoom_to_fit(SMALL_SIZE, size), 1.0))
    work, result = write_picture(Page(name, size, theme, zoom), scene, path), None
    while True:
        try:
            request = work.send(result)
        except StopIteration:
            return
        result = request() if isinstance(request, Job) else None
