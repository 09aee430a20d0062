"""Why the system could not read or write a file, in the user's language."""

import errno
import os
import sys
from pathlib import Path

from glmviz.text.translation import tr, tr_noop

SHARING_VIOLATION, LOCK_VIOLATION = 32, 33  # Windows's error codes
REASONS = {  # the system's own words are English in any language
    errno.ENOENT: tr_noop("No such file or directory"),
    errno.EACCES: tr_noop("Permission denied"),
    errno.EPERM: tr_noop("Operation not permitted"),
    errno.EISDIR: tr_noop("Is a directory"),
    errno.ENOTDIR: tr_noop("Not a directory"),
    errno.ENOSPC: tr_noop("No space left on device"),
    errno.EROFS: tr_noop("Read-only file system"),
    errno.ENAMETOOLONG: tr_noop("File name too long"),
}


def os_reason(error: OSError, path: str | os.PathLike[str] | None = None) -> str:
    """The clause that follows "Cannot read {path}:", with no full stop."""
    if path is not None and _is_in_use(error, Path(path)):
        return tr("it is open in another program, such as Excel. Close it there and try again")
    if error.errno in REASONS and error.strerror == os.strerror(error.errno):
        return tr(REASONS[error.errno])
    return error.strerror or str(error)


def _is_in_use(error: OSError, path: Path) -> bool:
    if getattr(error, "winerror", None) in (SHARING_VIOLATION, LOCK_VIOLATION):
        return True
    # Otherwise the system says only that permission is denied, as it does for a private file.
    if error.errno not in (errno.EACCES, errno.EBUSY):
        return False
    if sys.platform == "win32":
        return _is_held(path)
    # A network drive passes on another computer's lock, and Excel there leaves this file beside it.
    return os.path.lexists(path.parent / f"~${path.name}")


if sys.platform == "win32":

    def _is_held(path: Path) -> bool:
        """Whether a request to read the file alone is refused because others have it open."""
        import ctypes
        from ctypes.wintypes import HANDLE

        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.CreateFileW.restype = HANDLE
        read_data, share_nothing, open_existing = 1, 0, 3
        handle = kernel.CreateFileW(
            str(path), read_data, share_nothing, None, open_existing, 0, None
        )
        if handle == HANDLE(-1).value:
            return ctypes.get_last_error() == SHARING_VIOLATION
        kernel.CloseHandle(HANDLE(handle))
        return False
