"""The images of a web page, which are compressed on threads while the next ones are painted."""

import io
import re
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, Self

from PySide6.QtGui import QImage

from glmviz.document.interpreter import InterpreterSettings, collect_garbage
from glmviz.ui.export.pictures import to_pillow
from glmviz.ui.export.slides.markup import Html, data_url

if TYPE_CHECKING:
    from PIL.Image import Image

THREADS = 2  # compressing takes up to twice as long as painting


def _as_webp(image: "Image") -> str:
    image.save(file := io.BytesIO(), "WEBP", quality=80, method=2)
    return data_url("image/webp", file.getvalue())


class Images:
    """Use it in a `with` block.

    The page names an image by number until it is finished, or each element round the image would
    copy megabytes on the GUI thread.
    """

    def __enter__(self) -> Self:
        self._pool = ThreadPoolExecutor(THREADS)
        self._numbers: dict[str, int] = {}  # by URL
        InterpreterSettings.of_application().acquire(self)
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(cancel_futures=True)
        InterpreterSettings.of_application().release(self)

    def compress(self, image: QImage) -> Future[str]:
        """The image as a URL."""
        collect_garbage()
        return self._pool.submit(_as_webp, to_pillow(image))

    def placeholder(self, url: str) -> Html:
        """What stands for the URL in an attribute. No escaped text can look like it."""
        return Html(f"<{self._numbers.setdefault(url, len(self._numbers))}>")

    def embedded_in(self, page: str) -> bytes:
        """The page's file, with each URL in its place."""
        urls = list(self._numbers)
        whole = re.sub(r'"<(\d+)>"', lambda match: f'"{urls[int(match[1])]}"', page)
        return whole.encode(errors="replace")
