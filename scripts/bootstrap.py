"""Sets up a checkout for the other scripts, with the standard library alone.

Everything said here goes to standard error, so that `glmviz fit --json` can be piped.
"""

import ctypes
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OLDEST_MACOS = "13.0"

# What Qt's wheels expect of Linux: a library, and its package under apt, dnf and pacman.
MANAGERS = {
    "apt-get": ["install", "-y", "--no-install-recommends"],
    "dnf": ["install", "-y"],
    "pacman": ["-S", "--needed", "--noconfirm"],
}
LIBRARIES = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb", "libx11"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libgthread-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-render-util.so.0": (
        "libxcb-render-util0",
        "xcb-util-renderutil",
        "xcb-util-renderutil",
    ),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
}
FONT = ("fonts-dejavu-core", "dejavu-sans-fonts", "ttf-dejavu")
FONT_FOLDERS = ["/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"]


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(command: list[str]) -> bool:
    """Run a set-up step, which must not consume a table that is being piped in."""
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def python_in(venv: Path) -> Path:
    return venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def packages_in(venv: Path) -> Path:
    return Path(sysconfig.get_path("purelib", "venv", {"base": str(venv)}))


def make_venv(venv: Path) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this is what tells an older Python's user)
        sys.exit(f"glmviz needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    say(f"Making {venv}")
    if not succeeds([sys.executable, "-m", "venv", "--clear", str(venv)]):
        sys.exit(f"Could not make {venv}. On Debian or Ubuntu: sudo apt-get install python3-venv")


def install(venv: Path, arguments: list[str]) -> None:
    say("Installing glmviz and its libraries, which takes a minute or two")
    pip = [str(python_in(venv)), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if not succeeds([*pip, *arguments]):
        sys.exit("Could not install glmviz. Mend the cause that pip gives above, and run again.")


def is_reusable(venv: Path) -> bool:
    """Whether it has pip and is of this Python. Another Python may be why its install failed."""
    python, ours = python_in(venv), (sys.version, sys.base_prefix)
    check = f"import sys; sys.exit((sys.version, sys.base_prefix) != {ours!a})"
    has_pip = python.exists() and python.with_name("pip" + python.suffix).exists()
    return has_pip and succeeds([str(python), "-c", check])


def prepare(dev: bool, root: Path = ROOT) -> Path:
    """Make `.venv` and install into it if `pyproject.toml` has changed. Returns its Python."""
    venv = root / ".venv"
    python, stamp = python_in(venv), venv / "installed.txt"
    # A venv's programs remember where it was, so a move counts as a change.
    digest = hashlib.sha256(os.fsencode(root) + (root / "pyproject.toml").read_bytes()).hexdigest()
    written = os.fsdecode(stamp.read_bytes()) if python.exists() and stamp.exists() else ""
    installed, _, base = written.partition("\n")
    is_current = installed == f"{digest} dev" or (installed == digest and not dev)
    if is_current and Path(base).exists():  # the Python that made it may have been uninstalled
        return python

    stamp.unlink(missing_ok=True)
    if not is_reusable(venv):
        make_venv(venv)
    install(venv, ["--editable", f"{root}[dev]" if dev else str(root)])
    # The checkout's path is written in UTF-8, but Python 3.11 reads it in Windows's code page.
    # A relative path has no letters to misread.
    for file in packages_in(venv).glob("*glmviz.pth"):
        file.write_text(os.path.relpath(root, file.parent))
    # As pip does for an ordinary install, so that the first start is as quick as the rest.
    succeeds([str(python), "-m", "compileall", "-q", str(root / "glmviz")])
    stamp.write_bytes(os.fsencode(f"{digest}{' dev' if dev else ''}\n{sys.base_prefix}"))
    return python


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def has_font() -> bool:
    return any(any(Path(folder).expanduser().rglob("*.[ot]t[fc]")) for folder in FONT_FOLDERS)


def provide_qt_libraries() -> None:
    """On Linux, install what Qt lacks if that takes no password, or else print the command."""
    if sys.platform != "linux":
        return
    missing = {library: names for library, names in LIBRARIES.items() if not loads(library)}
    if not has_font():
        missing["a font"] = FONT
    if not missing:
        return
    manager = next(filter(shutil.which, MANAGERS), None)
    if manager is None:
        say(f"The window needs these from your package manager: {', '.join(missing)}")
        return
    packages = sorted({names[list(MANAGERS).index(manager)] for names in missing.values()})
    steps = [["apt-get", "update"]] if manager == "apt-get" else []
    steps.append([manager, *MANAGERS[manager], *packages])
    sudo = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if not sudo or (shutil.which("sudo") and succeeds([*sudo, "true"])):
        say(f"Installing system libraries for Qt: {' '.join(packages)}")
        # One stale source fails the update, yet the install may still work.
        outcomes = [succeeds(sudo + step) for step in steps]
        if outcomes[-1]:
            return
    command = " && ".join(shlex.join(sudo[:1] + step) for step in steps)
    say(f"The window needs system libraries. Install them with:\n\n    {command}\n")
