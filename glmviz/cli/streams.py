"""Standard output and error, which may be missing, or be pipes that nobody reads any more."""

import errno
import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any, TextIO, cast

from glmviz.errors import InputError
from glmviz.text import os_reason, tr

CLOSED_PIPE = errno.EPIPE, errno.EINVAL  # the second is Windows's


def has_console() -> bool:
    """Whether anyone reads standard error. An app that is opened by a double click has none."""
    if sys.stderr is None:  # Windows
        return False
    if not getattr(sys, "frozen", False):
        return True
    # macOS and Linux desktops give an app the null device or a log.
    return sys.stderr.isatty() or stat.S_ISFIFO(os.fstat(sys.stderr.fileno()).st_mode)


class _Stream:
    """A stream that drops its text once the reader, such as `head`, has seen enough."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream or io.StringIO()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
            self._stream.flush()  # or a failure would come only as Python exits
        except OSError as error:
            with Path(os.devnull).open("wb") as null, suppress(io.UnsupportedOperation):
                os.dup2(null.fileno(), self._stream.fileno())  # for what is left in the buffer
            if error.errno not in CLOSED_PIPE:
                self._fail(error)
        return len(text)

    def flush(self) -> None:
        """Every write has been flushed."""

    def _fail(self, error: OSError) -> None:
        """There is nowhere to report that standard error has failed."""


class _Output(_Stream):
    def _fail(self, error: OSError) -> None:
        raise InputError(tr("cannot write the output: {reason}", reason=os_reason(error)))


@contextmanager
def safe_streams() -> Iterator[None]:
    """Within it, printing raises nothing but an InputError for output that is lost."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Into a pipe, Windows would use a code page that has no minus sign.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
    output, errors = cast(TextIO, _Output(sys.stdout)), cast(TextIO, _Stream(sys.stderr))
    with redirect_stdout(output), redirect_stderr(errors):
        yield
