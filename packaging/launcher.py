"""The built app's entry point.

The app has no `python` to start, so `glmviz --run-script FILE [ARGUMENT…]` stands in for one. The
workbook reader and the smoke test use it.
"""

import os
import runpy
import sys
import traceback
from pathlib import Path


def run_script() -> int:
    del sys.argv[:2]
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
    except SystemExit:
        raise
    except BaseException:  # a Rust panic too. PyInstaller would show a dialog, and wait.
        traceback.print_exc()
        return 1
    return 0


def run_glmviz() -> int:
    from glmviz.cli import main

    # File dialogs start in the working folder, and a double click makes that / or the app's own.
    if not sys.argv[1:] and Path.cwd() in (Path("/"), Path(sys.executable).parent):
        os.chdir(Path.home())
    return main()


sys.exit(run_script() if sys.argv[1:2] == ["--run-script"] and sys.argv[2:] else run_glmviz())
