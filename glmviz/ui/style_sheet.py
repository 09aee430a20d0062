"""The style sheet of Qt's own widgets, filled in from a theme."""

import re
from functools import lru_cache

from glmviz.plots.theme import Theme
from glmviz.resources import ASSETS
from glmviz.ui.painting.style import qfont


@lru_cache(maxsize=8)
def style_sheet(theme: Theme) -> str:
    """assets/style.qss, with each @role as its colour and each length at the theme's scale."""
    text = (ASSETS / "style.qss").read_text(encoding="utf-8")
    text = text.replace("@icons", (ASSETS / "style").as_posix())
    text = text.replace("@font", ", ".join(f'"{name}"' for name in qfont(theme).families()))
    text = re.sub(r"(?<=[ :])@(\w+)", lambda role: theme.hex(role[1]), text)
    return re.sub(r"(?<= )(\d+)dp", lambda length: f"{round(int(length[1]) * theme.scale)}px", text)
