"""What is pictured, and how it is laid out in the pixels asked for."""

from dataclasses import dataclass

from glmviz.errors import InputError
from glmviz.fitting.data import Frame
from glmviz.plots.theme import Theme

Size = tuple[int, int]

USUAL = 1000, 760  # with no screen to match, type grows with a picture that is larger than this
CRAMPED = 300, 240  # and shrinks with one that is smaller than this
LEAST_SIDE, MAX_SIDE, MAX_GIF_SIDE = 32, 8192, 2048
MAX_OBLONG = 20  # the long side over the short


def check_size(size: Size, most: int = MAX_SIDE) -> None:
    refused = f"a picture of {size[0]}x{size[1]} is past the limit"
    if min(size) < LEAST_SIDE or max(size) > most:
        raise InputError(f"{refused}: each side must be from {LEAST_SIDE} to {most:,} pixels")
    if max(size) > MAX_OBLONG * min(size):
        raise InputError(f"{refused}: one side may be at most {MAX_OBLONG} times the other")


def zoom_to_fit(original: Size, size: Size) -> float:
    return min(size[0] / original[0], size[1] / original[1])


def foot_height(theme: Theme) -> int:
    """Of the strip under a GIF's picture, which counts the steps."""
    return round(32 * theme.scale)


@dataclass(frozen=True)
class Page:
    name: str  # "canvas", or a view's
    size: Size  # in the file's pixels
    theme: Theme
    zoom: float = 1.0  # the file's pixels to one of the layout's
    view: Frame | None = None  # what the canvas shows, which some views follow

    @classmethod
    def for_file(cls, name: str, size: Size, theme: Theme) -> "Page":
        check_size(size)
        zoom = max(zoom_to_fit(USUAL, size), min(zoom_to_fit(CRAMPED, size), 1.0))
        return cls(name, size, theme, zoom)

    @property
    def layout(self) -> Size:
        """The size of the widget that would show the same."""
        return round(self.size[0] / self.zoom), round(self.size[1] / self.zoom)
