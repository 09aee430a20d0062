#!/usr/bin/env python3
"""Set up the checkout if need be, then run `glmviz` with these arguments."""

import os
import subprocess
import sys

import bootstrap

if __name__ == "__main__":
    arguments = sys.argv[1:]
    python = str(bootstrap.prepare(dev=False))
    if arguments[:1] not in (["fit"], ["lessons"], ["--help"], ["-h"], ["--version"]):
        bootstrap.provide_qt_libraries()
    # -P: a numpy.py among the user's files must not stand in for the real one.
    command = [python, "-P", "-m", "glmviz", *arguments]
    if os.name == "nt":  # which cannot hand its process over
        sys.exit(subprocess.call(command))
    os.execv(python, command)
