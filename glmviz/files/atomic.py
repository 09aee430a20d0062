"""Writing a file so that a full disk or a crash leaves the old one whole."""

import glob
import os
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from glmviz.errors import InputError
from glmviz.text import os_reason, tr


def write_atomically(path: Path, content: bytes | Iterable[bytes]) -> None:
    target = Path(os.path.realpath(path))  # so that a link is followed, not replaced
    temporary = target.parent / f".{target.name[:50]}.{os.urandom(4).hex()}.part"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError(tr("Cannot write {path}: it is read-only, or not a file", path=path))
        with temporary.open("xb") as file:
            with suppress(FileNotFoundError, PermissionError):  # a memory stick has no modes
                shutil.copymode(target, temporary)  # first, so a private file is never readable
            file.writelines([content] if isinstance(content, bytes) else content)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    except OSError as error:
        message = tr("Cannot write {path}: {reason}", path=path, reason=os_reason(error, target))
        raise InputError(message) from error
    finally:
        with suppress(OSError):
            temporary.unlink()
    _remove_old_temporaries(target)


def _remove_old_temporaries(target: Path) -> None:
    """Remove what a killed process left. A recent file may be another window's, still in use."""
    with suppress(OSError):
        for temporary in target.parent.glob(f".{glob.escape(target.name[:50])}.{'?' * 8}.part"):
            if temporary.stat().st_mtime < time.time() - 3600:
                temporary.unlink()
