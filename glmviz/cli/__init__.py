"""The command line: arguments to a scene, which is then opened, fitted or rendered."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext

import numpy as np

from glmviz.cli.arguments import parse
from glmviz.cli.commands import COMMANDS
from glmviz.errors import AmbiguousInputError, InputError
from glmviz.threads import one_blas_thread


@contextmanager
def _deferred_collection() -> Iterator[None]:
    """Defer Python's garbage collector, which would take a fifth of a short command's time."""
    usual = gc.get_threshold()
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Into a pipe, Windows would use a code page that has no minus sign.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        command, arguments = parse(sys.argv[1:] if argv is None else list(argv))
        collection = _deferred_collection() if command else nullcontext()
        # An overflow is reported as undefined.
        with one_blas_thread(), np.errstate(all="ignore"), collection:
            COMMANDS[command](arguments)
        sys.stdout.flush()
    except InputError as error:
        hint = f" Use {error.flags}." if isinstance(error, AmbiguousInputError) else ""
        print(f"glmviz: error: {error}{hint}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python's last flush must not complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
