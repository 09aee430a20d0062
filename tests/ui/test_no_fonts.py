"""A system with no fonts, as a container has, and as Qt's offscreen platform has on Windows."""

import os
import subprocess
import sys

import pytest

PROGRAM = """
import sys
from PySide6.QtCore import QSizeF
from PySide6.QtGui import QStaticText
from PySide6.QtWidgets import QApplication
from glmviz.plots.views import VIEWS
from glmviz.scene import generators
from glmviz.ui import open_window
from glmviz.ui.painting.text_layout import text_size

if sys.argv[1:]:
    QStaticText.size = lambda _: QSizeF(float(sys.argv[1]), float(sys.argv[1]))
application = QApplication([])
window = open_window()
window.warm_up.stop()
for data in ("sine", "blobs"):
    window.document.edit(generators.generate(window.document.scene, data), data)
    for view in VIEWS:
        window.document.set_look(views=(view,))
        window.settle()
        window.grab()
print(text_size(window.context.theme, "0.5", 13).height())
window.close_guard.is_enabled = False
window.close()
"""


@pytest.mark.parametrize(("size", "heights"), [([], (13, 20)), (["0"], (0, 0))])
def test_every_view_is_drawn_whatever_text_measures(tmp_path, size, heights):
    settings = tmp_path / "fonts.conf"
    settings.write_text("<fontconfig></fontconfig>")
    environment = os.environ | {"FONTCONFIG_FILE": str(settings), "QT_QPA_FONTDIR": str(tmp_path)}
    command = [sys.executable, "-c", PROGRAM, *size]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert "Traceback" not in done.stderr, done.stderr
    assert heights[0] <= float(done.stdout) <= heights[1]
