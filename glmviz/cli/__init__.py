"""The command line: arguments to a scene, which is then opened, fitted or rendered."""

import io
import os
import sys
from collections.abc import Sequence

import numpy as np

from glmviz.cli.arguments import parse
from glmviz.cli.commands import COMMANDS
from glmviz.errors import InputError
from glmviz.threads import one_blas_thread


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console has Greek
    try:
        command, arguments = parse(sys.argv[1:] if argv is None else list(argv))
        with (
            one_blas_thread(),
            np.errstate(all="ignore"),
        ):  # an overflow is reported as undefined
            COMMANDS[command](arguments)
        sys.stdout.flush()
    except InputError as error:
        print(f"glmviz: error: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python's last flush must not complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
