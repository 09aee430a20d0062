"""The command line: arguments to a scene, which is then opened, fitted or rendered."""

import atexit
import gc
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext

import numpy as np

from glmviz.cli.arguments import parse
from glmviz.cli.commands import COMMANDS
from glmviz.cli.streams import has_console, safe_streams
from glmviz.errors import AmbiguousInputError, InputError
from glmviz.text import tr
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


def _run(argv: list[str]) -> None:
    command, arguments = parse(argv)
    collection = _deferred_collection() if command else nullcontext()
    # An overflow is reported as undefined.
    with one_blas_thread(), np.errstate(all="ignore"), collection:
        COMMANDS[command](arguments)


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else list(argv)
    # Only the window's command: a dialog would hold up a script that runs another.
    needs_dialog = not (has_console() or (argv and argv[0] in COMMANDS))
    with safe_streams():
        try:
            _run(argv)
        except InputError as error:
            message = str(error)
            if isinstance(error, AmbiguousInputError):
                message += " " + tr("Use {flags}.", flags=error.flags)
            print(tr("glmviz: error: {message}", message=message), file=sys.stderr)
            if needs_dialog:
                from glmviz.ui.start_failure import show_input_error

                show_input_error(message)
            return 2
        except Exception as error:
            if not needs_dialog:
                raise
            from glmviz.ui.start_failure import show_crash

            show_crash(error)
            return 1
    return 0
