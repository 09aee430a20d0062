#!/usr/bin/env python3
"""Check that every dependency has a wheel on each supported platform, so that none is compiled.

It asks uv to resolve them as that platform would, and installs nothing.
"""

import os
import re
import subprocess
import sys

import bootstrap

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
PLATFORMS = {
    "x86_64-pc-windows-msvc": PYTHONS,
    "aarch64-pc-windows-msvc": ("3.13",),
    "x86_64-apple-darwin": PYTHONS,
    "aarch64-apple-darwin": PYTHONS,
    "x86_64-manylinux_2_34": PYTHONS,
    "aarch64-manylinux_2_39": PYTHONS,  # Qt has no wheel for an older glibc on Arm
}


def resolves(python: str, platform: str, version: str) -> bool:
    command = [python, "-m", "uv", "pip", "compile", "pyproject.toml", "--only-binary", ":all:"]
    done = subprocess.run(
        [
            *command,
            "--no-python-downloads",
            "--python-platform",
            platform,
            "--python-version",
            version,
        ],
        cwd=bootstrap.ROOT,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": bootstrap.OLDEST_MACOS},
        capture_output=True,
        encoding="utf-8",
    )
    qt = re.search(r"pyside6-essentials==\S+", done.stdout)
    print(f"{platform:24} {version}  {qt[0] if qt else done.stderr}")
    return done.returncode == 0


def main() -> int:
    python = str(bootstrap.prepare(dev=True))
    pairs = [(name, version) for name, versions in PLATFORMS.items() for version in versions]
    failures = sum(not resolves(python, *pair) for pair in pairs)
    print(f"{len(pairs) - failures} of {len(pairs)} have every wheel.")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
