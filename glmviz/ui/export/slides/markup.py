"""HTML elements, in which any plain string is text."""

import base64
from html import escape

VOID = "img", "input", "meta", "link"


class Html(str):
    """Markup that is ready to write. A plain str is never markup."""


def joined(*children: str) -> Html:
    return Html("".join(each if isinstance(each, Html) else escape(each) for each in children))


def _attribute(value: str | float) -> Html:
    return joined(value if isinstance(value, str) else "" if value is True else str(value))


def element(tag: str, /, *children: str, **attributes: str | float | None) -> Html:
    """An attribute that is None or False is left out. `aria_label` is written aria-label."""
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{_attribute(value)}"'
        for name, value in attributes.items()
        if value is not None and value is not False
    )
    return Html(f"<{tag}{written}>" + ("" if tag in VOID else f"{joined(*children)}</{tag}>"))


def own_code(tag: str, source: str) -> Html:
    """A style or a script of the program's own."""
    return element(tag, Html(source))


def data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
