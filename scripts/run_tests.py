#!/usr/bin/env python3
"""Set up the checkout if need be, then run every check. Arguments go to pytest."""

import subprocess
import sys

import bootstrap


def run_checks(python: str, pytest_arguments: list[str]) -> list[str]:
    """Run them all, so that one failure does not hide another. Returns those that failed."""
    lint_imports = "from importlinter.cli import lint_imports_command as run; run()"
    checks = {
        "ruff check": ["-m", "ruff", "check"],
        "ruff format": ["-m", "ruff", "format", "--check"],
        "mypy": ["-m", "mypy"],
        "lint-imports": ["-c", lint_imports],
        "pytest": ["-m", "pytest", "-n", "2", *pytest_arguments],
    }
    failed = []
    for name, arguments in checks.items():
        bootstrap.say(f"== {name}")
        if subprocess.call([python, *arguments], cwd=bootstrap.ROOT):
            failed.append(name)
    return failed


def main(arguments: list[str]) -> int:
    python = bootstrap.prepare(dev=True)
    bootstrap.provide_qt_libraries()
    failed = run_checks(str(python), arguments)
    bootstrap.say(f"Failed: {', '.join(failed)}" if failed else "Every check passed.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
