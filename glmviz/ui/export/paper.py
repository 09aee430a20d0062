"""The size and zoom of an exported picture."""

from dataclasses import dataclass

from glmviz.errors import InputError
from glmviz.fitting import Rect
from glmviz.plots.theme import Theme
from glmviz.text import tr

Size = tuple[int, int]

DEFAULT_SIZE = 1000, 760  # with no screen to match, a picture larger than this is zoomed in
SMALL_SIZE = 300, 240  # and one smaller than this is zoomed out
MIN_SIDE, MAX_SIDE, MAX_GIF_SIDE = 32, 8192, 2048
MAX_ASPECT_RATIO = 20  # the long side over the short


def check_size(size: Size, max_side: int = MAX_SIDE) -> None:
    shape = f"{size[0]}x{size[1]}"
    if min(size) < MIN_SIDE or max(size) > max_side:
        raise InputError(
            tr(
                "a picture of {size} is past the limit: "
                "each side must be from {low} to {high:,} pixels",
                size=shape,
                low=MIN_SIDE,
                high=max_side,
            )
        )
    if max(size) > MAX_ASPECT_RATIO * min(size):
        raise InputError(
            tr(
                "a picture of {size} is past the limit: "
                "one side may be at most {limit} times the other",
                size=shape,
                limit=MAX_ASPECT_RATIO,
            )
        )


def zoom_to_fit(original: Size, size: Size) -> float:
    return min(size[0] / original[0], size[1] / original[1])


def footer_height(theme: Theme) -> int:
    """The height of the strip under a GIF's picture, which counts the steps and works each out."""
    return round(64 * theme.scale)


@dataclass(frozen=True)
class Paper:
    """What to export, at what size and in which theme."""

    name: str  # "canvas", or a view's
    size: Size  # in the file's pixels
    theme: Theme
    zoom: float = 1.0  # the file's pixels to one of the layout's
    viewport: Rect | None = None  # what the canvas shows, which some views follow

    @classmethod
    def for_file(cls, name: str, size: Size, theme: Theme) -> "Paper":
        check_size(size)
        zoom = max(zoom_to_fit(DEFAULT_SIZE, size), min(zoom_to_fit(SMALL_SIZE, size), 1.0))
        return cls(name, size, theme, zoom)

    @property
    def layout(self) -> Size:
        """The size of the widget that would show the same."""
        return round(self.size[0] / self.zoom), round(self.size[1] / self.zoom)
