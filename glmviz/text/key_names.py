"""Keys as this platform names them: Qt's Ctrl is ⌘ on macOS, and its Alt is ⌥."""

import re
import sys

SYMBOLS = {"Alt": "⌥", "Shift": "⇧", "Ctrl": "⌘"}  # in the order that macOS writes them
KEY_SYMBOLS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "Backspace": "⌫", "Del": "⌦"}
# ASCII, since a Korean particle follows a key with no space between.
_COMBINATION = re.compile(r"\b((?:(?:Ctrl|Alt|Shift)\+)+)(\w+|\S)", re.ASCII)


def has_command_key() -> bool:
    return sys.platform == "darwin"


def native_keys(text: str) -> str:
    """`text` with each combination, such as Ctrl+Shift+O or Alt+drag, in this platform's style.

    It takes a bare combination or whole sentences, in any language. A Notation stays one.
    """
    return type(text)(_COMBINATION.sub(_in_symbols, text)) if has_command_key() else text


def _in_symbols(match: re.Match[str]) -> str:
    held, key = match[1].split("+"), KEY_SYMBOLS.get(match[2], match[2])
    symbols = "".join(symbol for name, symbol in SYMBOLS.items() if name in held)
    is_word = key.isalpha() and not (len(key) == 1 and key.isascii())
    return f"{symbols}-{key}" if is_word else symbols + key
