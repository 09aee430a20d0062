"""Writing a file so that a full disk or a crash leaves the old one whole."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from glmviz.errors import InputError


def write_atomically(path: Path, content: bytes) -> None:
    target = Path(os.path.realpath(path))  # so that a link is followed, not replaced
    draft = target.parent / f".{target.name[:100]}.{os.urandom(4).hex()}.part"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError(f"Cannot write {path}: it is read-only, or not a file")
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}") from error
    finally:
        with suppress(OSError):
            draft.unlink()
