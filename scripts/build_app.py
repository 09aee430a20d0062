#!/usr/bin/env python3
"""Build the self-contained app for this platform, into dist/. See docs/installing.md."""

import os
import platform
import subprocess
import sys

import bootstrap

# Not .venv: PyInstaller would bundle the tests' libraries, wherever one of ours can use them.
VENV = bootstrap.ROOT / "build" / "venv"


def main() -> int:
    bootstrap.make_venv(VENV)
    options = ["--no-compile", "--only-binary", ":all:"]
    if sys.platform == "darwin":  # or pip would take wheels that need this Mac's own version
        tag = f"macosx_{bootstrap.OLDEST_MACOS.replace('.', '_')}_{platform.machine()}"
        options += ["--platform", tag, "--upgrade", "--target", str(bootstrap.packages_in(VENV))]
    bootstrap.install(VENV, [*options, f"{bootstrap.ROOT}[app]"])
    bootstrap.provide_qt_libraries()
    build = bootstrap.ROOT / "packaging" / "build.py"
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": bootstrap.OLDEST_MACOS}
    environment.pop("PYTHONPATH", None)  # it could put another glmviz before the one just installed
    return subprocess.call([bootstrap.python_in(VENV), build], env=environment)


if __name__ == "__main__":
    sys.exit(main())
